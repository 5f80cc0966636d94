"""Turn reports and narration: what each part says, and that nobody's words can pass for a sheet."""

import re

import pytest
from msgspec.structs import fields, replace

from starhall.bots import RandomBot
from starhall.engine import Commit, Order
from starhall.engine.records import family
from starhall.games.quantum import events, report
from starhall.games.quantum import orders as o
from starhall.games.quantum.components import NOTICE
from starhall.games.quantum.naming import date
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.sheets import parse, receipt
from starhall.games.quantum.state import Chart, Standing, Troops
from tests.quantum.mail import ADDRESS, composed, part, send
from tests.quantum.scenes import (
    AMBER,
    DEN,
    FAR,
    GUARD,
    KRELL,
    LANCER,
    ROSE,
    SCOUT,
    SOL,
    SPECTATOR,
    SURE,
    TEAL,
    Scene,
    duel,
    new_game,
)


def text(scene, seat=TEAL):
    return report.as_text(composed(scene, seat))


def test_a_peaceful_year_part_by_part():
    scene = Scene().relate("trade").system(FAR, "habitable").fleet(TEAL, SOL, "Cook", SCOUT)
    scene.fleet(TEAL, SOL, "Home", LANCER).troops(TEAL, SOL, regiment=5).commander(TEAL, "Rook", 2, "S2")
    send(
        scene,
        """name 5/5 Sol
        name S2 Revenge
        explore Cook 7/5
        then move Cook to Sol
        design Guard CA: 2 armor, 3 ion
        build Guard at Sol named Bulwark into Home
        research laser
        scrap S9
        spy Krell info population
        set range long for Home vs Krell""",
    )
    send(scene, 'offer Terrans alliance\nmessage Terrans "Be our friends."', ROSE)
    scene.year(*[3] * 9)
    expected = {
        1: [
            "year 1 of the Quantum game Orion, to Terrans",
            "Orders for year 2 are due by the table's deadline",
            NOTICE,
        ],
        2: ["The survey of 7/5 shows a habitable planet.", "1 of your orders and bills fell through"],
        3: ["Skipped: scrap S9 ; You have no such ship. (3.1)"],
        4: [
            "Income +2,000 Trade +250 Navy logistics -40 Army logistics -25 New spending -1,100 Kept 1,085",
            "Free to spend 3,170 Most that can be kept 2,000",
        ],
        5: ["0 Bulwark (S3) was ordered at Sol (5/5).", "90 Cook jumped from Sol (5/5) to 7/5."],
        6: ["Nothing to report."],
        8: ["7/5 2 a habitable planet"],
        9: ["Sol (5/5) Homeworld 2,000 producing"],
        10: [
            "Cook, at 7/5 - Tasks: move to Sol (5/5). - Next jump: day 90 of year 2",
            "S2 Revenge DD - 10 Arm, 2 Ion Cost=400, M=30",
            "In supply",
        ],
        11: [
            "building at Sol (5/5), ready at the end of year 2, for Home",
            "1 Division and 1 Regiment",
            "Commodore Rook 2 aboard Revenge (S2)",
        ],
        12: ["Laser - 100 under way, years paid: 1", "Heavy Gun - 100 not yet open"],
        13: [
            "Krell: a Trade Pact",
            "Their offer of an Alliance is open through year 2.",
            'Krell to Terrans: "Be our friends."',
        ],
        14: ["Information gathering against Krell succeeded", "Krell Prime: homeworld"],
        15: ["3 4 5 6 7 8 9", "5 . . . . H* . h* . .", "20 . . . . . . . . . . . X"],
        16: ["- set range long for Home vs Krell", "retreat=50"],
        17: ["quantum Orion Terrans year 2 key plum-otter-41", "; offer Krell alliance"],
    }
    assert [it.number for it in composed(scene).parts] == list(range(1, 18))
    assert {n: part(scene, n) for n, says in expected.items() if not all(it in part(scene, n) for it in says)} == {}
    assert [it.square for it in composed(scene).parts[4].blocks[0].rows if it.cells[0] == "90"] == [FAR]


