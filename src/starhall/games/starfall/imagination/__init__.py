"""A whole game from one view: the systems first, then the foci, rivals' fleets, and the steps."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from starhall import engine
from starhall.engine import Order, Seat, Step
from starhall.games.starfall.imagination import forces, steps
from starhall.games.starfall.imagination.sky import Sky
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.rules import systems
from starhall.games.starfall.state import Battle, Done, Empire, Game, World, change
from starhall.games.starfall.view import View

SPOILS = 5  # The Enemy player's points for each system destroyed: about one's output.


class Imagination(engine.Imagination):
    def position(self, game: Game, view: View, random: Random) -> Sequence[Step]:
        if view.records:
            game.world = view.records
            return ()
        sky = Sky(view, random)
        fought = [it.side for it in view.me.forces_seen if it.side not in view.seats] if view.seat else []
        game.world = World(
            {seat: view.me if seat == view.seat else _rival(view, seat, sky, random) for seat in view.seats},
            view.footprints,
            view.turn,
            view.order,
            view.active,
            view.features,
            sky.systems,
            sky.foci,
            view.controller,
            view.enemy_fleets,
            {name: forces.enemy_strength(view, name, random) for name in view.enemy_fleets},
            enemies_seen=max((int(name.split()[1]) for name in (*view.enemy_fleets, *fought)), default=0),
            encounters=view.encounters,
            battle=_battle(view),
            stunned=view.stunned,
            assaults=view.assaults,
            revolts_fought=view.revolts_fought,
        )
        for seat in (seat for seat in sky.homes if seat != view.seat):
            known = _known_systems(view, seat, sky)
            change(
                game, seat, surveys={hex: systems.survey_of(game, seat, hex, sky.hostility(seat, hex)) for hex in known}
            )
        return steps.pending(view)

    def sealed_orders(self, view: View, random: Random) -> Sequence[Order]:
        return forces.outfit(view, random)


def _battle(view: View) -> Battle | None:
    """To an onlooker, one in which the forces have been shown has had its first exchange."""
    if view.field:
        return view.field.battle
    return view.battle and replace(view.battle, exchanges=int(view.battle.shown))


def _rival(view: View, seat: Seat, sky: Sky, random: Random) -> Empire:
    if seat not in sky.homes:
        return Empire(spoils=SPOILS * sum(feature.kind == "destroyed" for feature in view.features.values()))
    navy = forces.Navy(view, seat, sky, random)
    return Empire(
        sky.homes[seat],
        *sky.peoples[seat],
        fleets=navy.fleets,
        orders=navy.orders,
        charts=sky.charts(seat),
        improved=sky.improved(seat),
        done=steps.done(view) if seat == view.active else Done(),
        banned=seat in view.banned,
    )


def _known_systems(view: View, seat: Seat, sky: Sky) -> list[Hex]:
    """Its own, those where it has pieces, and the neutral ones in its quadrants, which it has probably found itself."""
    quadrants, stacks = set(map(quadrant_of, sky.held(seat))), view.footprints[seat].stacks
    local = {hex for hex in sky.systems if view.features[hex].holder in (None, seat) and quadrant_of(hex) in quadrants}
    return [hex for hex in sky.systems if hex in local or hex in stacks]


IMAGINATION = Imagination()
