"""What the bots do in positions where a wargamer knows the right move, or the wrong one."""

import pytest

import starhall
from starhall.engine import Commit
from starhall.games.stellar_conquest.events import (
    AttackAnnounced,
    Barrage,
    Conquered,
    Landed,
    Overcrowded,
    Withdrew,
)
from starhall.games.stellar_conquest.rules.movement import Hold, Send
from starhall.games.stellar_conquest.rules.production import Build, Production, Research
from starhall.games.stellar_conquest.state import summed
from tests.stellar_conquest.scenes import (
    BARNARD,
    CANIS,
    CYGNI,
    DUBHE,
    HAMAL,
    KRUGER,
    ROSE,
    SCORPII,
    TEAL,
    Scene,
)

TERRAN_80, TERRAN_60, OTHER_TERRAN_60, TERRAN_40, BARREN = 25, 26, 29, 34, 35  # Yellow cards.
SUB_TERRAN, OTHER_SUB_TERRAN, RICH_MINIMAL, NO_PLANETS = 58, 65, 74, 76  # Red cards.

both = pytest.mark.parametrize("name", ["easy", "normal"])


def play(scene, done, name="normal", seed=1):
    """Teal is the bot, and the others answer with defaults. Returns teal's actions."""
    bot, actions = starhall.bot(name, seed=seed), []
    for _ in range(2000):
        if scene.game.result or done():
            return actions
        view = scene.view(scene.seat)
        action = bot.choose(view) if scene.seat == TEAL else view.decision.default
        actions += [action] if scene.seat == TEAL else []
        scene.do(action)
    pytest.fail("The bot is going round in circles.")


def play_through(scene, turn, name="normal", seed=1):
    """Up to the end of that turn's moves."""
    return play(scene, lambda: (scene.view().turn, scene.view().phase == "production") > (turn, False), name, seed)


def produce(scene, name="normal", seed=1):
    """Play one production, and return teal's ledgers by colony."""
    scene.start_production()
    play(scene, lambda: scene.view().phase != "production", name, seed)
    return {ledger.colony: ledger for ledger in scene.me(TEAL).last_production}


def homeland(turn, *technologies, population=30, card=TERRAN_80, **fields):
    """Teal has a colony and a post at Scorpii. Returns the scene and the colony's id."""
    scene = Scene(turn=turn)
    scene.card(SCORPII, card)
    home = scene.colony(TEAL, SCORPII, population, **fields)
    scene.posts(TEAL, SCORPII)
    scene.technologies(TEAL, "speed_3", *technologies)
    return scene, home


def survey(scene, star, card):
    planet = scene.card(star, card)[:1]
    scene.explored(TEAL, star)
    return planet[0] if planet else None


def colonies(scene):
    return {colony.planet.star: colony for colony in scene.me(TEAL).colonies.values()}


# The opening.


@both
@pytest.mark.parametrize("seed", range(4))
def test_the_whole_bonus_is_spent_and_buys_speed(name, seed):
    scene = Scene.opening()
    actions = play(scene, lambda: scene.view().turn == 1, name, seed)

    assert [action.kind for action in actions] == ["rewrite", "commit"]
    assert scene.me(TEAL).speed == 3
    assert scene.me(TEAL).last_production[0].unspent == 0


@both
def test_colonists_enter_under_escort_and_settle_before_the_first_production(name):
    scene = Scene.opening()
    scene.card(SCORPII, TERRAN_60)
    play_through(scene, 1, name)
    [convoy] = [group for group in scene.me(TEAL).groups if group.type == "transport"]
    assert convoy.destination == SCORPII
    assert any(group.armed and group.destination == SCORPII for group in scene.me(TEAL).at(convoy.hex))

    play_through(scene, 4, name)
    assert sum(colony.population for colony in colonies(scene).values()) == 35


@both
def test_a_barren_first_star_does_not_cost_the_first_production(name):
    scene = Scene.opening()
    scene.card(SCORPII, BARREN)
    scene.card(BARNARD, SUB_TERRAN)
    play_through(scene, 4, name)

    assert colonies(scene)[BARNARD].population >= 30


def test_transports_waiting_elsewhere_do_not_keep_those_in_orbit_from_landing():
    scene = Scene(turn=6)
    scene.technologies(TEAL, "speed_3")
    survey(scene, SCORPII, BARREN)
    survey(scene, BARNARD, 68)  # Room for ten.
    scene.ships(TEAL, SCORPII, transport=25)
    scene.ships(TEAL, BARNARD, transport=10)
    play_through(scene.start(), 6)

    assert colonies(scene)[BARNARD].population == 10
    assert not scene.heard(TEAL, Overcrowded)


