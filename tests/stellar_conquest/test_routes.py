"""SC-7: legal routes, against a slow and literal reading of the ruling that shares no code with the rules."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from starhall.games.stellar_conquest.events import Moved
from starhall.games.stellar_conquest.rules.movement import Move
from starhall.games.stellar_conquest.rules.navigation import voyage
from tests.stellar_conquest.scenes import CANOPUS, CYGNI, DRACONIS, HAMAL, KRUGER, ROSE, SCORPII, TEAL, Scene

BOARD = Scene().board
POSITIONS = 90


def clock_after(clock, hex, speed):
    """The turn, and the movement used in it, once a ship that never dawdles has entered a hex (3.5)."""
    turn, used = clock
    if hex in BOARD.clouds:
        return (turn + 1 if used else turn, speed)
    return (turn, used + 1) if used < speed else (turn + 1, 1)


def best_routes_begin(start, used, goal, speed, removed, by_turns):
    """The first `speed` hexes of every best route. All walks are lengthened a hex at a time, for as long as helps."""
    layers, best = [{(start, (1, used))}], None
    earliest = {start: (1, used)}
    while layers[-1]:
        layer = set()
        for hex, clock in layers[-1]:
            for near in BOARD.neighbours[hex]:
                later = clock_after(clock, near, speed)
                # A longer walk is of use only if it gets there sooner than every shorter one.
                if near not in removed and (near not in earliest or (by_turns and later < earliest[near])):
                    layer.add((near, later))
        for hex, clock in layer:
            earliest[hex] = min(clock, earliest.get(hex, clock))
            if hex == goal and (best is None or (by_turns and clock[0] < best[0])):
                best = (min(at[0] for place, at in layer if place == goal), len(layers))
        layers.append({(hex, clock) for hex, clock in layer if best is None or (by_turns and clock[0] < best[0])})
    turns, length = best

    @cache
    def can_finish(hex, clock, left):
        if BOARD.distance(hex, goal) > left or hex in removed or (by_turns and clock[0] > turns):
            return False
        return not left or any(can_finish(to, clock_after(clock, to, speed), left - 1) for to in BOARD.neighbours[hex])

    def beginnings(path, clock):
        if len(path) > 1:
            yield path[1:]
        for near in BOARD.neighbours[path[-1]]:
            later = clock_after(clock, near, speed)
            if later[0] == 1 and can_finish(near, later, length - len(path)):
                yield from beginnings((*path, near), later)

    return set(beginnings((start,), (1, used)))


def legal_paths(start, used, goal, speed, enemies):
    """Clauses (a), (b) and (c), with every subset of the enemy's stars tried, and then the stop of 3.8.3."""
    removable = sorted(set(enemies) - {start, goal})
    return {
        path
        for size in range(len(removable) + 1)
        for removed in combinations(removable, size)
        for by_turns in (False, True)
        for path in best_routes_begin(start, used, goal, speed, set(removed), by_turns)
        if not set(path[:-1]) & set(enemies)
    }


def offered_paths(scene, origin):
    if "move" not in scene.view(TEAL).decision.kinds:
        return set()
    nodes = scene.choices("move", origin=origin).to_json()["nodes"]

    def walk(node, path):
        for hex, onward in nodes[node].items():
            yield (*path, hex)
            yield from walk(onward, (*path, hex))

    return set(walk(0, ()))


def scout_bound(start, goal, speed, enemies=(), used=0):
    scene = Scene()
    scene.technologies(TEAL, *([f"speed_{speed}"] if speed > 2 else []))
    scene.ships(TEAL, start, scout=1, destination=goal, spent=used)
    for star in enemies:
        scene.ships(ROSE, star, scout=1)
    return scene.start()


