"""Whole sheets on day 0: the two samples, the forecast, and lines that cannot run."""

from msgspec.structs import replace

from starhall.engine import Rewrite
from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.reckoning.settings import setting
from starhall.games.quantum.rules.sequence import NoSheet
from starhall.games.quantum.state import Project, Term
from tests.quantum.scenes import AMBER, GUARD, KRELL, LANCER, ROSE, SCOUT, SOL, TEAL, Scene

LANCERS = o.DrawUp.of("Lancer", "DD", {"armor": 1, "ion": 2})


def test_the_pregame_sample_sheet():
    """With home at 5/5, not 12/7."""
    titles = ("Commander", "Captain", "Commodore", "Rear Admiral", "Admiral", "Fleet Admiral")
    scouts = {"Cook": "7/5", "Drake": "3/5", "Ross": "5/7", "Bering": "5/3", "Tasman": "6/6", "Cabot": "auto"}
    scene = Scene(fresh=True).do(
        *(o.Pregame(), o.NameRace("Terrans"), o.Species("human"), o.Government("democracy")),
        *(o.Describe("Quarrelsome bipeds."), o.Ranks(titles), o.Name("005/005", "Sol")),
        *(o.DrawUp.of("Scout", "FF", {"armor": 1}), LANCERS, o.DrawUp.of("Guard", "CA", {"armor": 2, "ion": 3})),
        o.DrawUp.of("Fort", "CA", {"armor": 2, "ion": 4}, base=True),
        *(o.Build("Scout", "Sol", 6, tuple(scouts)), o.Build("Lancer", "Sol", 4, into="Home")),
        *(o.Build("guard", "SOL", 2, into="home"), o.Build("Fort", "Sol"), o.Raise("Sol", "division", 2)),
        *map(o.Research, ("fusion", "electronics", "ion", "particle")),
        *(o.Set("contact", "trade"), o.Set("defend", "orbit", "Home"), o.FirstYear()),
        *(o.Explore(*task) for task in scouts.items()),
        *(o.Colonize("dome", "Sol", "4/4", name="Gamble"), o.Build("Guard", "Sol", into="Home")),
    )
    expected = forecast(scene.view())
    purchase, accounts = scene.year().heard(events.Accounts)
    assert (purchase.spent, purchase.kept) == (6000, 2000)
    assert (accounts.bills, accounts.spent, accounts.kept) == ({"navy": 363, "army": 40, "research": 500}, 1100, 1997)
    assert (expected.pregame_accounts, expected.skipped) == (replace(purchase, audience=()), {})
    assert expected.accounts.kept == 1997
    assert expected.arrivals["Cook"] == [Stop("jump", "7/5", 1, 90), Stop("surveyed", "7/5", 1, 360)]
    assert expected.arrivals["Gamble"] == [Stop("jump", "4/4", 1, 180), Stop("lands", "4/4", 1, 195)]
    assert (len(scene.race().charts), len(scene.race().fleets["Home"].ships)) == (7, 6)
    assert scene.race().populations["4/4"].name == "Gamble"


def test_the_mid_game_sample_sheet():
    """5,300 in hand, and bills of 1,508: navy 720 x 1.5, army 128 and research 300."""
    scene = Scene(3).at_year(14).war().relate("trade", other=AMBER).population(TEAL, "4/5").population(TEAL, "3/5")
    scene.tech(fusion=3, particle=1, bombardment=1, abs=1).system("9/7", "habitable")
    scene.chart(TEAL, "9/7", "8/5", "10/6", "12/7").troops(TEAL, SOL, regiment=24, militia=4)
    scene.fleet(TEAL, SOL, "Home", *[GUARD] * 12).fleet(TEAL, SOL, "Picket", SCOUT, SCOUT, SCOUT, LANCER)
    scene.fleet(TEAL, SOL, "Spare", LANCER, LANCER).commander(TEAL, "Okafor", 1)
    scene.edit(reserve=2050, projects={it: Project(2, 1, False) for it in ("ion", "electronics")})
    scene.game.world.dossiers[TEAL].research.update(ion=Term(9), electronics=Term(9))
    scene.do(
        o.Research("gravitic"),
        o.DrawUp.of("Hammer", "BC", {"armor": 3, "ion": 2, "particle": 1, "bombardment": 1, "abs": 1}),
        *(o.Build("Hammer", SOL, names=("Resolute",)), o.Colonize("colony", SOL, "9/7", name="Haven", escort="Picket")),
        *(o.Raise(SOL, "division"), o.Form("Strike", "Home", ("S17", "S18")), o.Post("Okafor", "S17")),
        *(o.Lift(SOL, "Spear", 3, escort="Strike"), o.Move("Spear", "13/9", ("8/5", "10/6", "12/7")), o.Land("Spear")),
        *(o.Support("Strike"), o.Set("range", "short", "Strike", "Krell"), o.Set("retreat", "40", "Strike")),
        *(o.SpyInfo("Krell", "military"), o.Counterintel(True), o.GiveRp("Aquiton", 200)),
        *(o.Propose("Aquiton", "alliance+trade"), o.Message("Aquiton", "The Krell hold 13/9. Will you join us?")),
    )
    accounts = scene.year().accounts()
    assert accounts.reserve + accounts.income + accounts.trade == 5300
    assert (sum(accounts.bills.values()), accounts.kept, scene.heard(events.Skipped)) == (1508, 1222, [])
    assert scene.race().fleets["Strike"].at == scene.race().fleets["Spear"].at != SOL


