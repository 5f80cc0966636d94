"""Receipts: the two sample sheets in text, bad lines, warnings, and sheets that are rejected whole."""

import pytest

from starhall.engine import Commit
from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.components import NOTICE
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.sheets import parse, receipt, write
from starhall.games.quantum.state import Chart, Population, Project, Term
from tests.quantum.mail import ADDRESS, answer, part, send, sheet
from tests.quantum.scenes import AMBER, GUARD, LANCER, SCOUT, SOL, TEAL, Scene


def words(answered):
    return " ".join(answered.as_text().split())


def at_12_7(scene):
    scene.system("12/7", "habitable")
    return scene.edit(
        home="12/7", populations={"12/7": Population("Home", "homeworld")}, charts={"12/7": Chart("habitable")}
    )


def test_the_pregame_sample_sheet_gives_its_balances():
    scene = at_12_7(Scene(fresh=True))
    answered = send(
        scene,
        """pregame
        race Terrans
        species human
        government democracy
        describe "Bipeds who argue."
        ranks Ensign Captain Commodore "Rear Admiral" Admiral "Grand Admiral"
        name 12/7 Sol
        design Scout FF: armor
        design Lancer DD: armor, 2 ion
        design Guard CA: 2 armor, 3 ion
        design Fort CA base: 2 armor, 4 ion
        build 6 Scout at Sol named Cook Drake Ross Bering Tasman Cabot
        build 4 Lancer at Sol into Home
        build 2 Guard at Sol into Home
        build Fort at Sol
        raise 2 divisions at Sol
        research fusion
        research electronics
        research ion
        research particle
        set contact trade
        set defend orbit for Home
        firstyear
        explore Cook 14/7
        explore Drake 10/7
        explore Ross 12/9
        explore Bering 12/5
        explore Tasman 13/8
        explore Cabot auto
        dome from Sol to 11/6 named Gamble
        build Guard at Sol into Home""",
    )
    purchase, year = answered.accounts
    assert [it.price for it in answered.lines if it.price] == [1200, 1600, 1200, 600, 400, 200, 400, 200, 200, 500, 600]
    assert (purchase.spent, purchase.kept, year.reserve + year.income, year.kept) == (6000, 2000, 4000, 1997)
    assert year.bills == {"navy": 363, "army": 40, "research": 500}
    assert (answered.faults, answered.warnings) == ((), ())
    assert answered.arrivals["Gamble"] == [Stop("jump", "11/6", 1, 180), Stop("lands", "11/6", 1, 195)]
    for said in ("13 1,200 build 6 Scout at 12/7 named Cook", "Kept 1,997", "Cook 1 90 jumps to 14/7", NOTICE):
        assert said in words(answered)
    assert scene.year().accounts().kept == 1997
    assert (90, "14/7") in scene.jumps()


def test_the_mid_game_sample_sheet_gives_its_balances():
    """Navy 720 x 1.5, army 128 and research 300 make the bills of 1,508."""
    scene = at_12_7(Scene(3)).at_year(14).war().relate("trade", other=AMBER).opinion(TEAL, "Aquiton", port="12/7")
    scene.population(TEAL, "4/5").population(TEAL, "3/5").tech(fusion=3, particle=1, bombardment=1, abs=1)
    scene.system("16/9", "habitable").chart(TEAL, "16/9", "15/7", "17/8", "19/9").troops(
        TEAL, "12/7", regiment=24, militia=4
    )
    scene.fleet(TEAL, "12/7", "Home", *[GUARD] * 12).fleet(TEAL, "12/7", "Picket", SCOUT, SCOUT, SCOUT, LANCER)
    scene.edit(serial=30).fleet(TEAL, "12/7", "Spare", LANCER, LANCER).commander(TEAL, "Okafor", 1)
    scene.edit(
        reserve=2050, names={"12/7": "Sol"}, projects={it: Project(2, 1, False) for it in ("ion", "electronics")}
    )
    scene.game.world.dossiers[TEAL].research.update(ion=Term(9), electronics=Term(9))
    answered = send(
        scene,
        """research gravitic
        design Hammer BC: 3 armor, 2 ion, particle, bombardment, abs
        build Hammer at Sol named Resolute
        colony from Sol to 16/9 named Haven escort Picket
        raise 1 division at Sol
        fleet Strike: Home, S31, S32
        commander Okafor to S31
        lift 3 divisions from Sol as Spear escort Strike
        move Spear to 20/11 via 15/7 17/8 19/9
        land Spear
        support Strike
        set range short for Strike vs Krell
        set retreat 40 for Strike
        spy Krell info military
        counterintel on
        give Aquiton 200 rp
        offer Aquiton alliance+trade
        message Aquiton "Help us at 20/11."
        """,
    )
    [books] = answered.accounts
    assert [it.price for it in answered.lines if it.price] == [200, 850, 500, 200, 120, 400, 100, 200]
    assert (books.reserve + books.income + books.trade, sum(books.bills.values()), books.kept) == (5300, 1508, 1222)
    assert answered.faults == ()
    assert (scene.year().accounts().kept, scene.heard(events.Skipped)) == (1222, [])