def position(seed):
    """A start that has a star or a cloud squarely in its way, with enemies on the stars nearest the line."""
    random = Random(seed)
    obstacle = random.choice(sorted(BOARD.stars if seed % 3 else BOARD.clouds))
    start, goal = random.choice(
        [
            (start, goal)
            for goal in BOARD.stars
            if 0 < BOARD.distance(obstacle, goal) <= 7
            for start in BOARD.hexes
            if 0 < BOARD.distance(obstacle, start) <= 2
            and BOARD.distance(obstacle, start) + BOARD.distance(obstacle, goal) == BOARD.distance(goal, start)
        ]
    )
    near_the_line = sorted(BOARD.stars, key=lambda star: BOARD.distance(start, star) + BOARD.distance(goal, star))
    enemies = [star for star in near_the_line[:4] if star == obstacle or random.random() < 0.75]
    return start, random.choice((0, 0, 0, 1)), goal, random.choice((2, 2, 3, 4, 5, 6, 8)), enemies


@pytest.mark.parametrize("seed", range(POSITIONS))
def test_the_paths_on_offer_are_exactly_the_legal_ones(seed):
    start, used, goal, speed, enemies = position(seed)
    scene = scout_bound(start, goal, speed, enemies, used)
    legal = legal_paths(start, used, goal, speed, enemies)
    assert offered_paths(scene, start) == legal

    # Moving in two goes gains nothing: the whole turn's hexes must still begin one route.
    if first := Random(seed).choice(sorted(legal) or [()]):
        scene.move(start, *first)
        rest = {path[len(first) :] for path in legal if path[: len(first)] == first and path != first}
        assert offered_paths(scene, first[-1]) == rest


@pytest.mark.parametrize(
    ("start", "goal", "speed", "enemies"),
    [("K5", "N8", 5, ["L6", "N6"]), ("K6", DRACONIS, 5, ["L6", "N8", CANOPUS]), ("Q10", "J14", 2, [CANOPUS, DRACONIS])],
)
def test_some_paths_are_legal_only_with_several_stars_removed(start, goal, speed, enemies):
    offered = offered_paths(scout_bound(start, goal, speed, enemies), start)
    assert offered == legal_paths(start, 0, goal, speed, enemies)
    assert offered.difference(*(legal_paths(start, 0, goal, speed, [star]) for star in enemies))


def test_the_seeded_positions_exercise_every_clause():
    """Or the comparison above would prove little."""
    by_turns = by_detour = 0
    for start, used, goal, speed, enemies in map(position, range(POSITIONS)):
        direct, quick = (best_routes_begin(start, used, goal, speed, set(), turns) for turns in (False, True))
        by_turns += bool(quick - direct)
        by_detour += bool(legal_paths(start, used, goal, speed, enemies) - direct - quick)
    assert min(by_turns, by_detour) >= 10


@pytest.mark.parametrize(
    ("speed", "turns"),
    [
        (2, [("Z14",), ("Y14",), ("X13",), (CYGNI,)]),
        (3, [("Z14", "Y15"), ("X14",), ("W14", CYGNI)]),
        (4, [("Z14", "Z13", "Z12", "Z11"), ("Y11", "X11", "W12", CYGNI)]),
    ],
    ids=["fewest hexes", "fewest turns at speed 3", "fewest turns at speed 4"],
)
def test_hamal_to_cygni(speed, turns):
    scene, at = scout_bound(HAMAL, CYGNI, speed), HAMAL
    for path in turns:
        scene.move(at, *path)
        at = path[-1]
        if at != CYGNI:
            scene.skip_to(TEAL)
    assert (scene.stacks(TEAL), scene.view().turn) == ({CYGNI}, 4 + len(turns))


@pytest.mark.parametrize(("speed", "turns", "hexes"), [(3, 3, 5), (4, 2, 8)])
def test_left_to_themselves_ships_take_the_fewest_turns(speed, turns, hexes):
    scene = scout_bound(HAMAL, CYGNI, speed)
    scene.dice(2)
    scene.skip_to_planets()
    flown = [event.path[1:] for event in scene.heard(None, Moved)]
    assert (len(flown), sum(map(len, flown)), flown[-1][-1]) == (turns, hexes, CYGNI)


def test_a_detour_that_saves_no_turn_is_refused():
    scene = scout_bound(HAMAL, CYGNI, speed=3)
    assert scene.refused(scene.moving(HAMAL, "Z14", "Z13", "Z12")) == "3.7.2"


