"""The weight of each sign. `benchmarks.stelcon_fit` fits them to the outcomes of games, and prints these tables."""

from starhall.games.stelcon.bot.hard.signs import Signs

DUEL = Signs(
    fatal=0.984, race=0.8, siege=0.99, danger=0, approach=0.083, level=0.376, early=-0.698, tricks=0.384,
    points=0.35, fuel=1.876, peak=1.553, ships=0.03, crews=0.01, sectors=0.183, slots=0.317, draws=0.31,
    rival_fuel=-1.839, rival_peak=-1.388, rival_ships=-0.121, rival_crews=-0.032, rival_sectors=-0.174,
    rival_slots=-0.739, rival_draws=-0.25, rival_claims=-1.023, gates_held=0.033, gates_lost=-0.01,
    gates_faced=0.127, gates_open=-0.312, hunter=-0.504, others=-0.1, rival_reach=0.029, guns=-0.006, engines=0.053,
    prey=0.191, guard=0.02, reach=0.075, spread=0.06, plunder=-2.603, visits=-3.027, casualties=-0.24,
    breach=-0.227, trap=0.04, claims=0.942, disputes=0.1, conquest=0.2, threats=0.282, fork=1.812, check=0.16,
)  # fmt: skip
CROWD = Signs(
    fatal=0.824, race=0.376, siege=0.452, danger=0.216, approach=0.067, level=0.709, early=-0.316, tricks=0.413,
    points=0.35, fuel=0.74, peak=0.949, ships=0.037, crews=0.024, sectors=0.09, slots=0.222, draws=0.088,
    rival_fuel=-1.061, rival_peak=-0.703, rival_ships=-0.133, rival_crews=-0.011, rival_sectors=-0.046,
    rival_slots=-0.201, rival_draws=-0.04, rival_claims=-3.135, gates_held=-0.068, gates_lost=-0.039,
    gates_faced=-0.093, gates_open=-0.072, hunter=-0.221, others=-0.023, rival_reach=-0.169, guns=-0.117,
    engines=-0.038, prey=0.1, guard=0.04, reach=0.318, spread=0.39, plunder=-1.15, visits=-1.5, casualties=-0.473,
    breach=-0.134, trap=0.041, claims=0.411, disputes=0.769, conquest=0.47, threats=0.157, fork=0.399, check=0.036,
)  # fmt: skip
