"""Starfaring races that the referee plays, dropouts, elimination and victory."""

import pytest

from starhall.engine import Commit, Reopen, Resign
from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.rules import nonplayers, victory
from starhall.games.quantum.rules.endings import TakeOver
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.rules.sequence import NoSheet
from starhall.games.quantum.state import FleetTask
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
    TEAL,
    Scene,
    new_game,
)

NPC, NEST = "nonplayer 1", "12/5"


def found(government=3, reaction=2, dome=6, levels=(1,) * 4, extras=(6,) * 5, scene=None, more=(), **options):
    """The dice of a race's making, in order, and then its reaction."""
    scene = (scene or Scene(**options)).system(NEST, "habitable", "starfaring").population(TEAL, "10/5", "dome")
    scene.fleet(TEAL, "10/5", "Cook", SCOUT).do(o.Move("Cook", NEST))
    return scene.year(*more, government, dome, *(3, 3, 3) * (dome <= 3), *levels, *extras, reaction)


def label(scene):
    return scene.race(NPC).name


def test_a_race_comes_to_life_with_5000_rp_of_forces():
    """QT-7, QT-29."""
    scene = found(levels=(6, 6, 6, 6), extras=(1, 1, 6, 6, 2, 6), scene=Scene().tech(fusion=3, lightgun=1))
    race = scene.race(NPC)
    assert (race.home, race.government, list(race.populations), scene.strength(NPC, NEST)) == (
        NEST,
        "autocracy",
        [NEST],
        8,
    )
    assert race.weapon not in ("lightgun", "heavygun")
    assert race.tech == {
        "armor": 1,
        "gft": 1,
        "fusion": 3,
        "electronics": 1,
        "lightgun": 1,
        race.weapon: 1,
        "abs": 1,
        "repair": 1,
    }
    costs = {
        hull: sum(it.design.cost for it in race.ships.values() if it.design.hull == hull)
        for hull in ("FF", "DD", "CA", "BC")
    }
    assert (sum(costs.values()) + 400, costs["FF"], sum(it.design.base for it in race.ships.values())) == (5000, 400, 1)
    assert max(costs.values()) <= 2500


def test_its_dome_lies_beyond_barren_systems_that_nobody_had_entered():
    """QT-29."""
    scene = found(dome=1)
    [(dome, population)] = list(scene.race(NPC).populations.items())[1:]
    distance = scene.view().desk.galaxy.distance(NEST, dome)
    assert (4 <= distance <= 6, len(scene.race(NPC).charts), population.terraforming) == (True, distance + 1, 1)
    scene = Scene()
    scene.game.world.entered.update(dict.fromkeys(("11/5", "13/5", "12/4", "12/6"), 0))
    assert list(found(dome=1, scene=scene).race(NPC).populations) == [NEST]


def test_beyond_the_limit_starfarers_are_primitives():
    """QT-7."""
    scene = found(max_nonplayers=0)
    assert (NPC in scene.game.world.races, scene.race().charts[NEST].natives) == (False, "primitive")


def test_in_campaign_ii_a_hive_is_rolled_again():
    """QT-6."""
    race = found(government=1, more=(5,), campaign="II").race(NPC)
    assert (race.species, race.government) == ("human", "democracy")


@pytest.mark.parametrize(
    ("government", "die", "offer", "relation"),
    [
        (3, 4, "nonaggression", "nonaggression"),
        (3, 4, "alliance", "trade"),
        (3, 1, "trade", "war"),
        (6, 4, "trade", "war"),
        (6, 6, "trade", "nonaggression"),
    ],
)
def test_its_reaction_is_its_offer(government, die, offer, relation):
    """QT-28. The first case is the rulebook's own."""
    scene = found(government, die, scene=Scene().set(contact=offer))
    assert scene.heard(events.RelationChanged)[0].relation == relation


def dealing(relation="nonaggression", government=3):
    """With its projects running, so that a year's first die is for politics."""
    scene = found(government, 6).years(2, *(6,) * 8)
    return scene.relate(relation, other=NPC)


@pytest.mark.parametrize(
    ("asked", "die", "after"), [("trade", 6, "trade"), ("alliance", 4, "trade"), ("alliance", 1, "nonaggression")]
)
def test_a_petition_rolls_again_but_never_for_worse(asked, die, after):
    """QT-28."""
    scene = dealing()
    assert scene.do(o.Petition(label(scene), asked)).refused(o.Petition(label(scene), asked)) == "QT-28"
    assert (scene.year(die).relation(label=label(scene)), scene.race(NPC).receipts) == (after, 100)


def test_a_petition_needs_a_technology_that_the_race_lacks():
    scene = dealing().tech(reflective=1)
    assert (
        scene.do(o.Petition(label(scene), "trade", "fusion", 1)).year(6).relation(label=label(scene)) == "nonaggression"
    )
    assert scene.do(o.Petition(label(scene), "trade", "reflective", 1)).year(6).relation(label=label(scene)) == "trade"


