"""The weight of each sign. `benchmarks.stelcon_fit` fits them to the outcomes of games, and prints these tables."""

from starhall.games.stelcon.bot.hard.signs import Signs

DUEL = Signs(
    fatal=0.95, race=0.8, siege=0.85, danger=0.036, approach=0.13, level=0.446, early=-0.345, tricks=0.555,
    points=0.35, fuel=1.827, peak=1.635, ships=0.03, crews=0.028, sectors=0.199, slots=0.711, draws=0.257,
    rival_fuel=-1.815, rival_peak=-1.421, rival_ships=-0.19, rival_crews=-0.032, rival_sectors=-0.204,
    rival_slots=-0.561, rival_draws=-0.169, rival_claims=-1.061, gates_held=0.063, gates_lost=-0.01,
    gates_faced=0.13, gates_open=-0.23, hunter=-0.548, others=-0.1, rival_reach=-0.098, guns=-0.006, engines=0.034,
    prey=0.1, guard=0.02, reach=0.313, spread=0.06, plunder=-2.711, visits=-2.902, casualties=-0.24, breach=-0.083,
    trap=0.04, claims=0.644, disputes=0.372, conquest=0.2, threats=0.14, fork=1.757, check=0.333,
)  # fmt: skip
CROWD = Signs(
    fatal=0.8, race=0.703, siege=0.604, danger=0.2, approach=0.017, level=-0.799, early=-0.193, tricks=0.2,
    points=0.35, fuel=0.734, peak=0.769, ships=0.067, crews=0.04, sectors=0.081, slots=0.2, draws=0.068,
    rival_fuel=-0.547, rival_peak=-0.459, rival_ships=-0.142, rival_crews=-0.01, rival_sectors=-0.02,
    rival_slots=-0.2, rival_draws=-0.023, rival_claims=-1.907, gates_held=-0.016, gates_lost=-0.229,
    gates_faced=-0.075, gates_open=-0.099, hunter=-0.1, others=-0.02, rival_reach=-0.334, guns=-0.1, engines=-0.035,
    prey=0.1, guard=0.02, reach=0.348, spread=0.074, plunder=-1.211, visits=-1.441, casualties=-0.253,
    breach=-0.096, trap=0.04, claims=0.2, disputes=0.18, conquest=0.272, threats=0.06, fork=0.339, check=0.02,
)  # fmt: skip
