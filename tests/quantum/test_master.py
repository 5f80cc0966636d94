"""The human game master: a seat that plays no race, sees everything, and whose every edit is logged."""

import pytest
from msgspec.structs import replace

from starhall import BadSetup
from starhall.engine import Commit, Resign, Undo
from starhall.games.quantum import events
from starhall.games.quantum import orders as o
from starhall.games.quantum.rules import master as gm
from starhall.games.quantum.rules.sequence import NoSheet
from tests.quantum.scenes import (
    AMBER,
    FAR,
    GUARD,
    KRELL,
    LANCER,
    MISS,
    ROSE,
    SCOUT,
    SOL,
    SPECTATOR,
    TEAL,
    TERRANS,
    Scene,
    duel,
    new_game,
)

MASTER, NPC = AMBER, "nonplayer 1"


def table(**options):
    return Scene(3, game_master=True, **options)


def rule(scene, *powers):
    return scene.do(*powers, gm.Proceed(), seat=MASTER)


def test_the_master_has_a_seat_and_no_race_and_is_asked_before_each_year():
    scene = table()
    assert (scene.open().game.waiting, scene.view(MASTER).race, list(scene.view(MASTER).world.races)) == (
        (MASTER,),
        None,
        [TEAL, ROSE],
    )
    assert (scene.view().world, scene.refused(gm.SetReserve(TEAL, 9))) == (None, "turn")
    assert rule(scene).refused(Commit(), MASTER) == scene.refused(gm.SetReserve(TEAL, 9), MASTER) == "turn"
    assert (scene.year().game.waiting, {it.reader for it in scene.heard(events.Accounts, MASTER)}) == (
        (MASTER,),
        {TEAL, ROSE},
    )
    with pytest.raises(BadSetup, match="3, 4, 5, 6, 7, 8 players"):
        new_game(2, game_master=True)


def test_resources_technology_units_populations_and_treaties_can_be_edited():
    """QT-54: which is how a variant government is run."""
    scene = table().fleet(TEAL, SOL, "Home", LANCER, LANCER)
    scene.edit(designs={"Lancer": scene.race().ships["S1"].design})
    rule(
        scene,
        *(gm.SetReserve(TERRANS, 700), gm.SetTech(TEAL, "laser", 4), gm.SetGovernment(TEAL, "hive")),
        *(gm.AddShip(TEAL, "Lancer", SOL), gm.RemoveShip(TEAL, "S1"), gm.SetArmor(TEAL, "S2", 3)),
        *(
            gm.PlaceFleet(TEAL, "Home", FAR),
            gm.SetPopulation(TEAL, FAR, "colony"),
            gm.SetTroops(TEAL, FAR, {"commando": 2}),
        ),
        gm.SetRelation(TEAL, ROSE, "alliance", trade=True),
    )
    race = scene.view().race
    assert (race.tech["laser"], race.government, list(race.ships), race.ships["S2"].armor) == (
        4,
        "hive",
        ["S2", "S3"],
        3,
    )
    assert (race.fleets["Home"].at, scene.strength(TEAL, FAR), scene.relation(ROSE, TERRANS)) == (FAR, 2, "alliance")
    accounts = scene.year().accounts()
    assert (accounts.reserve, accounts.income, accounts.trade) == (700, 2500, 250)
    assert rule(scene, gm.SetPopulation(ROSE, FAR, "none")).year().accounts().income == 2000


def test_every_use_is_logged_and_shown_only_at_the_end():
    """QT-55: the master may set the last year."""
    scene = table().do(gm.SetTech(ROSE, "laser", 9), Undo(), gm.SetReserve(ROSE, 700), gm.SetLastYear(1), seat=MASTER)
    assert (len(scene.heard(events.Intervened, MASTER)), scene.heard(events.Dated)) == (3, [])
    log = rule(scene).year().last(events.FinalStandings, SPECTATOR).interventions
    assert [it.summary for it in log] == ["Krell: reserve set from 0 to 700 RP.", "Last year set to 1."]
    assert (scene.view().world.rulings.log, scene.game.result.scores[MASTER]) == (log, 0)