def test_explorers_fan_out():
    scene = Scene.opening()
    play_through(scene, 1)

    scouts = [group for group in scene.me(TEAL).groups if group.type == "scout"]
    assert len({group.destination for group in scouts}) == sum(group.count for group in scouts) >= 4


# Transports.


@both
def test_colonists_go_to_a_vacant_terran_planet(name):
    scene, home = homeland(9)
    survey(scene, DUBHE, TERRAN_60)
    scene.ships(TEAL, SCORPII, transport=10, origin=home)
    play_through(scene.start(), 12, name)

    assert colonies(scene)[DUBHE].population == 10


@both
def test_unescorted_transports_are_not_sent_to_a_rivals_ships_or_to_an_unexplored_star(name):
    scene, home = homeland(9)
    survey(scene, DUBHE, TERRAN_60)
    scene.ships(ROSE, DUBHE, corvette=2)
    scene.ships(TEAL, SCORPII, transport=10, origin=home)
    play_through(scene.start(), 11, name)

    assert scene.fleet(TEAL, SCORPII) == {"transport": 10}


def test_transports_under_way_wait_until_rival_warships_have_left():
    scene, home = homeland(9)
    survey(scene, BARNARD, SUB_TERRAN)
    scene.colony(ROSE, HAMAL, 5)
    scene.posts(ROSE, HAMAL)
    scene.ships(ROSE, BARNARD, corvette=2)
    scene.ships(TEAL, "BB18", transport=6, origin=home, destination=BARNARD)
    play(scene.start(), lambda: scene.seat == ROSE)
    assert scene.fleet(TEAL, "BB18") == {"transport": 6}

    scene.send(BARNARD, DUBHE)
    play_through(scene, 11)
    assert colonies(scene)[BARNARD].population == 6


def test_a_post_goes_up_where_it_brings_stars_into_range():
    scene, _ = homeland(9)
    scene.posts(TEAL)
    scene.ships(TEAL, SCORPII, scout=1)
    play_through(scene.start(), 9)

    assert scene.me(TEAL).posts == (SCORPII,)


def test_no_post_gives_a_colony_away_for_nothing():
    scene, _ = homeland(9, "speed_4", "speed_5", "unlimited_range")
    scene.posts(TEAL)
    scene.ships(TEAL, SCORPII, scout=1)
    play_through(scene.start(), 9)

    assert scene.me(TEAL).posts == ()


# Production.


@both
def test_emigrants_earn_the_bonus(name):
    scene, home = homeland(8)
    survey(scene, DUBHE, TERRAN_60)
    ledger = produce(scene, name)[home]

    assert ledger.bonus == 3
    assert ledger.unspent == 0


def test_a_full_planet_ships_out_those_who_would_die():
    scene, _ = homeland(12, population=40, card=TERRAN_40)
    survey(scene, BARNARD, SUB_TERRAN)
    produce(scene)

    assert not scene.heard(TEAL, Overcrowded)


def test_nobody_is_loaded_with_nowhere_to_go():
    scene, home = homeland(8)

    assert produce(scene)[home].emigrants == 0


def test_a_new_terran_colony_is_large_enough_to_grow():
    scene, _ = homeland(24)
    survey(scene, DUBHE, TERRAN_60)
    survey(scene, "T16", OTHER_TERRAN_60)
    produce(scene)
    play_through(scene, 28)

    founded = summed((landing.planet.star, landing.millions) for landing in scene.heard(TEAL, Landed))
    assert founded.keys() == {DUBHE, "T16"}
    assert min(founded.values()) >= 5


def test_a_mineral_rich_planet_is_settled_and_filled_with_factories():
    scene, _ = homeland(8, "industrial_technology")
    survey(scene, BARNARD, RICH_MINIMAL)
    produce(scene)
    play_through(scene, 13)

    assert colonies(scene)[BARNARD].factories >= 3


def test_a_rich_home_where_nobody_is_born_still_sends_people_to_a_terran_planet():
    scene = Scene(turn=8)
    scene.card(BARNARD, RICH_MINIMAL)
    scene.colony(TEAL, BARNARD, 35, factories=20)
    scene.technologies(TEAL, "speed_3", "industrial_technology")
    survey(scene, SCORPII, TERRAN_60)
    produce(scene)
    play_through(scene, 11)

    assert colonies(scene)[SCORPII].population >= 5


def test_no_factory_is_built_too_late_to_pay():
    scene, home = homeland(40, "industrial_technology")

    assert "factory" not in produce(scene)[home].built