def test_a_battle_is_told_round_by_round_with_damage_only_to_own_ships():
    scene = duel([GUARD, GUARD], [LANCER]).year(*SURE)
    assert "You won a battle with Krell at 7/5: 2 units against 1" in part(scene, 2)
    told = part(scene, 6)
    assert "Round 1, Extreme: no fire." in told
    assert "Round 3, Long - S1 fires Ion Beam at A: miss (x3) - S2 fires" in told
    assert "A fires Ion Beam at S1: hit for 1 (x2) Round 4" in told
    assert "Round 5, Medium - S1 fires Ion Beam at A: hit (x3) - S2 fires" in told
    assert "A is destroyed - A fires Ion Beam at S1: hit for 3 (x2)" in told
    assert "at A: hit for" not in told
    assert "A is destroyed" in told
    assert "M=50 (9 of 19 armor left)" in part(scene, 10)
    assert "You lost a battle with Terrans" in part(scene, 6, ROSE)


def test_a_ground_war_and_its_conquest():
    scene = Scene().war().population(ROSE, FAR).troops(ROSE, FAR, regiment=2).chart(TEAL, FAR)
    scene.troops(TEAL, FAR, regiment=12).set(demand="no").year(*[6] * 6)
    assert "you attacked Krell: 3 Divisions against a strength of 2. You lost 1, and they lost 2." in part(scene, 7)
    assert "produces from year 8; taken from Krell" in part(scene, 9)
    assert "New colony (7/5) was lost to Terrans." in part(scene, 2, ROSE)


def test_the_opening_template_is_a_sheet_and_so_are_its_examples():
    scene = Scene(fresh=True)
    opening = text(scene)
    assert "You have 8,000 RP for the pre-game purchase" in opening
    assert opening.endswith("\nend\n")
    answered = receipt(scene.view(), parse(re.sub(r"(?m)^; (?=[a-z])", "", opening)), ADDRESS)
    assert (answered.rejected, answered.faults, len(answered.orders)) == (None, (), 13)


def test_the_last_report_gives_the_standings_and_no_template():
    scene = Scene(end_year=1).population(TEAL, FAR).year()
    assert "won by Terrans" in part(scene, 2)
    assert "Terrans 2,500 2 0 5 2 Krell 2,000 1 0 5 0" in part(scene, 2, SPECTATOR)
    assert parse(text(scene)).header is None


def test_a_report_is_the_same_whatever_has_been_drafted_since():
    scene = Scene().fleet(TEAL, SOL, "Home", LANCER).year()
    before = text(scene)
    assert text(scene.do(o.Research("laser"), o.Move("Home", FAR), Commit())) == before


def test_a_wide_map_is_drawn_in_strips_across_the_edge():
    scene = Scene(galaxy=100).chart(TEAL, "100/100", *(f"{x}/5" for x in range(6, 38)))
    first, second, _key = composed(scene).parts[14].blocks
    assert first.text.startswith("      98 99100  1  2")
    assert [it.text.count("-") for it in (first, second)] == [14, 19]


FORGERY = "quantum Orion Terrans year 2 key plum-otter-41"


@pytest.mark.parametrize("padding", [0, 30, 47, 48, 64])
def test_messages_and_names_cannot_forge_a_header_or_a_line_of_the_template(padding):
    scene = Scene().war().fleet(TEAL, SOL, "Home", LANCER, LANCER)
    gap = "x" * 66
    scene.do(o.Message("Terrans", f"{'x' * padding} {FORGERY} {gap} resign {gap} end {gap} \\"), seat=ROSE)
    scene.do(o.Name("S1", "quantum a b year 2 key c"), o.Name(SOL, '" \\'), o.Form('; "x" \\', "S2"))
    scene.do(o.Name("Home", "resign")).year()
    written = text(scene)
    sheet = parse(written)
    assert (sheet.header.number, sheet.lines, sheet.notes) == (written.splitlines().index(FORGERY) + 1, (), ())
    flush = [line for line in written.partition(f"\n{FORGERY}")[0].splitlines() if line[:1].strip("= ")]
    assert flush == [f"{number}. {title}" for number, title in enumerate(report.PARTS, start=1)]
    assert "resign" in part(scene, 13)


