"""The Secrets table, row by row: twin worlds for each secret, and a spectator for what is public."""

import pytest
from msgspec.structs import replace

from starhall import to_json
from starhall.engine import Commit, Resign
from starhall.engine.dice import Dice
from starhall.games.quantum import RULES, events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.rules import starfarers
from starhall.games.quantum.rules.sequence import NoSheet
from starhall.games.quantum.state import Project, Term
from tests.quantum.mail import Mailbag
from tests.quantum.scenes import (
    AMBER,
    AQUITON,
    BOMBER,
    DEN,
    FAR,
    GUARD,
    HULK,
    KRELL,
    LANCER,
    MISS,
    ROSE,
    SCOUT,
    SOL,
    SPECTATOR,
    SURE,
    TEAL,
    TERRANS,
    Scene,
    duel,
    observed,
)
from tests.support.twins import Twins

SMALL = {"galaxy": 20, "home_gap": 4}


class Observer:
    def __init__(self, received):
        self.received, self.latest = received, {}

    def __call__(self, game):
        for viewer, received in self.received.items():
            now = repr(sorted(observed(game.view(viewer)).cells.items())).encode()
            if now != self.latest.get(viewer):
                received.append(now)
                self.latest[viewer] = now


class Pair(Twins):
    """Three races. Each forecast, receipt, report and observation counts among what a race receives."""

    def __init__(self, arrange, one, other):
        scenes = [Scene(3, **SMALL) for _ in range(2)]
        for scene, secret in zip(scenes, (one, other), strict=True):
            arrange(scene, secret)
            scene.open().game.events = []
        super().__init__(*scenes)
        for scene, transcripts in zip(self, self.transcripts, strict=True):
            for watcher in (Mailbag(transcripts.received), Observer(transcripts.received)):
                scene.watchers.append(watcher)
                watcher(scene.game)

    def year(self, *dice):
        for scene, transcripts in zip(self, self.transcripts, strict=True):
            for seat in scene.game.waiting:
                expected = forecast(scene.view(seat))
                transcripts.received[seat].append(repr((expected.desk.news, expected.arrivals)).encode())
            scene.year(*dice)
        return self

    def do(self, *lines, seat=TEAL):
        for scene in self:
            scene.do(*lines, seat=seat)
        return self

    def each(self, one, other, seat=ROSE):
        for scene, lines in zip(self, (one, other), strict=True):
            scene.do(*lines, seat=seat)
        return self


def same(arrange):
    return Pair(lambda scene, _: arrange(scene), None, None)


def hidden(scene, **changes):
    scene.game.world = replace(scene.game.world, **changes)


def test_a_spectator_sees_the_options_the_charts_the_players_and_the_possible_ends():
    view = Scene(3, **SMALL).view(SPECTATOR)
    shown = to_json(view)
    assert (shown["options"]["galaxy"], len(shown["seats"]), shown["possible_ends"]) == (20, 3, [32, 42])
    assert (view.components, shown["race"], shown["world"]) == (RULES.components, None, None)


def test_nobody_knows_the_seed_or_the_last_year():
    def arrange(scene, secret):
        scene.game.state.dice = Dice.from_seed(secret)
        hidden(scene, last_year=32 + secret)

    Pair(arrange, 1, 2).year().assert_known_to()


def test_nobody_knows_the_standings_until_the_end_opens_everything():
    def arrange(scene, kills):
        hidden(scene.edit(ROSE, kills=kills), last_year=2)

    twins = Pair(arrange, 0, 5).year()
    twins.assert_known_to(ROSE)
    twins.year().assert_known_to_all()


def test_nobody_else_knows_who_has_sent_a_sheet():
    twins = same(lambda scene: scene).each([Commit()], [])
    twins.assert_known_to(ROSE)
    twins = same(lambda scene: scene.war()).each([Commit()], [NoSheet()])
    twins.year().assert_known_to(ROSE)


def test_nobody_else_knows_that_a_race_is_dropped():
    same(lambda scene: scene.relate("trade").at_year(5)).each([], [Resign()]).year().year().assert_known_to(ROSE)


