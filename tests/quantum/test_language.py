"""The order language with no game at hand: every form, the ways that people type them, and what is refused."""

import re
from pathlib import Path
from random import Random

import pytest

from starhall.bots import RandomBot
from starhall.engine import Commit, Order
from starhall.games.quantum import orders as o
from starhall.games.quantum.language.grammar import FORMS
from starhall.games.quantum.language.writing import continued
from starhall.games.quantum.reckoning.settings import VALUES
from starhall.games.quantum.sheets import SHEETS, Header, parse, receipt, spell, write
from starhall.sheets import LARGEST_SHEET
from tests.quantum.mail import ADDRESS
from tests.quantum.scenes import AMBER, BOMBER, LANCER, SOL, TEAL, Scene, new_game

HEADER = "quantum Orion Terrans year 3 key plum-otter-41"
EVERY_FORM = {
    "pregame": o.Pregame(),
    "firstyear": o.FirstYear(),
    'race "Free Terrans"': o.NameRace("Free Terrans"),
    "species human": o.Species("human"),
    "government hive": o.Government("hive"),
    'describe "Tall; loud, and \\"wise\\"."': o.Describe('Tall; loud, and "wise".'),
    'ranks A B C "D E" F G': o.Ranks(("A", "B", "C", "D E", "F", "G")),
    "weapon lightgun": o.ChooseWeapon("lightgun"),
    "set odds 1.5 for Home vs unknown": o.Set("odds", "1.5", "Home", "unknown"),
    "set fallback Sol": o.Set("fallback", "Sol"),
    'set fallback "Hol"': o.Set("fallback", "Hol"),
    "unset range vs Krell": o.Unset("range", None, "Krell"),
    "name 12/7 Sol": o.Name("12/7", "Sol"),
    "coup": o.Coup(),
    "revolution": o.Revolution(),
    "resign": o.Abdicate(),
    "design Keep BB base: 2 armor, reflective, repair, abs, tractor, axial laser": o.DrawUp(
        "Keep", "BB", True, "laser", {"armor": 2, "reflective": 1}, {"repair": 1}, True, True
    ),
    'build 2 Lancer at Sol named Dart "Into" into Home pay 50': o.Build(
        "Lancer", "Sol", 2, ("Dart", "Into"), "Home", 50
    ),
    'build "7" at 1/1': o.Build("7", "1/1"),
    "pay S4 100": o.Pay("S4", 100),
    "cancel S4": o.Cancel("S4"),
    "scrap S4": o.Scrap("S4"),
    "scuttle S4": o.Scuttle("S4"),
    "mothball S4": o.Mothball("S4"),
    "renovate S4": o.Renovate("S4"),
    "refit all off": o.Refit("all", False),
    "prize S4 return": o.Prize("S4", "return"),
    "research gft": o.Research("gft"),
    "halt tractor": o.Halt("tractor"),
    "halt terraform 3/4": o.HaltTerraforming("3/4"),
    "dome from Sol to 3/4 via 2/2 Vega named Hut escort Home": o.Colonize(
        "dome", "Sol", "3/4", ("2/2", "Vega"), "Hut", "Home"
    ),
    "upgrade 3/4": o.Upgrade("3/4"),
    "terraform 3/4": o.Terraform("3/4"),
    "evacuate 3/4": o.Evacuate("3/4"),
    "natives 3/4 talk": o.Approach("3/4", "talk"),
    "raise 2 commandoes at Sol": o.Raise("Sol", "commando", 2),
    "disband 1 division at Sol": o.Disband("Sol", "division"),
    "lift 1 division, 3 regiments, 1 commando from Sol as Spear escort Home": o.Lift("Sol", "Spear", 1, 3, 1, "Home"),
    "ground 3/4 eradicate": o.Ground("3/4", "eradicate"),
    "fleet Strike: Home, S31, S32": o.Form("Strike", "Home", ("S31", "S32")),
    "fleet Strike: Home": o.Form("Strike", "Home"),
    "commander Rook to S3 second": o.Post("Rook", "S3", True),
    'commandeer Krell "Krell 1"': o.Commandeer("Krell", "Krell 1"),
    "tow S1 by S2": o.Tow("S1", "S2"),
    "release S1": o.Release("S1"),
    "then move Home to 3/4 via 2/2": o.Move("Home", "3/4", ("2/2",), then=True),
    "explore Cook auto": o.Explore("Cook"),
    "transit Home new": o.Transit("Home"),
    "orbit Home": o.Orbit("Home"),
    "hold Home until day 90": o.Hold("Home", 90),
    "follow Home Spear": o.Follow("Home", "Spear"),
    "join Home Strike": o.Join("Home", "Strike"),
    "repair Home at Sol": o.Repair("Home", "Sol"),
    "bombard Home both months 6": o.Bombard("Home", "both", 6),
    "support Home": o.Support("Home"),
    "ecocide Home": o.Ecocide("Home"),
    "land Spear": o.Land("Spear"),
    "raid Spear": o.Raid("Spear"),
    "offer Krell alliance+trade": o.Propose("Krell", "alliance+trade"),
    "refuse Krell": o.Refuse("Krell"),
    "break Krell border": o.Break("Krell", "border"),
    "war Krell": o.War("Krell"),
    "port Krell Sol": o.Port("Krell", "Sol"),
    "give Krell 200 rp": o.GiveRp("Krell", 200),
    "give Krell tech ion 3": o.GiveTech("Krell", "ion", 3),
    "give Krell chart 3/4 Sol": o.GiveChart("Krell", ("3/4", "Sol")),
    "petition Krell trade with fusion 2": o.Petition("Krell", "trade", "fusion", 2),
    "prisoner Rook execute": o.Sentence("Rook", "execute"),
    'message Krell "We say “no”."': o.Message("Krell", "We say “no”."),
    'broadcast "C:\\\\"': o.Broadcast("C:\\"),
    "counterintel on": o.Counterintel(True),
    "spy Krell info military": o.SpyInfo("Krell", "military"),
    "spy Krell rebellion 3/4": o.SpyRebellion("Krell", "3/4"),
    "spy Krell steal gravitic 2": o.SpySteal("Krell", "gravitic", 2),
    "spy Krell navigation 3/4": o.SpyNavigation("Krell", "3/4"),
    "spy Krell industry random destroy": o.SpyIndustry("Krell", "random", True),
    "spy Krell comms": o.SpyComms("Krell"),
    "spy Krell frame Vorn steal": o.SpyFrame("Krell", "Vorn", "steal"),
    "spy Krell assassinate best": o.SpyAssassinate("Krell"),
    "spy Krell sabotage all": o.SpySabotage("Krell"),
}
CLEAN = f"""{HEADER}
design Lancer DD: armor, 2 ion
build 2 Lancer at 12/7 named "Sea Wolf" Dart ; a comment
message Krell "Meet us at 3/4; come alone."
end
"""


