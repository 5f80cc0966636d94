"""One year, from the sheets to the reports."""

from collections.abc import Mapping

from msgspec.structs import replace

from starhall.engine import Draft, Result
from starhall.games.quantum import events, orders
from starhall.games.quantum.galaxy import xy
from starhall.games.quantum.reckoning import duties
from starhall.games.quantum.rules import (
    colonies,
    control,
    days,
    detection,
    diplomacy,
    endings,
    ground,
    missions,
    natives,
    occupation,
    opening,
    progress,
    research,
    supply,
    surveys,
    treaties,
    victory,
    yards,
)
from starhall.games.quantum.rules.espionage import Bureau
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Game, RaceId, Rulings, Sheet


def resolve(game: Game, drafts: Mapping[RaceId, Draft[orders.Line, Sheet]]) -> Result | None:
    ref = Referee(game)
    endings.note_dropouts(ref)
    sheets = opening.run(ref, drafts)
    days.run(ref)
    _close(ref, sheets)
    ref.announce(events.YearEnded())
    over = victory.is_over(ref)
    _look_ahead(ref)
    result = victory.judge(ref) if over else None
    rulings = ref.world.rulings
    truces = [truce for truce in ref.world.truces if truce.until > ref.date]
    ref.world = replace(
        ref.world, year=ref.year + (not over), truces=truces, rulings=Rulings(rulings.log, rulings.seconds)
    )
    ref.publish()
    return result


def _close(ref: Referee, sheets: diplomacy.Sheets) -> None:
    """The year's end, step by step."""
    surveys.finish(ref)
    natives.hold_talks(ref)

    occupied = {square: ref.holder(square) for square in ref.world.origins}
    ground.fight_everywhere(ref)
    occupation.hold_down(ref, {square for square, holder in occupied.items() if ref.holder(square) is holder})
    missions.destroy_ecosystems(ref)
    natives.raid(ref)

    colonies.grow(ref)

    for desk in ref.living():
        yards.complete(desk)
        research.finish(ref, desk)

    diplomacy.deliver(ref, sheets)
    diplomacy.make_treaties(ref, sheets)
    Bureau(ref, diplomacy.send_messages(ref, sheets)).run(sheets)
    for desk in ref.living():
        research.finish(ref, desk)  # Aid that has just come may leave nothing more to pay.

    leaving = [desk for desk in ref.living() if orders.Abdicate() in sheets.get(desk.race.id, ())]
    endings.drop(ref, leaving)
    endings.eliminate(ref)
    ref.headings.clear()
    for square in sorted((at for at, races in ref.visitors.items() if len(races) > 1), key=xy):
        detection.detect(ref, square)
        control.mark(ref, square)
    for fleet in ref.fleets():
        duties.note_supply(ref.desks[fleet.owner], fleet)
        if fleet.lent:
            fleet.tasks, fleet.lent = (), False
            progress.rest(fleet)


def _look_ahead(ref: Referee) -> None:
    """What each race needs to know to write next year's sheet."""
    for desk in ref.desks.values():
        desk.year, desk.day = ref.year + 1, 0
        desk.tally.clear()
        desk.memo.clear()
    brief(ref)
    supply.charge_hosts(ref)
    for desk in ref.living():
        for contact in desk.race.contacts.values():
            contact.bound = contact.trade or contact.relation == "alliance"


def brief(ref: Referee) -> None:
    natives.share_out(ref)
    treaties.brief_all(ref)
    detection.show_allied_fleets(ref)