def test_each_bad_line_is_answered_and_never_corrected_and_the_run_agrees():
    scene = Scene().war().fleet(TEAL, SOL, "Home", LANCER).chart(TEAL, "6/5").edit(names={"6/5": "Vega"})
    answered = send(
        scene,
        """design Lancer DD: armor, 2 ion
        Biuld Lancer at 5/5
        build Lanser at 5/5
        move Hmoe to 7/5
        move Home to 7/5 via Vegga
        offer Krel peace
        war Krell
        build 9 lancers at 005/005
        research laser""",
    )
    assert [(it.number, it.text, it.fate, it.nearest) for it in answered.faults] == [
        (3, "Biuld Lancer at 5/5", "not understood", "build"),
        (4, "build Lanser at 5/5", "skipped", "Lancer"),
        (5, "move Hmoe to 7/5", "skipped", "Home"),
        (6, "move Home to 7/5 via Vegga", "skipped", "Vega"),
        (7, "offer Krel peace", "skipped", "Krell"),
        (8, "war Krell", "skipped", None),
        (9, "build 9 lancers at 005/005", "cut down", None),
    ]
    assert [type(it) for it in answered.orders] == [o.DrawUp, o.Build, o.Research]
    said = "Line 5: skipped - Typed: move Hmoe to 7/5 - You have no such fleet or ship in commission. (3.1) - Nearest"
    assert said in words(answered)
    assert "9 1,600 build 9 Lancer at 5/5 ; cut down" in words(answered)
    assert (len(scene.year().heard(events.Skipped)), scene.jumps()) == (7, [])
    assert scene.accounts().spent == answered.accounts[0].spent == 1700


def test_a_sheet_cannot_order_ships_without_end():
    answered = answer(Scene(), "design Scout FF armor\n" + "build 20 Scouts at 5/5\n" * 26)
    assert len(answered.orders) == 26
    assert "already orders 500 ships" in answered.lines[-1].reason


def test_an_accent_is_the_same_from_the_page_and_from_a_sheet():
    scene = Scene().fleet(TEAL, SOL, "Home", LANCER).do(o.Name("Home", "Zoe\u0308")).year()
    assert answer(scene, "orbit Zoë\norbit Zoe\u0308").orders == (o.Orbit("Zoë"),) * 2


def test_a_phones_apostrophe_names_the_same_fleet():
    scene = Scene().fleet(TEAL, SOL, "O'Brien", LANCER)
    assert answer(scene, "Orbit o’brien").orders == (o.Orbit("O'Brien"),)


def test_warnings():
    assert answer(Scene().edit(reserve=700), "").warnings == (
        "700 RP are about to be lost: only 2,000 can be kept in reserve.",
    )
    first = words(answer(Scene(fresh=True), "research fusion"))
    assert '"firstyear"' in first
    assert "5,800 RP are about to be lost: only 2,000 can be saved" in first
    assert "resigns" in words(answer(Scene(), "resign"))
    assert "S25 is mothballed" in words(answer(Scene().fleet(TEAL, SOL, "Home", *[GUARD] * 25), ""))
    assert "HALTS: it knows no route to 15/15" in words(
        answer(Scene().fleet(TEAL, SOL, "Home", SCOUT), "move Home to 15/15")
    )


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("otter-41", "otter-42", "key is not this seat's"),
        ("otter", "øtter", "key is not this seat's"),
        ("Orion", "Lyra", 'for the game "Lyra"'),
        ("Terrans", "Krell", "this race is Terrans"),
        ("year 1", "year 2", "for year 2, and it is year 1"),
    ],
)
def test_a_wrong_header_rejects_the_sheet(right, wrong, reason):
    scene = Scene()
    answered = receipt(scene.view(), parse(sheet(scene, "research laser").replace(right, wrong)), ADDRESS)
    assert reason in answered.rejected
    assert (answered.draft, answered.lines) == ((), ())


def test_a_header_may_be_in_capitals_and_give_the_name_that_the_first_sheet_takes():
    scene = Scene(fresh=True)
    text = sheet(scene, 'race "New Men"').replace("Terrans", "new men").upper()
    assert receipt(scene.view(), parse(text), ADDRESS).orders == (o.NameRace("NEW MEN"),)


def test_a_sealed_sheet_can_be_checked_again_but_none_before_the_game_master_opens_the_year_or_after_the_end():
    assert answer(Scene().do(Commit()), "research laser").orders == (o.Research("laser"),)
    assert "game master" in answer(Scene(3, game_master=True), "").rejected
    assert "over" in answer(Scene(end_year=1).year(), "").rejected


def test_a_line_that_is_not_understood_is_in_the_report_too():
    scene = Scene()
    send(scene, f'research ion\nBiuld Lancer at 5/5\nname 5/5 "A\x1bB"\norbit {"語 " * 1500}\nresearch fusion')
    written = write(scene.view(), scene.view().draft.lines)
    assert "; not understood: Biuld Lancer at 5/5" in written
    assert [it.order for it in parse(written).lines] == [o.Research("ion"), o.Research("fusion")]
    assert [it.line for it in scene.year().heard(events.Skipped)] == [1, 2, 3]
    said = 'Not understood: Biuld Lancer at 5/5 ; No order begins with "Biuld". Nearest spelling: build'
    assert said in part(scene, 3)
    assert list(scene.race().projects) == ["ion", "fusion"]