def line(text):
    [only] = parse(f"{HEADER}\n{text}\nend").lines
    return only


def test_every_order_has_a_form_that_is_read_and_written():
    assert {type(it) for it in EVERY_FORM.values()} == set(FORMS) == set(o.ORDERS) - {o.Unread}
    assert {text: line(text).order for text in EVERY_FORM} == EVERY_FORM
    assert list(map(spell, EVERY_FORM.values())) == list(EVERY_FORM)


def test_every_value_of_every_standing_order_is_read():
    orders = [o.Set(name, value) for name, values in VALUES.items() for value in values]
    assert [line(f"set {it.name} {it.value}").order for it in orders] == orders


def test_the_manual_gives_every_form_and_a_sheet_that_reads():
    manual = (Path(__file__).parents[2] / "docs/quantum-orders.md").read_text(encoding="utf-8")
    assert [it.usage for it in FORMS.values() if f"| `{it.usage}` |" not in manual.replace("\\|", "|")] == []
    sample = parse(re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1])
    assert len(sample.orders) == len(sample.lines) == 13


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("EXP  Cook , AUT", "explore Cook auto"),
        ("Research Light Gun.", "research lightgun"),
        ("research reflective armour", "research reflective"),
        ("desi Big Battleship 3 Armours 2 Ion Beams LtGun AbS", "design Big BB: 3 armor, 2 ion, lightgun, abs"),
        ("design X dd: reflective, armor, armor", "design X DD: reflective, 2 armor"),
        ("first year", "firstyear"),
        ("halt terraforming Ing", "halt terraform Ing"),
        ("halt terraform Ing", "halt terraform Ing"),
        ("counter-intel off", "counterintel off"),
        ("offer Krell non-aggression", "offer Krell nonaggression"),
        ("offer Krell alliance + trade", "offer Krell alliance+trade"),
        ("set range point blank versus Krell for Home", "set range pointblank for Home vs Krell"),
        ("set retreat 40%", "set retreat 40"),
        ("set odds 3.0", "set odds 3"),
        ("set dome fire", "set domes fire"),
        ("move s12 to 012/007 via 15 / 7,117/8", "move S12 to 12/7 via 15/7 117/8"),
        ("give Krell 1,000 RP", "give Krell 1000 rp"),
        ("give Krell tech Ion Beam-3", "give Krell tech ion 3"),
        ("raise 2 commandos at Sol", "raise 2 commandoes at Sol"),
        ("colonies from Sol to 3/4 escort Home named Hut", "colony from Sol to 3/4 named Hut escort Home"),
        ("orbit Zoe\u0308", "orbit Zoë"),
        ("orbit 'Sea Wolf'", 'orbit "Sea Wolf"'),
        ('orbit "Sea Wolf”', 'orbit "Sea Wolf"'),
        ("orbit O'Brien ; it's late", "orbit O'Brien"),
        ('broadcast "one \\\n  > two" ; C:\\', 'broadcast "one > two"'),
        ("move Home\\\nto Sol", "move Home to Sol"),
        ('broadcast "“a” ; b \\\nc"', 'broadcast "“a” ; b c"'),
        ("move Home \\ ; why\nto Sol", "move Home to Sol"),
    ],
)
def test_loose_typing_is_read_as_meant(typed, meant):
    assert spell(line(typed).order) == meant