def test_a_non_player_is_met_just_as_a_player_is():
    def arrange(scene, player):
        scene.fleet(TEAL, SOL, "Cook", SCOUT).system(FAR, "habitable")

        def change(ref):
            race = ref.desks[ROSE].race
            if not player:
                starfarers._awaken(ref, FAR, "nonplayer 1")
                desk, race = ref.desks["nonplayer 1"], ref.desks["nonplayer 1"].race
                race.name, race.description, race.government = KRELL, "The Krell.", "autocracy"
                race.tech = {"armor": 1, "fusion": 1, "electronics": 1, "gft": 1, race.weapon: 1}
                for ship in list(race.ships.values()):
                    desk.lose(ship, "arranged")
                race.populations = {FAR: race.populations[FAR]}
                idle = replace(ref.world.rulings, sheets={race.id: "[]"})
                ref.world = replace(ref.world, rulings=idle)
            else:
                race.populations[FAR] = replace(race.populations[DEN])

        scene.arrange(change)

    twins = Pair(arrange, True, False).do(o.Move("Cook", FAR)).year(2)
    assert [scene.relation() for scene in twins] == ["nonaggression"] * 2
    twins.assert_known_to(ROSE)


def researching(scene, years):
    scene.relate("none").edit(ROSE, projects={"ion": Project(2, 0, False)})
    scene.game.world.dossiers[ROSE].research["ion"] = Term(years)


def test_nobody_knows_how_long_research_takes_until_the_notice():
    twins = Pair(researching, 2, 3).year()
    twins.assert_known_to()
    twins.year().assert_known_to(ROSE)


def test_nobody_knows_the_years_that_sabotage_adds():
    twins = Pair(researching, 5, 5).do(o.SpySabotage(KRELL, "ion"))
    for scene, die in zip(twins, (1, 6), strict=True):
        scene.year(1, die)
    twins.assert_known_to()


def test_terraforming_time_is_told_once_the_dome_produces():
    def arrange(scene, years):
        scene.population(TEAL, FAR, "dome", "terraformable", produces_from=3, terraforming=1)
        scene.game.world.dossiers[TEAL].terraforming[FAR] = years

    twins = Pair(arrange, 9, 12).year()
    twins.assert_known_to()
    twins.year().assert_known_to(TEAL)


def test_production_dates_do_not_show_from_orbit():
    def arrange(scene, year):
        scene.relate("none").population(ROSE, FAR, produces_from=year).fleet(TEAL, FAR, "Cook", SCOUT, orbit=True)

    Pair(arrange, 0, 7).year().assert_known_to(ROSE)


def test_planets_and_natives_are_known_by_survey_and_a_blind_dome_learns_little():
    def arrange(scene, chart):
        scene.system(FAR, *chart).fleet(TEAL, SOL, "Cook", SCOUT).set(natives="ignore")

    twins = Pair(arrange, ("habitable", "none"), ("twins", "primitive")).do(o.Colonize("dome", SOL, FAR)).year()
    twins.assert_known_to()
    twins.do(o.Explore("Cook", FAR)).year().assert_known_to(TEAL)


def test_a_black_hole_is_known_only_to_those_who_fall_in():
    def arrange(scene, planets):
        scene.relate("alliance").system(FAR, planets).fleet(TEAL, SOL, "Cook", SCOUT)

    twins = Pair(arrange, "barren", "black hole").do(o.Explore("Cook", FAR))
    twins.assert_known_to()
    twins.year().assert_known_to(TEAL)


def test_links_are_each_races_own():
    def arrange(scene, far):
        scene.system(FAR, "black hole").system(far, "black hole").relate("none")
        scene.fleet(TEAL, FAR, "Deep", "FF armor gravitic").chart(ROSE, FAR)

    Pair(arrange, "12/12", "14/14").do(o.Transit("Deep")).year().assert_known_to(TEAL)


def test_where_colonies_are_is_not_in_an_estimate_but_is_in_a_stolen_chart():
    twins = Pair(lambda scene, at: scene.relate("trade").population(ROSE, at), "19/20", "20/19")
    twins.do(o.SpyInfo(KRELL, "population")).year(1).assert_known_to(ROSE)
    twins.do(o.SpyNavigation(KRELL, DEN)).year(1).assert_known_to(TEAL, ROSE)


def test_a_trade_partner_knows_the_port():
    twins = same(lambda scene: scene.relate("trade").relate("alliance", AMBER).population(ROSE, "19/20"))
    twins.each([], [o.Port(TERRANS, "19/20")]).year().assert_known_to(TEAL, ROSE)


def test_a_silent_population_does_not_show_to_a_passing_ship():
    def arrange(scene, there):
        scene.fleet(TEAL, SOL, "Cook", SCOUT).system(FAR).chart(TEAL, FAR).set(ROSE, hail="no")
        scene.population(ROSE, FAR if there else "19/20", "dome")

    Pair(arrange, True, False).do(o.Move("Cook", FAR), o.Move("Cook", SOL)).year().assert_known_to(ROSE)


