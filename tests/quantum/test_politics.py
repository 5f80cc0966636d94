"""Treaties, gifts, messages, allies' fleets, governments and espionage."""

import pytest

from starhall.games.quantum import events, phrases
from starhall.games.quantum import orders as o
from starhall.games.quantum.state import Prisoner
from tests.quantum.scenes import (
    AMBER,
    AQUITON,
    BOMBER,
    DEN,
    FAR,
    GUARD,
    KRELL,
    LANCER,
    ROSE,
    SCOUT,
    SOL,
    SPECTATOR,
    TEAL,
    TERRANS,
    Scene,
    duel,
)


@pytest.mark.parametrize(
    ("before", "own", "theirs", "after", "trade"),
    [
        ("war", "peace", "alliance", "none", False),
        ("none", "alliance", "trade", "trade", True),
        ("none", "alliance+trade", "alliance", "alliance", False),
        ("trade", "alliance", "alliance", "alliance", True),
        ("alliance", "trade", "trade", "alliance", True),
    ],
)
def test_two_open_offers_make_the_lower_treaty(before, own, theirs, after, trade):
    """QT-24."""
    scene = Scene().relate(before).do(o.Propose(KRELL, own)).year()
    assert (scene.last(events.Offered, ROSE).treaty, scene.relation()) == (own, before)
    contact = scene.do(o.Propose(TERRANS, theirs), seat=ROSE).year().race().contacts[KRELL]
    assert (contact.relation, contact.trade, contact.offers, contact.their_offers) == (after, trade, (), ())


def test_an_offer_lapses_after_the_following_year():
    """QT-24."""
    scene = Scene().relate("none").do(o.Propose(KRELL, "trade")).years(2)
    assert scene.do(o.Propose(TERRANS, "trade"), seat=ROSE).year().relation() == "none"


def test_a_treaty_must_be_broken_before_a_battle():
    """QT-24."""
    scene = duel([GUARD], [SCOUT], own_orders={"engage": "seek"}).relate("nonaggression")
    assert scene.year().battles() == []
    assert (len(scene.do(o.Break(KRELL)).year().battles()), scene.relation(ROSE, TERRANS)) == (1, "war")


@pytest.mark.parametrize(
    ("treaty", "left"),
    [("alliance", ("trade", True, True)), ("trade", ("alliance", False, True)), (None, ("none", False, False))],
)
def test_breaking_one_treaty_leaves_the_rest(treaty, left):
    scene = Scene().relate("alliance", trade=True, border=True).do(o.Break(KRELL, treaty)).year()
    contact = scene.race(ROSE).contacts[TERRANS]
    assert (contact.relation, contact.trade, contact.border) == left


def test_a_democracy_cannot_attack_a_partner_in_the_same_year():
    """7.1, QT-53."""
    scene = duel([GUARD], [SCOUT], own_orders={"engage": "seek"}).relate("trade").edit(government="democracy")
    assert scene.do(o.Break(KRELL)).refused(o.War(KRELL)) == "7.1"
    assert (scene.year().battles(), scene.do(o.War(KRELL)).year().relation()) == ([], "war")
    scene = duel([GUARD], [SCOUT]).relate("trade").edit(government="democracy").do(o.War(TERRANS), seat=ROSE).year()
    assert scene.battles()[0].outcome == "won"


def test_a_democracy_is_restrained_until_its_enemy_is_not():
    scene = (
        Scene().war().occupied(TEAL, ROSE, FAR, regiment=12).edit(government="democracy").set(warfare="unrestrained")
    )
    assert scene.refused(o.Ground(FAR, "eradicate")) == "2.4"
    assert scene.opinion(TEAL, KRELL, unrestrained=True).do(o.Ground(FAR, "eradicate")).years(2).news() == [
        "eradicated"
    ]


@pytest.mark.parametrize(
    ("government", "answer", "fee"),
    [("democracy", [o.Refuse(KRELL)], 100), ("democracy", [], 100), ("autocracy", [], None)],
)
def test_a_democracy_pays_for_refusing_peace_or_letting_it_lapse(government, answer, fee):
    """QT-53."""
    scene = (
        Scene().war().edit(government=government).do(o.Propose(TERRANS, "peace"), seat=ROSE).year().do(*answer).year()
    )
    assert len(scene.heard(events.OfferRefused, ROSE)) == len(answer)
    assert (scene.year().accounts().bills.get("refusing peace"), scene.year().accounts().bills) == (fee, {})