@pytest.mark.parametrize(("dice", "after"), [((6, 1), "war"), ((6, 6), "trade"), ((4, 1), "trade")])
def test_a_spy_who_is_named_can_only_make_things_worse(dice, after):
    """QT-28."""
    scene = dealing("trade")
    assert scene.do(o.SpyComms(label(scene))).year(*dice).relation(label=label(scene)) == after


@pytest.mark.parametrize(("die", "after"), [(3, "war"), (4, "none")])
def test_it_accepts_peace_on_four_or_more(die, after):
    """QT-30."""
    scene = dealing("war")
    assert scene.do(o.Propose(label(scene), "peace")).year(die).relation(label=label(scene)) == after


def test_it_returns_a_gift_of_technology():
    """QT-30."""
    scene = dealing().tech(tractor=1).tech(NPC, lightgun=3, electronics=5)
    assert scene.do(o.GiveTech(label(scene), "tractor", 1)).year().race().aid == {"lightgun": 3}


def test_it_explores_settles_and_researches_within_its_limits():
    """QT-30."""
    scene = Scene()
    for square in ("12/6", "13/5", "12/4", "11/5"):
        scene.system(square, "habitable")
    found(scene=scene)
    for _ in range(15):
        charted = len(scene.race(NPC).charts)
        race = scene.year().race(NPC)
        desk = Referee(scene.game).desks[NPC]
        at_home = sum(it.design.cost for it in desk.active() if desk.where(it) in race.populations)
        assert len(race.charts) - charted <= 3
        assert len(race.projects) <= 4
        assert 4 * at_home >= 3 * sum(it.design.cost for it in desk.active())
        assert not any(isinstance(it, o.covert.Spy) for it in nonplayers.sheet(desk))
    assert (len(race.charts) > 15, len(race.populations) > 2, sum(race.tech.values()) > 9) == (True, True, True)
    assert budget.production(desk) > 2500


@pytest.mark.parametrize(("government", "attacked", "comes"), [(3, False, False), (3, True, True), (6, False, True)])
def test_it_attacks_only_when_attacked_unless_it_is_xenophobic(government, attacked, comes):
    """QT-30: and only a population that it knows of."""
    scene = dealing("war" if government == 3 else "none", government).opinion(NPC, "Terrans", attacked_us=attacked)
    scene.race(NPC).foreign.clear()
    assert not any(isinstance(it, o.Form) for it in nonplayers.sheet(Referee(scene.game).desks[NPC]))
    scene.do(o.GiveChart(label(scene), ("10/5",)), o.Scuttle("S1")).years(2)
    assert ("blockaded" in scene.news() or "destroyed" in scene.news()) == comes
    assert ("10/5" in scene.race().populations) == (government != 6)


def test_it_invades_to_retake_its_own():
    """QT-30."""
    scene = dealing("war").edit(NPC, name=KRELL).chart(NPC, "11/5").population(NPC, "11/5").chart(TEAL, "11/5")
    scene.transport(TEAL, "11/5", "Spear", regiment=4).do(o.Land("Spear")).year()
    assert "11/5" in scene.race().populations
    assert "11/5" in scene.years(6).race(NPC).populations


# Dropouts.


def test_three_missed_sheets_drop_a_race_until_someone_takes_it_up():
    """QT-58: an isolationist explores no more."""
    scene = Scene().fleet(ROSE, DEN, "Scout", SCOUT).do(o.Explore("Scout"), seat=ROSE).year()
    for _ in range(3):
        assert scene.view(ROSE).resigned == ()
        scene.do(NoSheet(), seat=ROSE).year()
    assert (scene.view(ROSE).resigned, scene.view().resigned, scene.game.waiting) == ((ROSE,), (), (TEAL,))
    charted = len(scene.race(ROSE).charts)
    race = scene.years(4).race(ROSE)
    assert (len(race.charts), race.fleets["Scout"].at, bool(race.projects)) == (charted, DEN, True)
    assert scene.refused(TakeOver()) == "QT-58"
    scene.do(TakeOver(), seat=ROSE).year()
    assert (scene.game.waiting, scene.race(ROSE).dropped) == ((TEAL, ROSE), False)


def test_a_deliberate_hold_is_no_missed_sheet_even_after_one_was_recorded():
    scene = Scene().do(NoSheet(), Reopen(), Commit()).year()
    assert (scene.race().missed, scene.race().dropped) == (0, False)


def test_the_computer_may_play_a_resigned_seat():
    """QT-58."""
    scene = Scene(dropout="computer").do(Resign(), o.Research("laser"), seat=ROSE).year()
    assert (scene.game.waiting, list(scene.race(ROSE).projects)) == ((TEAL, ROSE), ["laser"])


@pytest.mark.parametrize("dropout", ["plague", "salvage"])
def test_a_plague_is_announced(dropout):
    """QT-58."""
    scene = (
        Scene(3, dropout=dropout).population(ROSE, FAR).fleet(ROSE, FAR, "Foe", GUARD).fleet(TEAL, SOL, "Cook", SCOUT)
    )
    scene.do(o.Abdicate(), seat=ROSE).year()
    assert (scene.last(events.Plague, SPECTATOR).race, scene.race(ROSE).out, scene.game.waiting) == (
        KRELL,
        True,
        (TEAL, AMBER),
    )
    race = scene.do(o.Move("Cook", FAR)).year().race()
    assert ([it.status for it in race.ships.values() if it.prize], race.foreign) == (
        ["mothballed"] * (dropout == "salvage"),
        {},
    )


