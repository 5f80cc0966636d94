"""2.2 and QT-27: talks with Primitive Cultures, whom they pay, and their raids."""

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.components import look_up
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.rules import populations
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Primitives


def hold_talks(ref: Referee) -> None:
    talks = [(desk, at, it) for desk in ref.living() for at, it in desk.race.natives.items() if it.talking]
    rivals = len({at for _, at, _ in talks}) < len(talks)
    for desk, square, natives in ref.by_lot(talks) if rivals else talks:
        if ref.system(square).natives != "primitive":
            del desk.race.natives[square]
            desk.tell(events.NativesNews(square, "gone"))
        elif not desk.in_upheaval:
            natives.stance = look_up(ref.charts.tables.primitive_reaction, ref.roll())
            if natives.stance == "alliance" and desk.race.government == "xenophobic":
                natives.stance = "indifferent"  # 7.4
            natives.rolled, natives.talking = True, False
            desk.tell(events.NativesNews(square, natives.stance))
            if natives.stance == "alliance":
                people = ref.world.primitives.get(square, Primitives())
                ref.world.primitives[square] = replace(people, allies=(*people.allies, desk.race.id))


def share_out(ref: Referee) -> None:
    """Their RP go to a conqueror, else an ally settled there, else the earliest ally; to none in a ground war."""
    for desk in ref.desks.values():
        for natives in desk.race.natives.values():
            natives.pays, natives.pays_from = False, 0
    for square, people in ref.world.primitives.items():
        standing = {id: it for id, desk in ref.desks.items() if (it := desk.race.natives.get(square))}
        allies = [id for id in people.allies if id in standing and standing[id].stance == "alliance"]
        settled = [id for id in allies if square in ref.desks[id].race.populations]
        if payee := next((id for id in (people.conqueror, *settled, *allies) if id in standing), None):
            armies = (desk.race.armies.get(square) for desk in ref.around(square))
            idle = people.produces_from > ref.desks[payee].year
            standing[payee].pays = not idle and not any(army and army.fighting for army in armies)
            standing[payee].pays_from = people.produces_from * idle


def knock_out(ref: Referee, square: Square) -> None:
    """6.11: ground combat stops the production of any Primitives there too."""
    if ref.system(square).natives == "primitive":
        people = ref.world.primitives.get(square, Primitives())
        resumes = max(people.produces_from, ref.year + ref.roll() + 1)
        ref.world.primitives[square] = replace(people, produces_from=resumes)


def raid(ref: Referee) -> None:
    for desk in ref.living():
        for square, natives in desk.race.natives.items():
            hostile = natives.stance == "war" and not ref.world.primitives.get(square, Primitives()).conqueror
            guards = (it.troops_at(square).strength for it in ref.around(square) if ref.friendly(desk, it))
            if hostile and square in desk.race.populations and not any(guards):
                populations.withhold(ref, desk, square, 1, "raided by natives")


def die_out(ref: Referee, square: Square) -> None:
    """Those who dealt with them, or were there, know."""
    ref.world.systems[square] = replace(ref.system(square), natives="none")
    ref.world.primitives.pop(square, None)
    for desk in ref.desks.values():
        natives = desk.race.natives.get(square)
        present = ref.fleets_at(desk, square) or square in desk.race.armies or square in desk.race.populations
        if natives and (present or natives.stance in ("alliance", "conquered")):
            del desk.race.natives[square]
            desk.tell(events.NativesNews(square, "gone"))
            if square in desk.race.charts:
                desk.race.charts[square] = replace(desk.race.charts[square], natives="none")