def test_gifts_together_are_at_most_a_tenth_of_production():
    """QT-34, QT-9."""
    scene = Scene(3).relate("trade").relate("alliance", other=AMBER).do(o.GiveRp(KRELL, 150))
    assert scene.refused(o.GiveRp(AQUITON, 51)) == "QT-34"
    assert (scene.year().accounts(ROSE).receipts, scene.year().accounts(ROSE).receipts) == (0, 150)
    assert Scene().relate("nonaggression").refused(o.GiveRp(KRELL, 1)) == "2.6.1"


def test_a_message_reads_as_the_rulebook_writes_it():
    scene = Scene().edit(name="Earth").edit(ROSE, name="Aquiton Empire").relate("none")
    scene.do(o.Message("aquiton empire", "Greetings.")).year()
    assert str(scene.last(events.MessageHeard, ROSE)) == 'Earth to Aquiton Empire: "Greetings."'


def test_a_broadcast_reaches_all_and_is_answered_only_by_broadcast():
    """QT-36."""
    scene = Scene().do(o.Broadcast("Is anyone there?")).year()
    assert scene.last(events.MessageHeard, ROSE) == scene.last(events.MessageHeard, SPECTATOR)
    assert scene.last(events.MessageHeard, ROSE).sender == TERRANS
    assert (
        scene.refused(o.Message(TERRANS, "Yes."), ROSE) == scene.refused(o.Propose(TERRANS, "trade"), ROSE) == "QT-36"
    )
    assert Scene(messages="none").refused(o.Broadcast(phrases.GREETING)) == "QT-36"
    assert Scene(messages="stock").do(o.Broadcast(phrases.GREETING)).refused(o.Broadcast("Hello.")) == "QT-36"


def test_races_of_one_name_are_told_apart():
    scene = Scene(3).edit(AMBER, name=KRELL).relate("war").relate("trade", other=AMBER)
    assert {label: it.relation for label, it in scene.race().contacts.items()} == {"Krell": "war", "Krell 2": "trade"}


def lending(**settings):
    scene = Scene().relate("alliance").population(ROSE, "9/5").fleet(TEAL, FAR, "Own", SCOUT)
    return scene.fleet(ROSE, FAR, "Secret Name", LANCER, **settings).commander(ROSE, "Skarn", 2, "S1")


@pytest.mark.parametrize(
    ("lend", "own_task", "ends_at"), [("yes", [], "8/5"), ("no", [], FAR), ("yes", [o.Hold("Secret Name")], FAR)]
)
def test_an_allys_idle_fleet_can_be_commandeered_for_the_year(lend, own_task, ends_at):
    """QT-26, and the standing order `lend`."""
    scene = lending(lend=lend).do(o.Commandeer(KRELL, "Krell 1"), o.Move("Krell 1", "8/5"), o.Hold("Krell 1"))
    fleet = scene.do(*own_task, seat=ROSE).year().race(ROSE).fleets["Secret Name"]
    assert (fleet.at, len(fleet.tasks), list(scene.race().fleets)) == (ends_at, len(own_task), ["Own"])
    assert len(scene.hindrances()) == (ends_at == FAR)


def test_a_commandeered_fleet_starts_no_war_for_its_owner():
    """QT-26."""
    scene = Scene(3).relate("alliance").war(TEAL, AMBER).relate("none", AMBER).population(AMBER, FAR)
    scene.population(ROSE, "9/5").fleet(TEAL, FAR, "Own", SCOUT).fleet(ROSE, FAR, "Aid", BOMBER, lend="yes")
    scene.do(o.Commandeer(KRELL, "Krell 1"), o.Bombard("Krell 1", "troops")).year()
    assert (scene.relation(ROSE, AQUITON), scene.hindrances(ROSE)[0][0]) == ("none", "dropped")


def test_only_a_fleet_that_shares_a_system_can_be_commandeered():
    """QT-26."""
    scene = lending(lend="yes").do(o.Move("Own", SOL)).year()
    assert scene.refused(o.Commandeer(KRELL, "Krell 1")) == "QT-26"


