"""An imagined galaxy and its other races are plausible, and as the viewer has seen them."""

from statistics import mean

import starhall
from starhall.games.quantum import phrases
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.state import Project, Term
from tests.quantum.scenes import AMBER, DEN, FAR, GUARD, KRELL, ROSE, SCOUT, SOL, TEAL, Scene, new_game
from tests.support.imagined import checked, disguised, many, play


def called(game, label):
    [id] = [id for id, known in game.world.dossiers[TEAL].labels.items() if known == label]
    return game.world.races[id]


def test_twin_worlds_give_the_same_game():
    one, other = Scene().open().game, Scene().tech(ROSE, fusion=4).fleet(ROSE, DEN, "Wall", GUARD).open().game
    assert disguised(one, TEAL) == disguised(other, TEAL)
    assert disguised(one, ROSE) != disguised(other, ROSE)


def test_a_new_galaxy_is_drawn_as_the_set_up_draws_one():
    """QT-1, QT-2 and QT-55."""
    game = new_game(4)
    galaxy, worlds = galaxy_of(game.options), many(game.view(TEAL), 20)
    for world in worlds:
        homes = [race.home for race in world.races.values()]
        assert min(galaxy.distance(a, b) for a in homes for b in homes if a != b) > game.options.home_gap
        assert sum(chart.black_hole for chart in world.systems.values()) == 20
        assert [race.reserve for race in world.races.values()] == [8000] * 4
        assert len({race.weapon for race in world.races.values()}) == 4
    assert 0.85 < mean(len(world.systems) for world in worlds) / len(game.world.systems) < 1.15
    assert len({world.last_year for world in worlds}) > 3
    assert {world.last_year for world in worlds} <= set(range(32, 43))


def test_rivals_are_about_as_large_as_real_ones():
    def sizes(world):
        rivals = [world.races[seat] for seat in game.seats if seat != TEAL]
        return (
            sum(len(race.populations) for race in rivals),
            sum(len(race.charts) for race in rivals),
            sum(ship.design.cost for race in rivals for ship in race.ships.values()),
        )

    game, bot = new_game(3, seed=2), starhall.bot("normal", 1)
    while game.world.year < 10:
        play(game, bot, most=1)
    guesses = zip(*map(sizes, many(game.view(TEAL), 10)), strict=True)
    for true, guessed in zip(sizes(game.world), guesses, strict=True):
        assert true / 2 < mean(guessed) < true * 2
    assert play(checked(game.view(TEAL), 1), None, most=3).world.year == 11


def test_a_race_that_has_been_met_may_be_a_player_or_not_and_keeps_its_treaty():
    name = phrases.RACES[0]
    view = Scene(3).at_year(5).edit(ROSE, name=name).relate("trade").view()
    games = [checked(view, seed) for seed in range(20)]
    assert {called(game, name).id for game in games} == {ROSE, AMBER, "nonplayer 1"}
    for game in games:
        assert called(game, name).home == DEN
        contact = play(game, None, most=3).view(TEAL).race.contacts[name]
        assert (game.world.year, contact.relation, contact.their_port_open) == (6, "trade", True)


def test_an_allys_fleet_is_as_shown_and_its_permissions_stand():
    scene = Scene().at_year(5).population(ROSE, FAR).set(ROSE, lend="yes").relate("alliance")
    scene.fleet(TEAL, FAR, "Own", SCOUT).fleet(ROSE, FAR, "Friends", GUARD, SCOUT).year()
    shown = scene.race().allied_fleets
    assert len(shown[f"{KRELL} 1"].ships) == 2
    game = play(checked(scene.view(), 1), None, most=2)
    assert game.view(TEAL).race.allied_fleets == shown
    assert "lend" in game.view(TEAL).race.contacts[KRELL].grants


def test_blockading_ships_and_an_occupied_people_are_that_races():
    scene = Scene().at_year(5).war().occupied(TEAL, ROSE, FAR, regiment=8)
    scene.population(ROSE, "6/5", "dome").fleet(ROSE, SOL, "Foe", GUARD, GUARD, orbit=True).year()
    assert scene.race().populations[SOL].blockaded
    for seed in range(5):
        game = checked(scene.view(), seed)
        assert game.world.origins == {FAR: called(game, KRELL).id}
        assert sum(it.size for it in called(game, KRELL).fleets.values() if it.at == SOL and it.orbit) == 2


def test_a_project_takes_longer_than_has_been_paid_for():
    scene = Scene().at_year(9).edit(projects={"fusion": Project(2, paid=7, fresh=False)})
    scene.game.world.dossiers[TEAL].research["fusion"] = Term(9)
    assert {world.dossiers[TEAL].research["fusion"].years for world in many(scene.view(), 60)} <= set(range(8, 13))
    assert len({world.dossiers[TEAL].research["fusion"].years for world in many(scene.view(), 20)}) > 2


def test_a_game_master_imagines_the_true_galaxy():
    game = new_game(3, game_master=True)
    assert checked(game.view(AMBER), 1).world == game.world