def test_a_threatened_colony_builds_bases_that_a_safe_one_does_not():
    def bases(threatened):
        scene, home = homeland(12, "missile_base", "industrial_technology")
        scene.ships(TEAL, BARNARD, scout=1)
        scene.explored(TEAL, BARNARD)
        if threatened:
            scene.ships(ROSE, BARNARD, corvette=5)
        scene.dice(*[6] * 5)
        scene.start().end_movement()
        play_through(scene, 13)
        return scene.me(TEAL).colonies[home].missile_base

    assert bases(threatened=True) >= 4
    assert bases(threatened=False) <= 2


def test_a_besieged_colony_orders_no_ships_and_still_spends_its_output():
    scene, home = homeland(12, "missile_base")
    survey(scene, DUBHE, TERRAN_60)
    scene.ships(ROSE, SCORPII, corvette=2)
    ledger = produce(scene)[home]

    assert ledger.built["missile_base"] >= 2
    assert (ledger.emigrants, ledger.unspent) == (0, 0)


# War.


def rival_colony(turn, corvettes, **defences):
    """Teal's corvettes are over rose's Terran colony at Dubhe."""
    scene, _ = homeland(turn)
    scene.card(DUBHE, TERRAN_60)
    scene.colony(ROSE, DUBHE, 20, **defences)
    scene.explored(TEAL, DUBHE)
    scene.ships(TEAL, DUBHE, corvette=corvettes)
    scene.start()
    scene.end_movement()
    return scene


def test_an_undefended_colony_is_conquered_and_kept_under_guard():
    scene = rival_colony(13, corvettes=3)
    play_through(scene, 22)

    assert len(scene.heard(TEAL, Conquered)) == 1
    assert colonies(scene)[DUBHE].people == ROSE


def test_warships_set_out_for_a_colony_that_a_scout_has_found():
    scene, _ = homeland(13)
    scene.card(DUBHE, TERRAN_60)
    scene.colony(ROSE, DUBHE, 20)
    scene.explored(TEAL, DUBHE)
    scene.ships(TEAL, DUBHE, scout=1)
    scene.ships(TEAL, SCORPII, corvette=5)
    scene.start()
    scene.end_movement()
    play_through(scene, 17)

    assert colonies(scene)[DUBHE].people == ROSE


def test_a_lone_guard_does_not_risk_its_conquest_on_a_worthless_neighbour():
    scene, _ = homeland(21)
    terran, barren = scene.card(DUBHE, 32)
    scene.colony(TEAL, terran, 20, people=ROSE)
    scene.colony(ROSE, barren, 10, missile_base=6)
    scene.ships(TEAL, DUBHE, corvette=1)
    play_through(scene.start(), 23)

    assert not scene.heard(TEAL, AttackAnnounced)
    assert terran in scene.me(TEAL).colonies


def test_a_death_star_takes_a_fortress_that_cannot_hit_it():
    scene, _ = homeland(33)
    scene.card(DUBHE, TERRAN_60)
    scene.colony(ROSE, DUBHE, 20, missile_base=12)
    scene.explored(TEAL, DUBHE)
    scene.ships(TEAL, DUBHE, scout=1)
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.start().end_movement()
    play_through(scene, 36)

    assert colonies(scene)[DUBHE].people == ROSE


def test_easy_leaves_a_neighbour_in_peace():
    scene = rival_colony(13, corvettes=3)
    play_through(scene, 15, "easy")

    assert not scene.heard(TEAL, AttackAnnounced)


def test_an_attack_on_a_fortress_is_called_off_once_its_bases_are_counted():
    scene = rival_colony(13, corvettes=3, missile_base=10)
    scene.dice(*[6] * 13)
    play_through(scene, 15)

    assert len(scene.heard(TEAL, Barrage)) == 1


def battle(name, ours, theirs):
    """Rose attacks at Hamal, and the first round misses. Returns what teal withdraws."""
    scene, _ = homeland(13)
    scene.explored(TEAL, HAMAL)
    scene.explored(ROSE, HAMAL)
    scene.ships(TEAL, HAMAL, **ours)
    scene.ships(ROSE, HAMAL, **theirs)
    scene.dice(*[6] * 30)
    scene.start(ROSE)
    play(scene, lambda: len(scene.heard(TEAL, Barrage)) > 1 or scene.heard(TEAL, Withdrew), name)
    return [withdrawal.ships for withdrawal in scene.heard(TEAL, Withdrew)]


