"""6.6: the Research Tables. What each technology does is tested with the rule that it changes."""

import pytest

from starhall.games.stellar_conquest.events import Moved
from starhall.games.stellar_conquest.rules.production import Build, Research
from tests.stellar_conquest.scenes import BARNARD, SCORPII, TEAL, Scene

# Class, level, price, lower price, and the predecessors that each give it.
TABLES = {
    "speed_3": ("speed", 1, 15, None, ""),
    "speed_4": ("speed", 1, 40, 30, "speed_3"),
    "speed_5": ("speed", 2, 55, 40, "speed_4"),
    "speed_6": ("speed", 2, 65, 50, "speed_5"),
    "speed_7": ("speed", 3, 75, 60, "speed_6"),
    "speed_8": ("speed", 3, 80, 70, "speed_7"),
    "missile_base": ("weapons", 1, 25, None, ""),
    "fighter_ship": ("weapons", 1, 35, None, ""),
    "advanced_missile_base": ("weapons", 2, 55, 40, "missile_base"),
    "death_star": ("weapons", 2, 90, 75, "fighter_ship"),
    "improved_weaponry": ("weapons", 3, 100, None, ""),
    "planet_shield": ("weapons", 3, 130, None, ""),
    "controlled_environment": ("pure", 1, 25, None, ""),
    "industrial_technology": ("pure", 1, 25, None, ""),
    "improved_industry": ("pure", 2, 55, 40, "industrial_technology"),
    "unlimited_range": ("pure", 2, 60, 40, "speed_5 speed_6 speed_7 speed_8"),
    "unlimited_communications": ("pure", 3, 70, None, ""),
    "robotic_industry": ("pure", 3, 100, 85, "industrial_technology"),
}
LAB = "AA19/3"


def laboratory(*technologies, **part_paid):
    """A colony with 144 IP to spend."""
    scene = Scene()
    scene.card(SCORPII, 20)
    scene.colony(TEAL, LAB, 66)
    scene.technologies(TEAL, *technologies, **part_paid)
    scene.ships(TEAL, BARNARD, scout=1)
    scene.explored(TEAL, BARNARD)
    return scene.start_production()


def gates_of(name):
    field, level = TABLES[name][:2]
    return [other for other, row in TABLES.items() if row[:2] == (field, level - 1)]


def owed(scene, name):
    return scene.choices("research", colony=LAB, technology=name).high


def test_there_are_18_technologies():
    assert list(laboratory().view().components.research) == list(TABLES)


@pytest.mark.parametrize("name", TABLES)
def test_each_price_and_its_lower_price(name):
    """6.6.3, and SC-44: no other technology, however high, gives the discount."""
    _, _, price, lower, predecessors = TABLES[name]
    others = [other for other in TABLES if other != name and other not in predecessors.split()]
    assert owed(laboratory(*others), name) == price
    for predecessor in predecessors.split():
        assert owed(laboratory(*others, predecessor), name) == lower

    scene = laboratory(*others)
    assert scene.refused(Research(LAB, name, price + 1)) == "SC-44"
    scene.do(Research(LAB, name, price - 1))
    assert name not in scene.view(TEAL).sheet.technologies
    scene.produce(teal=[Research(LAB, name, 1)])
    assert (scene.me(TEAL).technologies, scene.me(TEAL).research) == ((*others, name), {})


@pytest.mark.parametrize("name", [name for name in TABLES if gates_of(name)])
def test_each_level_needs_a_finished_technology_one_level_down_in_its_class(name):
    """6.6.2 and SC-43: any one will do, and a part payment will not."""
    others = [other for other in TABLES if other != name and other not in gates_of(name)]
    scene = laboratory(*others, **dict.fromkeys(gates_of(name), 14))
    assert scene.refused(Research(LAB, name, 1)) == {2: "6.6.2", 3: "SC-43"}[TABLES[name][1]]
    for gate in gates_of(name):
        assert name in laboratory(gate).choices("research", colony=LAB).values


def test_level_1_is_open_and_paying_it_off_opens_level_2_at_once():
    scene = laboratory()
    assert scene.choices("research", colony=LAB).values == tuple(name for name in TABLES if TABLES[name][1] == 1)
    scene.do(Research(LAB, "speed_3", 15), Research(LAB, "speed_6", 65), Research(LAB, "speed_8", 1))
    assert scene.refused(Research(LAB, "speed_3", 1)) == "SC-44"


def test_any_number_of_accounts_stay_open_from_one_production_to_the_next():
    """6.5.7 and SC-44."""
    scene = laboratory()
    scene.produce(teal=[Research(LAB, name, 10) for name in ("speed_3", "speed_4", "fighter_ship")])
    scene.skip_to_production()
    assert [owed(scene, name) for name in ("speed_3", "speed_4", "fighter_ship")] == [5, 30, 25]


def test_a_new_predecessor_can_complete_an_account_and_nothing_is_refunded():
    """SC-44: 32 IP in Speed 4, and then Speed 3 is bought."""
    scene = laboratory(speed_4=32)
    scene.do(Research(LAB, "speed_3", 15))
    sheet = scene.view(TEAL).sheet
    assert (sheet.technologies, sheet.research, sheet.ledgers[0].unspent) == (("speed_3", "speed_4"), {}, 144 - 15)


def test_one_payment_can_complete_a_chain_across_classes():
    """SC-44."""
    scene = laboratory("speed_3", "controlled_environment", unlimited_range=45, speed_5=40)
    scene.produce(teal=[Research(LAB, "speed_4", 30)])
    assert scene.me(TEAL).technologies[2:] == ("speed_4", "speed_5", "unlimited_range")


def test_speed_is_the_highest_owned():
    """SC-44."""
    scene = laboratory()
    scene.produce(teal=[Research(LAB, "speed_4", 40), Research(LAB, "speed_3", 15)])
    assert scene.me(TEAL).speed == 4


@pytest.mark.parametrize("speed", range(3, 9))
def test_each_speed_applies_to_ships_already_in_space(speed):
    name = f"speed_{speed}"
    scene = laboratory(*gates_of(name))
    scene.produce(teal=[Research(LAB, name, owed(scene, name))])
    scene.send(BARNARD, "BB5")
    scene.end_movement()
    assert [len(event.path) - 1 for event in scene.heard(None, Moved)] == [speed]


def test_a_technology_is_only_the_right_to_build():
    """6.6.4, and 6.5.6: it can be used in the same production."""
    scene = laboratory()
    scene.produce(teal=[Research(LAB, "fighter_ship", 35)])
    assert scene.fleet(TEAL) == {"scout": 1}

    scene = laboratory()
    scene.produce(teal=[Research(LAB, "fighter_ship", 35), Build(LAB, "fighter", 2)])
    assert (scene.fleet(TEAL, SCORPII), scene.me(TEAL).last_production[0].unspent) == ({"fighter": 2}, 144 - 35 - 40)