def test_only_an_enemy_on_a_star_opens_the_way_round_it():
    free, blocked = scout_bound("AA16", "AA9", 2), scout_bound("AA16", "AA9", 2, enemies=[HAMAL])
    assert offered_paths(free, "AA16") == {(HAMAL,), (HAMAL, "AA14")}
    assert {(HAMAL,), ("Z15", "Z14"), ("BB15", "BB14")} <= offered_paths(blocked, "AA16")


def test_range_is_no_ground_for_a_detour():
    """The direct route leaves range at Hamal. BB15 is in range, but off that route."""
    scene = Scene()
    scene.ships(TEAL, "AA16", corvette=1, destination="AA9")
    scene.ships(TEAL, "AA17", corvette=1, destination="AA9")
    scene.start()
    assert scene.refused(scene.moving("AA17", "AA16", "BB15")) == "3.7.2"
    scene.end_movement()
    assert scene.fleet(TEAL, "AA16") == {"corvette": 2}


def fleet_in_flight(seed):
    """One convoy, anywhere from well in range to stranded."""
    random = Random(seed)
    start, used, goal, speed, enemies = position(seed)
    scene = Scene(seed=seed)
    extras = [name for name in ("unlimited_range", "unlimited_communications") if random.random() < 0.15]
    scene.technologies(TEAL, *([f"speed_{speed}"] if speed > 2 else []), *extras)
    post = random.choice([star for star in BOARD.stars if BOARD.distance(start, star) <= 10 and star not in enemies])
    scene.colony(TEAL, post, 5)
    scene.posts(TEAL, post)
    for ship in random.choice((["scout"], ["transport"], ["corvette"], ["transport", "corvette"])):
        scene.ships(TEAL, start, **{ship: 1}, destination=goal, spent=used)
    for star in enemies:
        scene.ships(ROSE, star, scout=1)
    return scene.start(), start


def test_ships_fly_by_themselves_only_where_they_could_be_moved_by_hand():
    flights = 0
    for seed in range(150):
        scene, start = fleet_in_flight(seed)
        by_hand, ships = scene.game.clone(), scene.pick(start)
        scene.end_movement()
        for flight in scene.heard(None, Moved):
            by_hand.apply(TEAL, Move(start, flight.path[1:], ships))
            flights += 1
    assert flights > 100


def test_a_stranded_ship_finds_the_direct_route_that_brings_it_closer():
    """SC-13: of two direct first steps, only one may be nearer to a post."""
    stuck = []
    for start in ("T12", "T16", "V19", "W11", CYGNI, "R14", "S10", "U8", "AA9", "EE10"):
        for goal in (SCORPII, "CC17", HAMAL, KRUGER):
            scene = Scene()
            scene.colony(TEAL, SCORPII, 5)
            scene.posts(TEAL, SCORPII)
            scene.ships(TEAL, start, corvette=1, destination=goal)
            view = scene.start().view(TEAL)
            if voyage(view, view.me.groups, goal).stalls and reachable_by_hand(view, start, goal):
                stuck.append((start, goal))
    assert not stuck


def reachable_by_hand(view, at, goal):
    """Along some route of fewest hexes, on which every step is in range or closer to it."""
    posts = BOARD.post_distances(view.me.entry, view.me.posts)
    return at == goal or any(
        reachable_by_hand(view, to, goal)
        for to in BOARD.neighbours[at]
        if BOARD.distance(to, goal) < BOARD.distance(at, goal) and (posts[to] <= 8 or posts[to] < posts[at])
    )


def test_unescorted_transports_do_not_end_a_turn_at_an_unexplored_star_on_the_way():
    scene = Scene()
    scene.technologies(TEAL, "unlimited_range")
    scene.ships(TEAL, "AA17", transport=3, destination="AA9")
    scene.start().end_movement()
    assert scene.stacks(TEAL) == {"AA16"}
    scene.end_movement()
    assert scene.stacks(TEAL) == {"AA14"}