def captive(**settings):
    return Scene().war().set(**settings).edit(prisoners={"Skarn": Prisoner(KRELL, "Skarn", 2)})


def test_returning_a_prisoner_shows_restraint_and_a_breach_ends_it():
    """QT-31."""
    scene = captive()
    assert scene.refused(o.Sentence("Skarn", "execute")) == "2.4"
    race = scene.do(o.Sentence("Skarn", "return")).year().race(ROSE)
    assert (race.commanders["Skarn"].level, race.contacts[TERRANS].restraint_shown) == (2, True)
    scene.set(warfare="unrestrained").edit(
        prisoners={"Isk": Prisoner(KRELL, "Isk", 1), "Ulm": Prisoner(KRELL, "Ulm", 1)}
    )
    race = scene.do(o.Sentence("Isk", "execute"), o.Sentence("Ulm", "return")).year().race(ROSE)
    assert (list(race.commanders), race.contacts[TERRANS].restraint_shown) == (["Skarn", "Ulm"], False)


@pytest.mark.parametrize(("warfare", "freed"), [("restrained", True), ("unrestrained", False)])
def test_peace_frees_the_prisoners_of_a_restrained_race(warfare, freed):
    scene = captive(warfare=warfare).do(o.Propose(KRELL, "peace")).do(o.Propose(TERRANS, "peace"), seat=ROSE).year()
    assert bool(scene.race(ROSE).commanders) == freed


def test_a_coup():
    """QT-53: it puts back the year of research, and the Autocracy's benefit comes two years on."""
    scene = (
        Scene()
        .relate("none")
        .edit(government="democracy")
        .troops(TEAL, SOL, regiment=11)
        .fleet(TEAL, SOL, "Cook", SCOUT)
    )
    scene.commander(TEAL, "Rook", 3).commander(TEAL, "Pike", 0).do(o.Research("laser")).year(1, 2)
    scene.do(o.Explore("Cook"), o.Coup())
    assert [scene.refused(it) for it in (o.Explore("Cook"), o.Propose(KRELL, "trade"), o.Revolution())] == [
        "7.1",
        "7.1",
        "7",
    ]
    race = scene.year(2, 1).race()
    assert (race.government, scene.accounts().bills["upheaval"], scene.strength(TEAL, SOL)) == ("autocracy", 1000, 9)
    assert (list(race.commanders), scene.jumps(), "laser" in race.tech) == (["Rook"], [], False)
    assert not scene.view().desk.enjoys("autocracy")
    assert (scene.year().race().tech["laser"], scene.view().desk.enjoys("autocracy")) == (1, True)


def test_a_revolution_takes_the_best_commanders_and_bars_offensives():
    """QT-53."""
    scene = duel([GUARD], [SCOUT]).commander(TEAL, "Rook", 3).commander(TEAL, "Pike", 2)
    scene.do(o.Revolution(), o.Research("laser")).year(3, 3, 1, 2)
    assert (list(scene.race().commanders), scene.battles(), scene.race().government) == (["Pike"], [], "democracy")
    assert "laser" not in scene.year().race().tech
    poor = Scene().population(TEAL, SOL, "colony").edit(reserve=499)
    assert poor.refused(o.Revolution()) == "QT-53"


# Espionage.


def spying(*missions, guarded=False, players=2):
    return Scene(players).relate("none").edit(ROSE, counterintel=guarded).tech(ROSE, laser=2).do(*missions)


@pytest.mark.parametrize(
    ("guarded", "die", "outcome", "told"),
    [
        (False, 3, "success", []),
        (False, 4, "success", [None]),
        (False, 5, "failure", []),
        (False, 6, "backfire", [TERRANS]),
        (True, 2, "success", [None]),
        (True, 3, "failure", []),
        (True, 5, "backfire", [TERRANS]),
    ],
)
def test_the_espionage_table(guarded, die, outcome, told):
    """C10."""
    scene = spying(o.SpySteal(KRELL, "laser", 2), guarded=guarded).year(die)
    assert (scene.last(events.SpyReported).outcome, [it.source for it in scene.heard(events.SpyDetected, ROSE)]) == (
        outcome,
        told,
    )
    assert (scene.race().aid, scene.accounts().spent) == ({"laser": 2} if outcome == "success" else {}, 400)


