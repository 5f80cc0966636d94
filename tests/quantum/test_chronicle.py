"""Luck is scored against true expectations, and a replay reads rightly from every place."""

from math import sqrt

from msgspec.structs import replace

from starhall.games.quantum import events, orders
from starhall.games.quantum.chronicle import CHRONICLE
from starhall.games.quantum.rules import colonies, encounters, ground, research, surveys
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Colonists, Project
from starhall.screen.chronicle import luck_of
from tests.quantum.scenes import AMBER, FAR, GUARD, LANCER, MISS, ROSE, SOL, SPECTATOR, TEAL, Scene, duel, new_game
from tests.support.reader import Reader

MIXED = "CA armor laser missile lightgun ion"


def luck(heard, game):
    return luck_of(CHRONICLE.chances(heard, game))


def assert_fair(found, throws):
    assert found.throws >= throws
    assert abs(found.actual - found.expected) < 4 * sqrt(found.variance)


def test_shots_are_expected_rightly_with_missiles_shot_down_and_early_fire():
    scene = duel([MIXED] * 3, [MIXED, LANCER, GUARD], own_orders={"antimissile": "always"})
    game = scene.tech(ROSE, electronics=3).commander(TEAL, "Ace", 5, "S1").open().game
    for _ in range(150):
        encounters.check(Referee(game), FAR)

    for found in luck(game.events, game)["Shots on target"].values():
        assert_fair(found, 4000)


def test_research_settling_and_assaults_are_expected_rightly():
    game = Scene().war().troops(TEAL, "20/20", regiment=8).troops(ROSE, "20/20", regiment=8).open().game
    for _ in range(1000):
        own = (ref := Referee(game)).desks[TEAL]
        own.race.projects["laser"] = Project(1)
        research.begin(ref, own)
        (ark := own.new_fleet("Ark", FAR)).colonists = Colonists("dome", "Ark", SOL)
        colonies.land(ref, own, ark)
        ground.fight(ref, "20/20")

    found = luck(game.events, game)
    assert [list(seats) for seats in found.values()] == [[TEAL]] * 3
    for seats in found.values():
        assert_fair(seats[TEAL], 1000)


def test_only_the_first_survey_of_a_system_is_luck():
    ref = Referee(game := new_game(galaxy=80))
    for desk in ref.living():
        for square in ref.galaxy.squares:
            surveys.complete(ref, desk, square)
    ref.publish()

    found = luck(game.events, game)["Habitable worlds found"]
    assert list(found) == [TEAL]
    assert_fair(found[TEAL], 6000)


def test_bad_dice_show_as_bad_luck_and_nobody_hears_them():
    scene = duel([LANCER], [LANCER]).year(*MISS)
    thrown = [it for it in scene.log if isinstance(it, events.Thrown)]

    assert luck(scene.log, scene.game)["Shots on target"][TEAL].percentile < 0.001
    assert {it.audience for it in thrown} == {()}


def test_an_empire_is_measured_and_a_game_master_is_not():
    scene = Scene(3, game_master=True).population(TEAL, FAR).fleet(TEAL, SOL, "Home", GUARD, LANCER)

    assert list(CHRONICLE.measures(scene.view()).values()) == [2500, 2, 2, 1000, 5]
    assert CHRONICLE.measures(scene.view(AMBER)) == {}


class Onlooker(Reader):
    """A replay's page, which offers nothing."""

    def __init__(self, scene, seat, look):
        super().__init__(scene.game, seat, None, scene.log)
        self.look = look

    @property
    def view(self):
        return replace(self.look(self.game), decision_id=None, anytime_id=None, question=None, draft=None)


def test_with_the_fog_lifted_a_system_and_the_account_show_every_secret():
    scene = Scene().fleet(ROSE, "20/20", "Guard", GUARD, GUARD).troops(ROSE, "20/20", regiment=4).open()
    reader = Onlooker(scene, SPECTATOR, CHRONICLE.unveiled)
    assert "Game master" not in reader.text

    reader.click("Krell")
    assert "1 Division. Guard : no orders. CA CA · upkeep 50 2 Armor, 3 Ion Beam × 2" in reader.text
    reader.click("In words")
    assert "Guard : 2 ships at 20/20; no orders." in reader.text


def test_a_seats_replay_offers_no_orders_and_keeps_its_page_as_the_years_pass():
    scene = Scene().do(orders.Research("laser")).year()
    reader = Onlooker(scene, TEAL, lambda game: game.view(TEAL))
    reader.click("Science")
    scene.year()

    assert "2,000 RP in reserve" in reader.text
    assert "Toward level 1: 2 years paid" in reader.text
    assert not {"Begin", "Orders", "unless"} & set(reader.text.split())