@pytest.mark.parametrize(
    "sent",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", " \u200b "),
        re.sub(r'"(.*?)"', r"“\1”", CLEAN),
        re.sub(r'"(.*?)"', r"„\1“", CLEAN),
        re.sub(r"(?m)^\w", lambda it: it[0].upper(), CLEAN).replace("End", "End."),
        f'Quantum orders, as promised. "Late\n\n{CLEAN}\nCheers,\nwar Krell\n-- \nAda',
        f"{CLEAN}\nOn Monday, Starhall wrote:\n> {HEADER}\n> war Krell\n> end",
        f"> {HEADER}\n> war Krell\n> end\n{CLEAN}",
        CLEAN.replace("design", "> war Krell\ndesign"),
    ],
)
def test_a_sheet_as_people_send_it_reads_as_a_clean_one(sent):
    sheet = parse(sent)
    assert sheet.orders == (
        o.DrawUp.of("Lancer", "DD", {"armor": 1, "ion": 2}),
        o.Build("Lancer", "12/7", 2, ("Sea Wolf", "Dart")),
        o.Message("Krell", "Meet us at 3/4; come alone."),
    )
    assert (len(sheet.lines), sheet.notes, sheet.header.key, sheet.header.year) == (3, (), "plum-otter-41", 3)