def test_a_thief_who_asks_too_much_learns_the_level():
    scene = spying(o.SpySteal(KRELL, "laser", 3)).year(1)
    assert (scene.last(events.SpyReported).facts, scene.race().aid) == ((("laser", "they have level 2"),), {})


def test_limits_on_missions_and_the_price_of_counter_intelligence():
    """QT-35."""
    assert Scene().refused(o.SpyComms(KRELL)) == "QT-36"
    assert spying(o.SpyInfo(KRELL, "military")).refused(o.SpyInfo(KRELL, "diplomacy")) == "2.7"
    assert spying().edit(government="democracy").refused(o.SpyAssassinate(KRELL)) == "7.1"
    assert spying(o.Counterintel(True)).year().accounts().spent == 100
    scene = Scene(3).relate("alliance", trade=True).relate("trade", other=AMBER).do(o.Counterintel(True)).years(2)
    assert (scene.accounts().bills, scene.do(o.Counterintel(False)).year().accounts().bills) == (
        {"counterintel": 200},
        {},
    )


@pytest.mark.parametrize(
    ("topic", "facts"),
    [
        ("population", (("Krell Prime", "homeworld"), ("New colony", "colony, not producing"))),
        ("diplomacy", ((AQUITON, "war"), (TERRANS, "none"))),
        ("military", (("FF", "2"), ("CA", "1"), ("troops", "5"))),
    ],
)
def test_information_is_gathered_even_on_a_failure(topic, facts):
    scene = spying(players=3).war(AMBER).population(ROSE, "21/20", produces_from=5).troops(ROSE, DEN, regiment=5)
    scene.fleet(ROSE, DEN, "Home", SCOUT, SCOUT, GUARD).do(o.SpyInfo(KRELL, topic)).year(5)
    assert scene.last(events.SpyReported).facts == scene.race().intelligence[0].facts == facts


def test_stolen_charts_are_those_that_the_target_has():
    scene = spying().chart(ROSE, "21/20", "22/20").do(o.SpyNavigation(KRELL, DEN)).year(1)
    assert (set(scene.race().charts), list(scene.race().foreign)) == ({SOL, DEN, "21/20"}, [DEN])


@pytest.mark.parametrize(
    ("garrison", "die", "rises"), [(4, 4, True), (8, 4, False), (16, 2, True), (32, 2, False), (64, 1, True)]
)
def test_each_doubling_of_the_garrison_adds_one_to_the_roll_for_rebellion(garrison, die, rises):
    """QT-35. QT-52: the militia are the original owner's, and attack at once."""
    scene = Scene().war().occupied(ROSE, TEAL, FAR, regiment=garrison).do(o.SpyRebellion(KRELL, FAR)).year(die, 3, 3)
    assert scene.race(ROSE).populations[FAR].resistance == rises
    assert [it.own.militia for it in scene.heard(events.GroundBattle)] == [4] * rises


def test_industrial_sabotage():
    scene = spying().population(ROSE, "21/20", "dome").do(o.SpyInfo(KRELL, "population")).year(1)
    scene.do(o.SpyIndustry(KRELL, "Krell Prime", destroy=True)).year(1, 3)
    assert scene.race(ROSE).populations[DEN].produces_from == 6
    assert scene.do(o.SpyIndustry(KRELL, "New dome", destroy=True)).year(1).news(ROSE) == ["destroyed"]
    scene.do(o.SpyIndustry(KRELL, "New dome")).year(1)  # Impossible orders: the spy's target is gone.
    assert (scene.last(events.SpyReported).outcome, scene.accounts().spent) == ("failure", 400)


@pytest.mark.parametrize("telemetry", [True, False])
def test_stolen_codes_give_the_years_messages_and_battles(telemetry):
    """QT-35."""
    scene = duel([GUARD], [SCOUT], players=3, spy_telemetry=telemetry).relate("none", AMBER, ROSE)
    scene.do(o.Message(KRELL, "Yield.")).do(o.SpyComms(KRELL), seat=AMBER).year(1)
    assert [(str(it), it.intercepted) for it in scene.heard(events.MessageHeard, AMBER)] == [
        ('Terrans to Krell: "Yield."', True)
    ]
    assert [it.source for it in scene.battles(AMBER)] == [KRELL] * telemetry


