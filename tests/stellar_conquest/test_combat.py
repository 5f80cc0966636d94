"""4.1: battles, the Attack Table and barrage rounds."""

from itertools import product

import pytest

from starhall.games.stellar_conquest.events import Barrage, BattleBegan, BattleEnded
from starhall.games.stellar_conquest.rules.barrage import Aim
from starhall.games.stellar_conquest.rules.combat import Fight
from starhall.games.stellar_conquest.rules.production import Build
from starhall.games.stellar_conquest.rules.withdrawal import Stay
from starhall.games.stellar_conquest.state import BASES
from tests.stellar_conquest.battles import base_attack, battle, shots_of
from tests.stellar_conquest.scenes import AMBER, BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene

# The faces of one die that kill, or a word. Columns: unarmed ship, corvette, fighter, death star.
ATTACK_TABLE = {
    "corvette": ("1234", "1", "ten", "never"),
    "fighter": ("12345", "12", "1", "ten"),
    "death_star": ("always", "1234", "123", "12"),
}
ATTACK_TABLE |= {"missile_base": ATTACK_TABLE["corvette"], "advanced_base": ATTACK_TABLE["fighter"]}
COLUMNS = {
    "scout": 0,
    "transport": 0,
    "corvette": 1,
    "missile_base": 1,
    "fighter": 2,
    "advanced_base": 2,
    "death_star": 3,
}
CELLS = [cell for cell in product(ATTACK_TABLE, COLUMNS) if not set(cell) <= set(BASES)]


def one_shot(firer, target, dice):
    if firer in BASES:
        scene = base_attack({target: 1} | {"death_star": 1}, {firer: 1})
        # Teal fires first, and misses: a die for each warship, but two for a corvette at an advanced base.
        misses = 1 + (target in ("corvette", "fighter")) + ((target, firer) == ("corvette", "advanced_base"))
        scene.dice(*[6] * misses, *dice)
        scene.attack(SCORPII)
        if target != "death_star":
            scene.aim(**{firer: [f"teal-{target}-1"]})
        return shots_of(scene, ROSE)[0]
    if target in BASES:
        scene = base_attack({firer: 1}, {target: 1}, dice)
        scene.attack(SCORPII)
    else:
        scene = battle({firer: 1}, {target: 1}, dice)
    return shots_of(scene, TEAL)[0]


@pytest.mark.parametrize(("firer", "target"), CELLS)
def test_every_cell_of_the_attack_table(firer, target):
    """With 4.1.5b's examples: a fighter kills a scout on 1 to 5, a corvette its like on 1, and "10" is two dice."""
    cell = ATTACK_TABLE[firer][COLUMNS[target]]
    if cell in ("always", "never"):
        kills = {(): cell == "always"}
    elif cell == "ten":
        kills = {(4, 6): True, (5, 5): True, (6, 4): True, (4, 5): False, (5, 6): False, (6, 6): False, (1, 1): False}
    else:
        kills = {(face,): str(face) in cell for face in range(1, 7)}
    for dice, kill in kills.items():
        shot = one_shot(firer, target, dice)
        assert (shot.throws, shot.outcome) == ((dice,), "kill" if kill else "miss")


def test_a_battle_is_compulsory_and_each_side_first_sees_the_others_ships():
    """4.1.1 and 4.1.3."""
    scene = battle({"corvette": 1, "scout": 2}, {"fighter": 1, "transport": 3})
    forces = {TEAL: {"scout": 2, "corvette": 1}, ROSE: {"transport": 3, "fighter": 1}}
    assert (
        scene.heard(TEAL, BattleBegan) == scene.heard(ROSE, BattleBegan) == [BattleBegan(SCORPII, TEAL, ROSE, forces)]
    )
    assert scene.refused(Stay()) == scene.refused({"kind": "withdraw", "ships": scene.pick(SCORPII)}) == "turn"


def test_a_ship_that_has_been_hit_still_fires():
    """4.1.5c."""
    scene = battle({"corvette": 1}, {"corvette": 1}, dice=[1, 1])
    assert [(shot.seat, shot.outcome) for shot in shots_of(scene)] == [(TEAL, "kill"), (ROSE, "kill")]
    assert scene.heard(None, BattleEnded) == [BattleEnded(SCORPII, None)]
    assert scene.fleet(TEAL) == scene.fleet(ROSE) == {}


def test_every_warship_takes_one_target_even_one_that_it_cannot_hit():
    """SC-21, 4.1.6, and 4.1.9: the scout has no shot to aim."""
    scene = battle({"corvette": 2, "scout": 1}, {"death_star": 2})
    one, other = "rose-death_star-1", "rose-death_star-2"
    for corvettes in ({}, {one: 1}, {one: 2, other: 1}, {"teal-scout-1": 2}, {"death_star": 2}):
        assert scene.refused(Aim(corvette=corvettes)) == "SC-21"
    assert scene.refused({"kind": "aim", "corvette": {one: 2}, "scout": {one: 1}}) == "form"
    scene.aim(corvette=[one, other])
    scene.aim(death_star=["teal-scout-1", "teal-scout-1"])
    assert [(shot.firer, shot.outcome) for shot in shots_of(scene, TEAL)] == [("corvette", "miss")] * 2
    assert scene.fleet(TEAL) == {"corvette": 2}


def test_the_defender_sees_the_attackers_targets_before_choosing():
    """4.1.5a and SC-21."""
    scene = battle({"corvette": 2}, {"corvette": 2})
    scene.aim(corvette=["rose-corvette-2", "rose-corvette-2"])
    assert scene.asked == (ROSE, "targets")
    assert scene.view(ROSE).battle.aims == {TEAL: {"corvette": {"rose-corvette-2": 2}}}