# The end.


@pytest.mark.parametrize("colony_ship", [False, True])
def test_a_race_with_no_free_population_or_colony_ship_is_out(colony_ship):
    """QT-57, QT-55: the last player left wins."""
    scene = Scene().war().troops(TEAL, DEN, regiment=8).fleet(ROSE, "21/20", "Foe", LANCER).population(ROSE, "22/20")
    scene.troops(TEAL, "22/20", regiment=4)
    if colony_ship:
        scene.troops(TEAL, DEN).do(o.Colonize("dome", DEN, "20/21", name="Ark"), o.Hold("Ark"), seat=ROSE).year()
        scene.troops(TEAL, DEN, regiment=8)
    race = scene.year().race(ROSE)
    assert (race.out, len(race.ships), scene.race().populations[DEN].taken_from) == (
        not colony_ship,
        colony_ship,
        KRELL,
    )
    assert (scene.game.result and scene.game.result.winners) == (None if colony_ship else (TEAL,))


def test_the_last_year_is_secret_and_between_32_and_42():
    """QT-55."""
    years = {new_game(seed=seed).world.last_year for seed in range(30)}
    assert (min(years) >= 32, max(years) <= 42, len(years) > 4) == (True, True, True)
    assert new_game().view(None).possible_ends == (32, 42)


def final(**options):
    scene = Scene(3, end_year=1, **options).population(TEAL, FAR).population(ROSE, "21/20", "dome")
    return (
        scene.population(ROSE, "22/20", "dome")
        .tech(AMBER, laser=2, tractor=1)
        .edit(AMBER, kills=1)
        .commander(ROSE, "Isk", 1)
    )


def test_each_category_gives_a_point_for_each_player_below():
    """QT-55: commanders break a military tie."""
    scene = final().year()
    standings = scene.last(events.FinalStandings, SPECTATOR).standings
    assert [(it.economic, it.territory, it.military, it.scientific) for it in standings.values()] == [
        (2500, 2, 0, 5),
        (2100, 3, 0, 5),
        (2000, 1, 1, 8),
    ]
    assert (scene.game.result.scores, scene.game.result.winners) == ({TEAL: 3, ROSE: 4, AMBER: 4}, (ROSE,))
    assert final(victory="scientific").year().game.result.winners == (AMBER,)
    assert Scene(end_year=1).year().game.result.winners == (TEAL, ROSE)


def test_non_players_are_not_ranked():
    """QT-55."""
    assert list(found(end_year=1).last(events.FinalStandings).standings) == [TEAL, ROSE]


def test_what_territory_is():
    """QT-56: FAR has the only forces, 6/6 is nearest with a border, 9/9 is no nearer, and 8/5 is shared."""
    scene = Scene().relate("none").population(ROSE, "13/13").population(ROSE, "8/9", "dome").chart(TEAL, "6/6", "9/9")
    scene.fleet(TEAL, FAR, "Own", SCOUT).fleet(TEAL, "8/5", "Two", SCOUT).fleet(ROSE, "8/5", "Foe", SCOUT)
    scene.chart(ROSE, "8/7")

    def territory():
        ref = Referee(scene.game)
        return victory.territory(ref, ref.desks[TEAL])

    assert territory() == 2
    scene.do(o.Propose(KRELL, "border")).do(o.Propose("Terrans", "border"), seat=ROSE).year()
    assert territory() == 3


def test_a_race_that_ends_the_game_as_an_isolationist_ranks_below_the_players():
    """QT-55, QT-58: it is a non-player, however rich."""
    scene = Scene(end_year=2).population(ROSE, "21/20").do(Resign(), seat=ROSE).years(2)
    assert (scene.game.result.winners, scene.game.result.scores) == ((TEAL,), {TEAL: 4, ROSE: 0})


def test_an_isolationist_drops_the_offensives_that_its_player_left_running():
    """Section 11."""
    scene = Scene(3).war().relate("none", AMBER).set(ROSE, warfare="unrestrained").population(ROSE, "9/5")
    scene.population(TEAL, FAR).occupied(ROSE, TEAL, "9/6", regiment=12).transport(ROSE, FAR, "Spear", regiment=8)
    scene.fleet(ROSE, "9/5", "Hawk", LANCER, engage="seek").chart(ROSE, "9/5")
    scene.do(o.Ground("9/6", "eradicate"), seat=ROSE).year()
    scene.arrange(lambda ref: setattr(ref.world.races[ROSE].fleets["Spear"], "tasks", (FleetTask("land"),)))
    scene.fleet(AMBER, "9/5", "Guest", LANCER).do(Resign(), seat=ROSE).year()
    assert (scene.strength(ROSE, FAR), scene.relation(AMBER), "9/6" in scene.race(ROSE).populations) == (
        0,
        "none",
        True,
    )