def test_an_assassins_wound_lasts_through_the_next_year():
    """QT-35."""
    scene = spying().commander(ROSE, "Skarn", 3).commander(ROSE, "Isk", 1).do(o.SpyAssassinate(KRELL)).year(6)
    assert scene.race(ROSE).commanders["Skarn"].wounded_through == 2
    assert list(scene.do(o.SpyAssassinate(KRELL)).year(1).race(ROSE).commanders) == ["Isk"]


@pytest.mark.parametrize(("tech", "years"), [("ion", (7, 3)), ("all", (4, 4)), ("missile", (3, 3))])
def test_sabotage_lengthens_research(tech, years):
    """QT-23."""
    scene = (
        spying(o.SpySabotage(KRELL, tech)).do(o.Research("ion"), o.Research("fusion"), seat=ROSE).year(1, 2, 1, 2, 1, 4)
    )
    assert tuple(term.years for term in scene.game.world.dossiers[ROSE].research.values()) == years


def test_missions_are_all_rolled_against_the_same_position():
    """The dome that one spy destroys is still in the other's estimate."""
    scene = spying().population(ROSE, DEN, "dome").population(ROSE, "21/20", "dome")
    scene.do(o.SpyIndustry(KRELL, destroy=True), o.SpyInfo(KRELL, "population")).year(1, 1)
    assert (len(scene.race(ROSE).populations), len(scene.last(events.SpyReported).facts)) == (1, 2)


@pytest.mark.parametrize("answer", [(), (o.Refuse(KRELL),)], ids=("ignored", "refused"))
def test_a_democracy_pays_for_turning_down_an_offer_that_is_renewed(answer):
    """7.1."""
    scene = Scene().war().edit(government="democracy").do(o.Propose(TERRANS, "peace"), seat=ROSE).year()
    scene.do(*answer).do(o.Propose(TERRANS, "peace"), seat=ROSE).year()
    assert len(scene.heard(events.OfferRefused, ROSE)) == len(answer)
    assert scene.year().accounts().bills == {"refusing peace": 100}


def test_a_democracy_that_accepts_owes_nothing_when_the_other_side_cannot_sign():
    scene = Scene().war().edit(government="democracy").do(o.Propose(TERRANS, "peace"), seat=ROSE).year()
    scene.do(o.Propose(KRELL, "peace")).do(o.Revolution(), seat=ROSE).year()
    assert (scene.relation(), scene.year().accounts().bills) == ("war", {})


def test_no_new_transit_is_ordered_in_a_year_of_upheaval():
    scene = Scene().fleet(TEAL, SOL, "Diver", "FF armor gravitic").do(o.Revolution())
    assert scene.refused(o.Transit("Diver")) == "7.1"


@pytest.mark.parametrize(
    ("charge", "met", "outcome"),
    [
        ("comms", True, "success"),
        ("comms", False, "failure"),
        ("rebellion", True, "failure"),
        ("assassinate", True, "failure"),
    ],
)
def test_a_frame_fails_where_no_real_mission_could_have_backfired(charge, met, outcome):
    """The Krell occupy nothing and have no commander, and a race that they have not met cannot spy on them."""
    scene = Scene(3).relate("none").relate("none", other=AMBER)
    scene = scene.relate("none", AMBER) if met else scene
    scene.do(o.SpyFrame(KRELL, AQUITON, charge)).year(1)
    assert (scene.last(events.SpyReported).outcome, len(scene.heard(events.SpyDetected, ROSE))) == (
        outcome,
        outcome == "success",
    )


def test_a_far_fleet_that_takes_the_name_of_a_commandeered_one_does_not_obey():
    """QT-26."""
    scene = Scene().relate("alliance").set(ROSE, lend="yes").fleet(TEAL, SOL, "Own", SCOUT)
    scene.fleet(ROSE, SOL, "Near", LANCER).fleet(ROSE, DEN, "Far", LANCER)
    scene.do(o.Name("Near", "Old"), o.Name("Far", "Near"), seat=ROSE)
    assert scene.do(o.Commandeer(KRELL, "Krell 1"), o.Orbit("Krell 1")).year().heard(events.FleetLent) == []