def neighbours(scene, *designs, name="Foe"):
    scene.relate("none").population(ROSE, "9/5").fleet(TEAL, FAR, "Own", SCOUT)
    scene.fleet(ROSE, DEN, "Rest", *[SCOUT] * len(name)).fleet(ROSE, FAR, name, *designs)


def test_of_foreign_ships_only_the_number_shows_and_only_to_those_present():
    twins = Pair(lambda scene, it: neighbours(scene, it[0], name=it[1]), (SCOUT, "Foe"), (HULK, "Dreadnought"))
    twins.year().assert_known_to(ROSE)
    Pair(lambda scene, count: neighbours(scene, *[SCOUT] * count), 1, 2).year().assert_known_to(TEAL, ROSE)


@pytest.mark.parametrize(("charted", "know"), [(False, [ROSE]), (True, [TEAL, ROSE])])
def test_a_heading_shows_only_in_a_surveyed_system(charted, know):
    def arrange(scene, origin):
        scene.relate("none").population(ROSE, "9/5").fleet(TEAL, FAR, "Own", SCOUT, charted=charted)
        scene.fleet(ROSE, origin, "Foe", SCOUT)

    Pair(arrange, "9/5", "8/6").do(o.Move("Foe", FAR), seat=ROSE).year().assert_known_to(*know)


def fighting(scene, design, range="short", **tech):
    scene.war().population(ROSE, "9/5").tech(fusion=2).tech(ROSE, **tech)
    scene.fleet(TEAL, FAR, "Own", HULK, range=range, demand="no").fleet(ROSE, FAR, "Foe", design)


def test_a_battle_never_shows_armor_or_weapon_levels():
    twins = Pair(lambda scene, it: fighting(scene, it[0], ion=it[1]), ("CA armor ion", 1), ("CA armor armor ion", 5))
    twins.year(*MISS).assert_known_to(ROSE)


def test_a_battle_never_shows_the_dice():
    twins = same(lambda scene: fighting(scene, GUARD))
    for scene, die in zip(twins, (5, 6), strict=True):
        scene.year(*(die,) * 4000)
    twins.assert_known_to()


@pytest.mark.parametrize(("range", "know"), [("short", [ROSE]), ("pointblank", [TEAL, ROSE])])
def test_the_level_of_electronics_shows_only_at_point_blank(range, know):
    Pair(lambda scene, level: fighting(scene, GUARD, range, electronics=level), 1, 4).year(*MISS).assert_known_to(*know)


def test_hull_and_drive_do_not_show_before_medium_range():
    def arrange(scene, design):
        scene.war().population(ROSE, "9/5").tech(fusion=2).fleet(ROSE, FAR, "Foe", design)
        scene.fleet(TEAL, FAR, "Own", "CA armor missile missile")

    Pair(arrange, "CA ion", "BB ion").year(*(2,) * 20).assert_known_to(ROSE)


@pytest.mark.parametrize(("relation", "know"), [("alliance", [TEAL, ROSE]), ("trade", [ROSE])])
def test_an_ally_knows_the_ships_beside_it_their_commanders_and_the_wars(relation, know):
    def arrange(scene, secret):
        neighbours(scene, secret[0])
        scene.relate(relation).commander(ROSE, "Skarn", secret[1], "S4")

    Pair(arrange, (LANCER, 1), (GUARD, 1)).year().assert_known_to(*know)
    Pair(arrange, (LANCER, 1), (LANCER, 3)).year().assert_known_to(*know)
    twins = Pair(lambda scene, it: scene.relate(relation).relate(it, AMBER), "none", "war")
    twins.year().assert_known_to(*know, AMBER)


def test_ships_in_orbit_see_only_whether_there_are_troops():
    def arrange(scene, regiments):
        scene.war().population(ROSE, FAR).troops(ROSE, FAR, regiment=regiments).fleet(
            TEAL, FAR, "Own", BOMBER, orbit=True
        )

    Pair(arrange, 1, 9).year().assert_known_to(ROSE)
    Pair(arrange, 0, 9).year().assert_known_to(TEAL, ROSE)


def test_an_opponent_on_the_ground_learns_the_strength():
    def arrange(scene, regiments):
        scene.war().population(ROSE, FAR).troops(ROSE, FAR, regiment=regiments).troops(TEAL, FAR, regiment=8)

    twins = Pair(arrange, 8, 9)
    twins.assert_known_to(ROSE)
    twins.year(3, 3, 3).assert_known_to(TEAL, ROSE)