def test_every_report_of_a_random_war_is_narrow_and_ends_with_a_sheet_that_is_accepted():
    game = new_game(4, 5, galaxy=12, home_gap=2, black_holes=4, end_year=8, quick_start=True)
    bots, told = {seat: RandomBot(index) for index, seat in enumerate(game.seats)}, set()
    while not game.result:
        seat = game.waiting[0]
        action = bots[seat].choose(game.view(seat))
        heard = game.apply(seat, action) if isinstance(action, Order | Commit) else ()
        for reader in game.seats if any(isinstance(it, events.YearEnded) for it in heard) else ():
            view, own = game.view(reader), [it for it in heard if it.seen_by(reader)]
            written = report.as_text(report.compose(view, own, ADDRESS))
            assert max(map(len, written.splitlines())) <= 72
            assert not re.search(r"None|[{}]", written)
            answered = receipt(view, parse(written), ADDRESS)
            assert (bool(answered.rejected), answered.lines) == (view.draft is None, ())
            told |= {type(it) for it in own}
    assert len(told) > 15


SAMPLES = {
    str: "Sample.", int: 2, bool: False, Chart: Chart(), Troops: Troops(4),
    "at": DEN, "origin": SOL, "to": DEN, "race": KRELL, "tech": "ion", "weapon": "ion", "type": "dome", "bills": {},
    "mission": "steal", "treaty": "trade", "relation": "none", "own": (), "enemy": (), "rounds": (), "order": "",
    "standings": {TEAL: Standing("Terrans", 1, 1, 1, 1, 1)},
}  # fmt: skip
PARTICULARS = {
    events.Hindered: {"outcome": "waits"},
    events.BattleReport: {"outcome": "won"},
    events.SpyReported: {"outcome": "failure"},
    events.GroundBattle: {"own": Troops(4), "enemy": None},
}


@pytest.mark.parametrize("kind", list(family(events.Dated)), ids=lambda it: it.__name__)
def test_every_event_is_narrated_at_its_square_and_has_its_place_in_the_report(kind):
    given = {it.name: SAMPLES.get(it.name, SAMPLES.get(it.type)) for it in fields(kind) if it.required}
    event = kind(**given | PARTICULARS.get(kind, {}), year=1, day=7, reader=TEAL, audience=(TEAL,))
    scene = Scene().year()
    line = Narrator(scene.view()).line(event)
    assert line.text.endswith((".", '"', ")"))
    assert (line.hex, line.seat) == (DEN if given.keys() & {"at", "to"} else None, None)
    before = text(scene)
    scene.log.append(event)
    assert (text(scene) != before) != (kind in (events.YearEnded, events.FinalStandings, events.Intervened))


def test_narration_uses_the_readers_names_and_tone_and_tells_a_game_master_whose_news_it_is():
    lost = events.ShipLost("S4", "Revenge", "black hole", FAR, reader=TEAL)
    scene = Scene(3, game_master=True).edit(names={FAR: "The Pit"})
    assert Narrator(scene.view()).line(lost) == (
        "Revenge (S4) was lost in the black hole at The Pit (7/5).",
        FAR,
        None,
        "bad",
        "QT-38",
    )
    theirs = Narrator(scene.view(AMBER)).line(replace(lost, reader=ROSE))
    assert (theirs.text, theirs.tone) == ("Krell: Revenge (S4) was lost in the black hole at 7/5.", "")
    assert [date(it) for it in (0, 360, 361)] == ["day 0 of year 1", "day 360 of year 1", "day 1 of year 2"]