@both
@pytest.mark.parametrize(
    ("ours", "theirs", "leaving"),
    [
        ({"corvette": 1}, {"corvette": 4}, [{"corvette": 1}]),
        ({"corvette": 9}, {"death_star": 1}, [{"corvette": 9}]),
        ({"corvette": 3, "transport": 9}, {"corvette": 2}, [{"transport": 9}]),
        ({"corvette": 4}, {"corvette": 1}, []),
    ],
)
def test_ships_leave_a_hopeless_battle_and_stay_in_a_good_one(name, ours, theirs, leaving):
    assert battle(name, ours, theirs) == leaving


def test_warships_relieve_a_siege():
    scene, _ = homeland(13, missile_base=5)
    scene.explored(TEAL, BARNARD)
    scene.ships(ROSE, SCORPII, corvette=1)
    scene.ships(TEAL, BARNARD, corvette=5)
    play_through(scene.start(), 14)

    assert not scene.me(TEAL).besieged
    assert not scene.fleet(ROSE)


# The end.


def test_in_the_last_turns_ships_spread_over_every_vacant_planet():
    scene, _ = homeland(41)
    survey(scene, DUBHE, TERRAN_60)
    survey(scene, CYGNI, OTHER_TERRAN_60)
    survey(scene, BARNARD, SUB_TERRAN)
    survey(scene, KRUGER, OTHER_SUB_TERRAN)
    for star, card in {HAMAL: 51, "T16": BARREN, "V19": 13, "W11": NO_PLANETS, "AA9": 14, "EE10": 22}.items():
        survey(scene, star, card)
    scene.ships(TEAL, SCORPII, scout=8, corvette=2)
    play_through(scene.start(), 44)

    held = {holding.planet.star for holding in scene.view().records.holdings if holding.seat == TEAL}
    assert held >= {SCORPII, DUBHE, CYGNI, BARNARD, KRUGER}


# Dying empires.


@both
def test_an_empire_with_nothing_left_plays_to_the_end(name):
    scene = Scene(turn=30)
    scene.ships(ROSE, CANIS, scout=1)
    actions = play_through(scene.start(), 44, name)

    assert actions == [Commit()] * 3
    assert scene.game.result.scores[TEAL] == 0


@both
def test_a_colony_without_ships_builds_some_and_spreads_again(name):
    scene, _ = homeland(10)
    play_through(scene.start(), 28, name)

    assert len(scene.me(TEAL).colonies) > 1


@both
def test_the_last_transports_explore_for_themselves(name):
    scene = Scene(turn=9)
    scene.card(SCORPII, TERRAN_60)
    survey(scene, BARNARD, NO_PLANETS)
    scene.ships(TEAL, BARNARD, transport=12)
    play_through(scene.start(), 12, name)

    assert colonies(scene)[SCORPII].population > 0


def test_the_last_warships_free_a_lost_home():
    scene = Scene(turn=13)
    scene.card(SCORPII, TERRAN_60)
    home = scene.colony(ROSE, SCORPII, 30, people=TEAL)
    scene.ships(ROSE, SCORPII, corvette=1)
    scene.explored(TEAL, BARNARD)
    scene.ships(TEAL, BARNARD, corvette=5)
    play_through(scene.start(), 15)

    assert home in scene.me(TEAL).colonies


# Taking over a seat.


@both
def test_a_half_written_draft_is_replaced(name):
    scene, home = homeland(8)
    plan = starhall.bot(name, seed=1).choose(scene.start_production().view(TEAL))
    scene.do(Build(home, "scout", 1), Research(home, "fighter_ship", 7))
    scene.do({"kind": "rewrite", "lines": [*scene.view(TEAL).draft.lines, Build(home, "death_star", 1)]})
    assert scene.view(TEAL).draft.struck

    assert play(scene, lambda: not isinstance(scene.question, Production) or scene.seat == ROSE, name) == [
        plan,
        Commit(),
    ]


@both
def test_a_predecessors_bad_orders_are_put_right_in_mid_turn(name):
    scene, home = homeland(9)
    survey(scene, DUBHE, TERRAN_60)
    scene.ships(TEAL, SCORPII, transport=10, origin=home, scout=1, corvette=1)
    scene.start()
    scene.do(Send(SCORPII, scene.pick(SCORPII, transport=10), BARNARD), Hold(SCORPII, scene.pick(SCORPII, scout=1)))
    scene.send(SCORPII, CANIS, corvette=1)  # Far out of range.
    play_through(scene, 9, name)

    bound = {group.type: group.destination for group in scene.me(TEAL).groups}
    assert bound["transport"] == DUBHE
    assert bound["corvette"] != CANIS
    assert not scene.fleet(TEAL, SCORPII).get("scout")