def test_an_enemy_notices_early_shots_and_not_who_commands():
    def arrange(scene, commander):
        fighting(scene, GUARD)
        scene.commander(ROSE, *commander, "S1").edit(government="hive")

    Pair(arrange, ("Skarn", 5), ("Isk", 5)).year(*MISS).assert_known_to(ROSE)
    Pair(arrange, ("Skarn", 5), ("Skarn", 3)).year(*MISS).assert_known_to(TEAL, ROSE)


SECRETS = {
    "RP": lambda scene: scene.edit(ROSE, reserve=900),
    "technology": lambda scene: scene.tech(ROSE, laser=4),
    "government": lambda scene: scene.edit(ROSE, government="hive"),
    "settings": lambda scene: scene.set(ROSE, warfare="unrestrained", contact="war"),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_even_an_ally_knows_nothing_of_a_races_own_affairs(secret):
    twins = Pair(lambda scene, changed: (SECRETS[secret](scene) if changed else scene).relate("alliance"), False, True)
    twins.year().assert_known_to(ROSE)


def test_orders_and_designs_are_the_owners():
    twins = same(lambda scene: scene.relate("alliance"))
    twins.each([], [o.DrawUp.of("Eye", "FF", {"armor": 1}), o.Build("Eye", DEN)]).year().assert_known_to(ROSE)


def test_a_description_is_known_to_those_who_have_met_the_race():
    def arrange(scene, text):
        scene.edit(ROSE, description=text).population(ROSE, FAR).fleet(TEAL, SOL, "Cook", SCOUT)

    twins = Pair(arrange, "Tall.", "Short.").year()
    twins.assert_known_to(ROSE)
    twins.do(o.Move("Cook", FAR)).year().assert_known_to(TEAL, ROSE)


def test_treaties_are_known_to_the_parties_and_to_spies():
    twins = Pair(lambda scene, it: scene.relate("alliance").relate(it, AMBER), "none", "trade").year()
    twins.assert_known_to(ROSE, AMBER)
    twins.do(o.SpyInfo(KRELL, "diplomacy")).year(1).assert_known_to(TEAL, ROSE, AMBER)


def test_messages_reach_the_recipient_and_code_thieves_and_broadcasts_reach_all():
    def messages():
        twins = same(lambda scene: scene.relate("alliance").relate("none", AMBER))
        return twins.each([o.Message(AQUITON, "Yes.")], [o.Message(AQUITON, "No.")])

    messages().year().assert_known_to(ROSE, AMBER)
    messages().do(o.SpyComms(KRELL)).year(1).assert_known_to(TEAL, ROSE, AMBER)
    same(lambda scene: scene).each([o.Broadcast("Yes.")], [o.Broadcast("No.")]).year().assert_known_to_all()


def triangle(scene):
    scene.relate("none").relate("none", AMBER).relate("none", TEAL, AMBER).commander(ROSE, "Skarn", 1)


@pytest.mark.parametrize(("dice", "know"), [((1, 4), [ROSE]), ((1, 5), [TEAL])])
def test_a_spy_cannot_tell_that_the_target_was_informed_nor_the_target_success_from_failure(dice, know):
    twins = same(triangle).do(o.SpyComms(KRELL))
    for scene, die in zip(twins, dice, strict=True):
        scene.year(die)
    twins.assert_known_to(*know)


def test_an_informed_target_does_not_learn_the_source():
    twins = same(triangle).each([o.SpyComms(KRELL)], [], TEAL).each([], [o.SpyComms(KRELL)], AMBER)
    twins.year(4).assert_known_to(TEAL, AMBER)


@pytest.mark.parametrize("mission", [o.SpyComms(KRELL), o.SpyAssassinate(KRELL), o.SpyNavigation(KRELL, DEN)], ids=str)
def test_a_frame_cannot_be_told_from_a_real_backfire(mission):
    twins = same(triangle).each([mission], [], TEAL).each([], [o.SpyFrame(KRELL, TERRANS, mission.mission)], AMBER)
    for scene, die in zip(twins, (6, 1), strict=True):
        assert scene.year(die).last(events.SpyDetected, ROSE).source == TERRANS
    twins.assert_known_to(TEAL, AMBER)


def test_a_frame_and_a_real_backfire_of_one_kind_are_told_as_one():
    """A race tries each mission once a year, so two would prove a frame."""
    twins = same(triangle).do(o.SpyComms(KRELL)).each([], [o.SpyFrame(KRELL, TERRANS, "comms")], AMBER)
    for scene, dice in zip(twins, ((6,), (1, 6)), strict=True):
        scene.year(*dice)
    twins.assert_known_to(AMBER)


@pytest.mark.parametrize("relation", ["alliance", "none"])
def test_neither_a_battle_nor_its_telemetry_shows_how_many_ships_a_race_has_built(relation):
    """The Aquitons read the Krell's reports, as allies or as thieves."""

    def arrange(scene, built):
        scene.war().relate(relation, AMBER).population(ROSE, "9/5").tech(fusion=2).edit(serial=4)
        scene.edit(ROSE, serial=built).fleet(TEAL, FAR, "Own", GUARD, GUARD, demand="no").fleet(ROSE, FAR, "Foe", GUARD)

    twins = Pair(arrange, 0, 40).do(*[o.SpyComms(KRELL)] * (relation == "none"), seat=AMBER).year(*SURE)
    assert [it.source for it in twins.scenes[0].battles(AMBER)] == [KRELL]
    twins.assert_known_to(ROSE)


def test_telemetry_shows_no_more_of_an_allys_ships_than_a_joint_battle_does():
    scene = duel([GUARD], [GUARD], players=3).relate("alliance", other=AMBER).year(*SURE)
    [battle] = scene.battles(AMBER)
    assert [(it.hull, it.drive, it.electronics) for it in battle.own] == [("CA", None, None)]
    assert {deed.damage for round in battle.rounds for deed in round.deeds} == {None}


def test_a_demand_for_surrender_does_not_point_out_the_flagship():
    def arrange(scene, flagship):
        scene.war().population(ROSE, "9/5").tech(ROSE, fusion=2).fleet(TEAL, FAR, "Own", LANCER)
        scene.fleet(ROSE, FAR, "Foe", GUARD, GUARD).commander(ROSE, "Isk", 0, flagship)

    twins = Pair(arrange, "S1", "S2").year(*MISS)
    assert twins.scenes[0].deeds("demands")
    twins.assert_known_to(ROSE)


def test_a_transport_learns_nothing_of_the_natives_of_an_unsurveyed_system():
    def arrange(scene, natives):
        scene.system(FAR, "habitable", natives).troops(TEAL, SOL, regiment=4)

    twins = Pair(arrange, "none", "primitive").do(o.Lift(SOL, "Spear", 1), o.Move("Spear", FAR), o.Land("Spear"))
    twins.year().assert_known_to()
    assert twins.scenes[0].hindrances() == [("waits", "The system is not surveyed.")]


def test_colonists_do_not_find_out_an_allys_colony_nearby():
    def arrange(scene, site):
        scene.relate("alliance").system("9/5", "habitable").chart(TEAL, FAR, "9/5").tech(fusion=3).population(
            ROSE, site
        )

    twins = Pair(arrange, "10/5", "15/5").do(o.Colonize("colony", SOL, "9/5")).year()
    twins.assert_known_to(ROSE)


def test_an_estimate_says_only_of_colonies_that_they_do_not_produce():
    """2.7.2."""
    twins = Pair(lambda scene, year: scene.relate("none").population(ROSE, FAR, "dome", produces_from=year), 0, 5)
    twins.do(o.SpyInfo(KRELL, "population")).year(1).assert_known_to(ROSE)


def test_news_of_several_races_on_one_day_comes_by_name_and_not_by_seat():
    """Non-players come after all the seats."""
    scene = Scene(3).fleet(ROSE, SOL, "Foe", SCOUT).fleet(AMBER, SOL, "Guest", SCOUT).year()
    assert [it.race for it in scene.heard(events.Met)] == [AQUITON, KRELL]
    scene.do(o.War(TERRANS), seat=ROSE).do(o.War(TERRANS), seat=AMBER).year()
    assert [it.race for it in scene.heard(events.RelationChanged)] == [AQUITON, KRELL]


@pytest.mark.parametrize("faster", [TEAL, ROSE])
def test_the_faster_side_is_told_of_first_in_each_step_of_a_round(faster):
    scene = duel(["DD armor ion abs"], ["DD armor ion abs"], faster).year(*MISS)
    for what in ("shield up", "fires"):
        assert [deed.unit for _, deed in scene.deeds(what, seat=faster)][:2] == ["S1", "A"]