@pytest.mark.parametrize("below", ["", "-- \nwar Krell", "Sent from my phone", f"{HEADER}\nwar Krell\nend"])
def test_a_missing_end_is_a_note_and_reading_stops_at_a_signature_or_an_old_sheet(below):
    sheet = parse(CLEAN.replace("end\n", below))
    assert sheet.lines == parse(CLEAN).lines
    assert 'no "end"' in sheet.notes[0][1]


def test_of_two_sheets_the_first_is_read_with_a_note():
    sheet = parse(f"{CLEAN}{HEADER}\nwar Krell\nend")
    assert (sheet.orders, [number for number, _ in sheet.notes]) == (parse(CLEAN).orders, [6])


@pytest.mark.parametrize(
    ("typed", "reason", "nearest"),
    [
        ("biuld 2 Scout at Sol", 'No order begins with "biuld"', "build"),
        ("research fussion", 'Found "fussion" in place of reflective, laser', "fusion"),
        ("spy Krell inof military", "in place of info, rebellion", "info"),
        ("build Scout at Sol nmaed Cook", "in place of named, into, pay or the end", "named"),
        ("set range shrot", "in place of auto, pointblank", "short"),
        ("re ion", 'No order begins with "re"', None),
        ("res ion", '"res" could be resign or research', None),
        ("move Sea Wolf to Sol", "A name with spaces goes in quotes. The form is: move <fleet> to", None),
        ("move Home to", "stops short. Next comes <sys>", None),
        ("hold Home until", "stops short. Next comes day", None),
        ("build 0x Scout", 'Found "Scout" in place of at', None),
        ('message Krell "Hello', "never closed", None),
        ("then war Krell", "Only a fleet's task", None),
        ("design X BB: armor, axial ion, axial laser", "at most one Axial mount", None),
        ("orbit A\x1b[2J", "cannot be printed", None),
        ("orbit \ud800", "cannot be printed", None),
        ("orbit " + "x" * 5000, "at most 4,096 bytes", None),
        ("orbit " + "\\\n" * 100 + "Home", "on 100 lines", None),
        ("orbit " + "語" * 2000, "at most 4,096 bytes", None),
    ],
    ids=lambda it: ascii(it)[:30],
)
def test_a_bad_line_gets_its_number_the_reason_and_the_nearest_spelling_and_the_rest_stands(typed, reason, nearest):
    sheet = parse(f"Hello\n{HEADER}\norbit Home\n\n{typed}\nwar Krell\nend")
    bad = sheet.lines[1]
    assert (bad.number, bad.order, bad.text[:6], bad.text.isprintable()) == (5, None, typed[:6], True)
    assert reason in bad.error
    assert nearest is None or bad.nearest == nearest
    assert sheet.orders == (o.Orbit("Home"), o.War("Krell"))


def test_the_header():
    sheet = parse("hi\nQuantum: Orion Free Terrans, Year 14, Key Plum-Otter-41 Check\nend")
    assert sheet.header == Header("Orion", "Free Terrans", 14, "Plum-Otter-41", check=True, number=2)
    assert "Line 2 is not a whole header" in parse("hi\nquantum Orion Terrans year 14\nend").fault
    assert "is quoted" in parse(f"> {HEADER}\n> end").fault
    assert "no sheet here" in parse("war Krell").fault
    assert parse("war Krell", headless=True).orders == (o.War("Krell"),)
    assert (SHEETS.recognises(CLEAN), SHEETS.recognises("war Krell")) == (True, False)