def test_a_line_that_cannot_be_paid_is_cut_or_skipped_and_later_lines_run():
    """Impossible orders: unaffordable on day 0. Ships keep the numbers that the draft gave them."""
    scene = Scene().do(LANCERS, o.DrawUp.of("Scout", "FF", {"armor": 1}))
    scene.do(o.Build("Lancer", SOL, 6), o.Colonize("dome", SOL, "6/5"), o.Build("Lancer", SOL, pay=0))
    scene.do(o.Set("hail", "no"))
    assert forecast(scene.view()).prices[2] == 2000
    scene.year()
    assert [(it.line, it.cut, it.rule) for it in scene.heard(events.Skipped)] == [
        (2, True, "1.1"),
        (3, False, "1.1"),
        (4, False, "1.1"),
    ]
    assert (len(scene.race().ships), scene.race().serial, scene.race().settings) == (5, 7, {"hail": "no"})


def test_an_illegal_line_is_kept_reported_and_costs_nothing():
    """Impossible orders: illegal on day 0."""
    scene = Scene().do(Rewrite((o.Build("Nothing", SOL), o.Research("laser")))).year()
    assert [(it.line, it.rule, it.day) for it in scene.heard(events.Skipped)] == [(0, "1.5", 0)]
    assert scene.accounts().spent == 100


def test_economies_come_before_the_bills_wherever_they_are_written():
    scene = Scene().fleet(TEAL, SOL, "Home", LANCER, GUARD, SCOUT)
    scene.do(o.Form("New", "S1", ("S2",)), o.Mothball("S2")).year()
    assert scene.accounts().bills == {"navy": 40}
    assert (scene.race().fleets["New"].ships, scene.last(events.Skipped).cut) == (("S1",), True)


def test_without_a_sheet_settings_queues_and_payments_go_on():
    """Impossible orders: no sheet."""
    scene = Scene().fleet(TEAL, SOL, "Cook", SCOUT).do(o.Explore("Cook"), o.Research("laser"), o.Set("hail", "no"))
    scene.year(6, 6)
    assert scene.view().decision.default == NoSheet()
    scene.do(NoSheet()).year()
    assert (scene.accounts().bills, scene.accounts().spent) == ({"navy": 10, "research": 100}, 0)
    assert (len(scene.race().charts), scene.race().settings, scene.race().missed) == (3, {"hail": "no"}, 1)
    assert scene.race(ROSE).missed == 0


def test_the_most_specific_standing_order_applies():
    scene = Scene().war().fleet(TEAL, SOL, "Home", LANCER)
    ladder = [("long", None, None), ("medium", None, KRELL), ("short", "Home", None), ("pointblank", "Home", KRELL)]
    scene.do(*(o.Set("range", *it) for it in reversed(ladder)))
    for value, *scope in reversed(ladder):
        race = scene.view().desk.race
        assert setting(race, "range", race.fleets["Home"], KRELL) == value
        scene.do(o.Unset("range", *scope))
    assert setting(scene.view().desk.race, "range") == "auto"
    assert scene.refused(o.Set("range", "far")) == "Standing orders"


def test_names_are_taken_in_any_case_and_follow_their_things():
    scene = Scene().fleet(TEAL, SOL, "Home", LANCER, LANCER).commander(TEAL, "Rook", 1)
    scene.do(o.Name("s1", "Revenge"), o.Name("HOME", "Guard"), o.Name("rook", "Okafor"), o.Name(SOL, "Sol"))
    assert scene.refused(o.Name("S2", "guard")) == "3.1"
    assert scene.refused(o.Name("S2", "12/7")) == "form"
    assert scene.do(o.Move("revenge", "007/005")).view().draft.lines[-1] == o.Move("Revenge", "7/5")
    race = scene.year().race()
    assert {name: (it.ships, it.at) for name, it in race.fleets.items()} == {
        "Guard": (("S2",), SOL),
        "Revenge": (("S1",), "7/5"),
    }
    assert (list(race.commanders), race.populations[SOL].name) == (["Okafor"], "Sol")