def test_which_of_two_like_ships_was_hit_is_left_to_chance():
    """SC-21."""
    survivors = set()
    for seed in range(12):
        scene = Scene(seed=seed)
        scene.ships(TEAL, SCORPII, death_star=1)
        scene.ships(ROSE, SCORPII, transport=1, cet=True)
        scene.ships(ROSE, SCORPII, transport=1)
        scene.start().end_movement()
        scene.aim(death_star=["rose-transport-1"])
        survivors.add(tuple(group.cet for group in scene.me(ROSE).groups))
    assert survivors == {(True,), (False,)}


def test_shots_at_a_target_already_killed_are_wasted_and_targets_are_chosen_afresh():
    """4.1.7 and 4.1.8."""
    scene = battle({"corvette": 2}, {"scout": 2, "transport": 1}, dice=[1, 1, 1])
    scene.aim(corvette=["rose-scout-1", "rose-scout-1"])
    assert [(shot.throws, shot.outcome) for shot in shots_of(scene)] == [(((1,),), "kill"), ((), "wasted")]
    assert scene.fleet(ROSE) == {"scout": 1, "transport": 1}

    scene.do(Stay(), Stay())
    scene.aim(corvette=["rose-scout-1", "rose-transport-1"])
    assert [event.round for event in scene.heard(None, Barrage)] == [1, 2]
    assert scene.heard(None, BattleEnded) == [BattleEnded(SCORPII, TEAL)]


@pytest.mark.parametrize("improved", [TEAL, ROSE])
@pytest.mark.parametrize(("faces", "outcome"), [((1,), "kill"), ((6, 1), "kill"), ((6, 5), "miss")])
def test_improved_weaponry_gives_one_more_shot_after_a_miss(improved, faces, outcome):
    """4.1.6 and SC-22, attacking or defending."""
    dice = [*faces, 6] if improved == TEAL else [6, *faces]
    scene = battle({"corvette": 1}, {"corvette": 1}, dice, technologies={improved: ["improved_weaponry"]})
    shots = {shot.seat: (shot.throws, shot.outcome) for shot in shots_of(scene)}
    assert shots.pop(improved) == (tuple((face,) for face in faces), outcome)
    assert list(shots.values()) == [(((6,),), "miss")]


def test_a_first_shot_that_kills_leaves_no_second_for_another_target():
    """SC-22."""
    scene = battle({"fighter": 1}, {"scout": 2}, dice=[1, 1], technologies={TEAL: ["improved_weaponry"]})
    scene.aim(fighter=["rose-scout-1"])
    assert scene.fleet(ROSE) == {"scout": 1}


def test_transports_cannot_shelter_on_a_planet():
    """4.1.14 and 5.2.7: they die with their passengers, above their own shielded colony."""
    scene = Scene()
    planet = scene.colony(ROSE, SCORPII, 5, planet_shield=1, missile_base=9)
    scene.ships(ROSE, SCORPII, transport=1)
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.start().end_movement()
    assert [shot.seat for shot in shots_of(scene)] == [TEAL]  # Nor do bases join a battle between ships.
    assert (scene.fleet(ROSE), scene.me(ROSE).colonies[planet].population) == ({}, 5)


def test_the_attacker_orders_his_battles_and_meets_rivals_one_at_a_time():
    """4.1.2 and SC-20."""
    scene = Scene(players=3)
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.ships(TEAL, BARNARD, death_star=1)
    for seat, star in ((ROSE, SCORPII), (AMBER, SCORPII), (ROSE, BARNARD)):
        scene.ships(seat, star, scout=1)
    scene.start().end_movement()
    assert scene.refused(Fight(HAMAL, ROSE)) == "4.1.1"
    assert scene.refused(Fight(BARNARD, AMBER)) == "SC-20"
    scene.do(Fight(SCORPII, AMBER))
    assert scene.fleet(ROSE) == {"scout": 2}
    scene.do(Fight(BARNARD, ROSE))
    fought = [(event.star, *event.forces) for event in scene.heard(None, BattleBegan)]
    assert fought == [(SCORPII, TEAL, AMBER), (BARNARD, TEAL, ROSE), (SCORPII, TEAL, ROSE)]


def test_once_the_attacker_is_gone_the_others_stay_as_they_are():
    """SC-19 and SC-20."""
    scene = Scene(players=3)
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, SCORPII, scout=1)
    scene.ships(ROSE, SCORPII, death_star=1)
    scene.ships(AMBER, SCORPII, corvette=1)
    scene.start().end_movement()
    scene.do(Fight(SCORPII, ROSE))
    assert len(scene.heard(None, BattleBegan)) == 1
    assert (scene.asked, scene.stacks(AMBER)) == ((ROSE, "movement"), {SCORPII})


@pytest.mark.parametrize("leaves", [True, False])
def test_rivals_whom_production_leaves_in_one_hex_fight_only_if_the_first_to_move_stays(leaves):
    """SC-19."""
    scene = Scene(players=3)
    inner, outer = scene.card(SCORPII)
    scene.colony(ROSE, inner, 10)
    scene.colony(AMBER, outer, 10)
    scene.ships(TEAL, "FF20", scout=1)
    scene.start_production().produce(rose=[Build(inner, "scout")], amber=[Build(outer, "corvette")])
    scene.skip_to(ROSE)
    assert not scene.heard(None, BattleBegan)
    if leaves:
        scene.send(SCORPII, HAMAL)
    scene.end_movement()
    assert [event.attacker for event in scene.heard(None, BattleBegan)] == ([] if leaves else [ROSE])
    assert ("AA17" in scene.stacks(ROSE)) == leaves