def test_the_master_may_end_the_game_and_name_the_winner():
    """QT-55."""
    scene = table().population(TEAL, FAR).do(gm.EndGame((ROSE,)), seat=MASTER)
    assert (scene.game.result.winners, scene.last(events.FinalStandings).interventions[0].power) == (
        (ROSE,),
        "end_game",
    )


def test_surveys_commanders_and_deadlines():
    """QT-40, QT-45."""
    scene = rule(
        table().system(FAR, "twins"), gm.GrantChart(TEAL, FAR), gm.SetCommander(TEAL, "Okafor", 4), gm.SetDeadline(48)
    )
    assert (scene.race().charts[FAR].planets, scene.race().commanders["Okafor"].level) == ("twins", 4)
    assert scene.view().decision.terms.seconds == 48 * 3600


def test_a_demand_for_surrender_may_be_vetoed_for_a_year():
    """QT-32."""
    scene = duel([GUARD], ["DD armor particle"], TEAL, {"demand": "yes"}, players=3, game_master=True)
    assert rule(scene, gm.VetoDemands(TEAL, ROSE)).year(*MISS).deeds("demands") == []
    assert rule(scene).year(*MISS).deeds("demands")


@pytest.mark.parametrize(("lend", "urgent", "ends_at"), [("no", False, "8/5"), ("yes", True, FAR)])
def test_the_master_rules_on_what_is_urgent(lend, urgent, ends_at):
    """QT-26."""
    scene = (
        table()
        .relate("alliance")
        .population(ROSE, "9/5")
        .fleet(TEAL, FAR, "Own", SCOUT)
        .fleet(ROSE, FAR, "Aid", LANCER, lend=lend)
    )
    rule(scene, gm.RuleUrgency(ROSE, "Aid", urgent)).do(o.Commandeer(KRELL, "Krell 1"), o.Move("Krell 1", "8/5")).year()
    assert scene.race(ROSE).fleets["Aid"].at == ends_at


def with_nonplayer():
    scene = table().system("12/5", "habitable", "starfaring").open()
    scene.game.state.dice = replace(scene.game.state.dice, script=(3, 1))
    return scene.do(gm.GrantChart(TEAL, "12/5"), gm.SetRelation(TEAL, NPC, "none"), seat=MASTER)


def test_the_master_may_write_a_non_players_sheet_but_not_a_players():
    """QT-30."""
    scene = with_nonplayer()
    assert scene.refused(gm.WriteSheet(ROSE, ()), MASTER) == "Game master"
    rule(scene, gm.WriteSheet(NPC, (o.Message(TERRANS, "Who goes there?"),))).year()
    assert (scene.last(events.MessageHeard).text, scene.race(NPC).projects) == ("Who goes there?", {})
    assert rule(scene).year().race(NPC).projects


def test_the_master_may_swap_a_non_players_homeworld_and_dome():
    """QT-29."""
    scene = with_nonplayer()
    _, dome = scene.race(NPC).populations
    race = rule(scene, gm.SwapHomeworld(NPC)).year().race(NPC)
    assert (race.home, race.populations[dome].type, race.populations["12/5"].terraforming) == (dome, "homeworld", 2)
    assert (scene.strength(NPC, dome), scene.game.world.systems["12/5"].planets) == (8, "terraformable")


def test_the_master_replaces_a_player_and_is_passed_over_after_resigning():
    """QT-58."""
    scene = rule(table()).do(Resign(), seat=ROSE).year()
    assert rule(scene, gm.Reinstate(ROSE)).game.waiting == (TEAL, ROSE)
    assert scene.do(Resign(), seat=MASTER).year().view().decision.default == NoSheet()