def test_the_limits():
    assert parse(CLEAN.ljust(LARGEST_SHEET)).fault is None
    assert "262,144 bytes" in parse(CLEAN.ljust(LARGEST_SHEET + 1)).fault
    assert "262,144 bytes" in parse(CLEAN + "語" * (LARGEST_SHEET // 3)).fault
    assert len(parse(HEADER + "\ncoup" * 1000).orders) == 1000
    assert "1,000 orders" in parse(HEADER + "\ncoup" * 1001).fault


def at_war():
    scene = Scene(3, seed=2).war().relate("alliance", other=AMBER, trade=True).population(TEAL, "6/5", "dome")
    scene.fleet(TEAL, SOL, "Home", LANCER, BOMBER, "BB armor gravitic tractor abs repair").troops(TEAL, SOL, regiment=9)
    return scene.tech(ion=3, axial=1, gft=2, reflective=1).commander(TEAL, "Rook", 1).open().game


@pytest.mark.parametrize("seed", range(8))
def test_any_draft_survives_being_written_and_read(seed):
    game, bot, written = at_war() if seed % 2 else new_game(2, seed, galaxy=12, home_gap=2), RandomBot(seed), 0
    while written < 80 and TEAL in game.waiting:
        action = bot.choose(view := game.view(TEAL))
        if isinstance(action, Order) or (action.kind == "rewrite" and action.lines):
            game.apply(TEAL, action)
        elif action.kind == "commit":
            answer = receipt(view, parse(write(view, view.draft.lines, ADDRESS)), ADDRESS)
            assert (answer.draft, answer.orders) == (view.draft.lines, view.draft.standing_lines)
            written += len(answer.draft)
            for seat in game.waiting:
                game.apply(seat, Commit())
    assert written >= 80


AWKWARD = [
    *"\"“”„«»'’\\;:,>/ -+.",
    " ",
    " ",
    "end",
    "via",
    "aut",
    "s1",
    "012/007",
    "1,000",
    "7",
    "é語",
    "for",
    "forces",
]


def test_any_name_or_text_survives_being_written_and_read():
    random = Random(1)

    def name(most=3):
        return " ".join("".join(random.choices(AWKWARD, k=random.randint(1, most))).split()) or "x"

    for _ in range(300):
        orders = (
            o.Message(name(), name(200)),
            o.Build(name(), name(), 3, (name(), name()), name()),
            o.Form(name(), name(), (name(),)),
            o.Set("fallback", name(), name(), name()),
            o.Colonize("dome", name(), name(), (name(), name()), name(), name()),
            o.Explore(name(), name()),
            o.DrawUp.of(name(), "FF", {"armor": 1}),
        )
        assert parse("\n".join((HEADER, *(continued(spell(it)) for it in orders), "end"))).orders == orders


def test_no_text_crashes_the_parser_or_the_receipt_and_what_is_read_is_written_back_the_same():
    random, view = Random(2), at_war().view(TEAL)
    words = [*" ".join(EVERY_FORM).split(), *AWKWARD, "\n", "\0", "\udc00", "\u202e", "9" * 5000, "²", "0", "quantum"]
    understood = 0
    for _ in range(40):
        lines = [text.split() for text in random.sample(list(EVERY_FORM), 50)]
        for typed in lines:
            at = random.randrange(len(typed) + 1)
            typed[at : at + random.randrange(2)] = random.choices(words, k=random.randrange(3))
        sheet = parse("quantum Orion Terrans year 1 key k\n" + "\n".join(map(" ".join, lines)))
        assert all((it.order is None) != (it.error is None) for it in sheet.lines)
        assert [line(spell(it)).order for it in sheet.orders] == list(sheet.orders)
        text = receipt(view, sheet).as_text()
        assert text.replace("\n", "").isprintable()
        assert max(map(len, text.splitlines())) <= 72
        understood += len(sheet.orders)
    assert understood > 300


@pytest.mark.parametrize(
    ("typed", "systems"),
    [
        ("2 Reflective Armour, ion", {"reflective": 2, "ion": 1}),
        ("armor reflective armor", {"armor": 1, "reflective": 1}),
        ("reflective, armor", {"armor": 1, "reflective": 1}),
        ("reflective 2 armor", {"armor": 2, "reflective": 1}),
    ],
)
def test_reflective_armor_is_one_system(typed, systems):
    assert line(f"design X CA: {typed}").order.systems == systems
