"""6.1 to 6.5: growth, output, emigration and building."""

import pytest

from starhall.engine import Commit, RemoveLine, Reopen
from starhall.games.stellar_conquest.events import Overcrowded
from starhall.games.stellar_conquest.rules.accounts import bonus_limit, ledger_of
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import BARNARD, ROSE, SCORPII, TEAL, Scene

# Cards whose innermost planet is of each kind, with its capacity.
TERRAN_80, TERRAN_40, SUB_TERRAN_60, MINIMAL_40, BARREN_20, RICH_MINIMAL_40, RICH_BARREN_20 = 24, 34, 41, 31, 35, 74, 10


class Works(Scene):
    """Teal's one colony, in production."""

    def __init__(self, population, *technologies, card=TERRAN_80, fleet=None, **colony):
        super().__init__()
        self.card(SCORPII, card)
        self.planet = self.colony(TEAL, SCORPII, population, **colony)
        self.technologies(TEAL, *technologies)
        self.ships(TEAL, "FF20", **(fleet or {"scout": 1}))
        self.start_production()

    @property
    def ledger(self):
        return ledger_of(self.view(TEAL), self.planet)

    def sealed(self):
        self.produce()
        return self.me(TEAL).colonies.get(self.planet)


@pytest.mark.parametrize(
    ("card", "population", "growth"),
    [
        (TERRAN_80, 39, 7), (SUB_TERRAN_60, 39, 3), (MINIMAL_40, 39, 0), (BARREN_20, 19, 0),
        (TERRAN_80, 4, 0), (TERRAN_80, 5, 1), (SUB_TERRAN_60, 9, 0), (SUB_TERRAN_60, 10, 1),
    ],
)  # fmt: skip
def test_growth(card, population, growth):
    """6.2, with the example of 6.2.3a. No barren planet holds its 39 million."""
    works = Works(population, card=card)
    assert (works.ledger.growth, works.ledger.output) == (growth, population + growth)
    assert works.sealed().population == population + growth


def test_39_million_on_a_barren_planet_would_not_grow():
    """6.2.3a."""
    assert Works(39, card=BARREN_20).ledger.growth == 0


def test_output_is_people_after_growth_and_factories():
    """6.3.1a."""
    ledger = Works(30, "industrial_technology", factories=10).ledger
    assert (ledger.growth, ledger.population, ledger.output) == (6, 36, 46)


def test_mineral_riches_double_all_output():
    """6.3.2, without its misprint, and SC-47."""
    assert Works(30, "industrial_technology", card=RICH_MINIMAL_40, factories=10).ledger.output == 80
    assert Works(7, card=RICH_BARREN_20).ledger.output == 14


@pytest.mark.parametrize(("card", "population", "growth", "limit"), [(TERRAN_80, 27, 5, 8), (SUB_TERRAN_60, 39, 3, 6)])
def test_the_bonus_limit(card, population, growth, limit):
    """6.4.5a."""
    ledger = Works(population, card=card).ledger
    assert (ledger.growth, bonus_limit(ledger)) == (growth, limit)


@pytest.mark.parametrize(("emigrants", "bonus"), [(2, 0), (3, 1), (5, 1), (6, 2), (9, 2), (30, 2), (31, 1), (32, 0)])
def test_the_bonus_is_a_third_of_the_emigrants_up_to_the_limit_if_it_can_be_paid_for(emigrants, bonus):
    """SC-41: the limit of 8 caps the bonus, and not emigration."""
    works = Works(27)
    assert works.refused(Emigrate(INNER, emigrants, bonus + 1)) == "SC-41"
    works.do(Emigrate(INNER, emigrants, bonus))
    works.sealed()
    assert works.fleet(TEAL, SCORPII) == {"transport": emigrants + bonus}


@pytest.mark.parametrize(("bonus", "left"), [(2, 21), (0, 23)])
def test_27_million_load_9(bonus, left):
    """SC-41 and 6.4.6: the bonus costs transports, takes nobody from the colony, and is lost if not shipped."""
    works = Works(27)
    works.do(Emigrate(INNER, 9, bonus))
    assert (works.ledger.output, works.ledger.unspent) == (32, left)
    assert works.sealed().population == 23
    assert works.fleet(TEAL, SCORPII) == {"transport": 9 + bonus}


def test_no_more_can_leave_than_live_there():
    works = Works(7, card=RICH_BARREN_20)
    assert works.refused(Emigrate(works.planet, 8)) == "6.4.2"


@pytest.mark.parametrize(("emigrants", "bonus", "lost"), [(8, 2, []), (9, 3, []), (0, 0, [8])])
def test_growth_beyond_capacity_works_and_may_emigrate_before_it_is_cut(emigrants, bonus, lost):
    """6.2.4 and SC-40."""
    works = Works(40, card=TERRAN_40)
    assert works.ledger.output == 48
    if emigrants:
        assert works.choices("emigrate", colony=works.planet, millions=emigrants).high == bonus
        works.do(Emigrate(works.planet, emigrants, bonus))
    assert works.sealed().population == min(40, 48 - emigrants)
    assert [event.millions for event in works.heard(TEAL, Overcrowded)] == lost


def test_a_colony_that_ships_out_everyone_still_spends_and_then_is_gone():
    """SC-46: whoever settles there next finds nothing."""
    scene = Scene()
    scene.technologies(TEAL, "industrial_technology")
    scene.colony(TEAL, INNER, 4, factories=4, missile_base=2, advanced_base=1, planet_shield=1)
    scene.ships(TEAL, SCORPII, transport=1)
    scene.start_production().produce(teal=[Emigrate(INNER, 4), Build(INNER, "scout")])
    assert (scene.me(TEAL).colonies, scene.fleet(TEAL, SCORPII)) == ({}, {"scout": 1, "transport": 5})
    scene.end_movement()
    scene.land(INNER, 1)
    colony = scene.me(TEAL).colonies[INNER]
    assert (colony.factories, colony.bases, colony.planet_shield) == (0, {}, 0)


@pytest.mark.parametrize(
    ("item", "price", "needs"),
    [
        ("scout", 3, None),
        ("corvette", 8, None),
        ("fighter", 20, "fighter_ship"),
        ("death_star", 40, "death_star"),
        ("factory", 4, "industrial_technology"),
        ("factory", 4, "improved_industry"),
        ("factory", 3, "robotic_industry"),
        ("missile_base", 4, "missile_base"),
        ("advanced_base", 10, "advanced_missile_base"),
        ("planet_shield", 30, "planet_shield"),
    ],
)
def test_the_price_schedule(item, price, needs):
    """6.5.5, 6.5.9, and SC-42: any of the three industries permits factories."""
    if needs:
        everything = Scene().view().components.research
        others = [name for name in everything if name != needs and not (item == "factory" and "industr" in name)]
        assert Works(50, *others).refused(Build(INNER, item)) == "6.5.5"
    works = Works(50, *[needs] * bool(needs))
    works.do(Build(INNER, item))
    assert works.ledger.unspent == 60 - price
    colony = works.sealed()
    held = (
        {"factory": colony.factories, "planet_shield": colony.planet_shield} | colony.bases | works.fleet(TEAL, SCORPII)
    )
    assert {name: count for name, count in held.items() if count} == {item: 1}


@pytest.mark.parametrize(("orders", "cost"), [([1], 3), ([2], 5), ([3], 8), ([1, 1], 5), ([1, 3, 1], 13)])
def test_scouts_from_one_colony_pair_up(orders, cost):
    """SC-45."""
    works = Works(13, card=MINIMAL_40)
    works.do(*(Build(works.planet, "scout", count) for count in orders))
    assert works.ledger.unspent == 13 - cost


def test_a_colony_has_one_shield_and_any_number_of_bases():
    """6.5.11."""
    works = Works(80, "planet_shield", "missile_base")
    assert works.refused(Build(INNER, "planet_shield", 2)) == "6.5.1"
    assert Works(80, "planet_shield", planet_shield=1).refused(Build(INNER, "planet_shield")) == "6.5.1"
    works.do(Build(INNER, "missile_base", 24))
    assert works.sealed().missile_base == 24


@pytest.mark.parametrize(("ship", "limit"), [("scout", 34), ("corvette", 70), ("fighter", 50), ("death_star", 30)])
def test_the_stock_of_counters_limits_building(ship, limit):
    """3.8.5 and SC-4."""
    works = Works(80, "fighter_ship", "death_star", fleet={ship: limit - 1})
    assert works.refused(Build(INNER, ship, 2)) == "3.8.5"
    works.do(Build(INNER, ship))
    assert works.refused(Build(INNER, ship)) == "3.8.5"


def test_the_stock_limits_transports_and_their_bonus():
    """SC-4."""
    assert Works(20, fleet={"transport": 158}).refused(Emigrate(INNER, 1)) == "3.8.5"
    assert Works(20, fleet={"transport": 155}).refused(Emigrate(INNER, 3, 1)) == "SC-41"


@pytest.mark.parametrize(
    ("technologies", "working"),
    [
        (["industrial_technology"], 12),
        (["improved_industry"], 24),
        (["industrial_technology", "improved_industry"], 24),
        (["industrial_technology", "robotic_industry"], 30),
    ],
)
def test_factories_over_the_limit_for_the_grown_population_stand_idle_but_survive(technologies, working):
    """SC-42."""
    works = Works(10, *technologies, factories=30)
    assert works.ledger.output == 12 + working
    assert works.sealed().factories == 30


@pytest.mark.parametrize(
    ("technology", "factories", "emigrants", "room"),
    [("industrial_technology", 35, 0, 5), ("industrial_technology", 35, 10, 3), ("improved_industry", 70, 10, 6)],
)
def test_new_factories_are_limited_by_the_people_who_will_remain(technology, factories, emigrants, room):
    """SC-42: 48 million after growth, on a planet that holds 40."""
    works = Works(40, technology, card=TERRAN_40, factories=factories)
    works.do(*[Emigrate(works.planet, emigrants)] * bool(emigrants))
    assert works.refused(Build(works.planet, "factory", room + 1)) == "SC-42"
    works.do(Build(works.planet, "factory", room))
    assert works.ledger.output == 48 + factories  # The new ones first work in the next production.
    assert works.refused(Build(works.planet, "factory")) == "SC-42"


def test_robots_know_no_limit():
    """SC-42."""
    works = Works(1, "robotic_industry", factories=29)
    works.do(Build(INNER, "factory", 10))
    assert works.sealed().factories == 39


def two_colonies(*technologies, populations=(5, 5), factories=0):
    scene = Scene()
    scene.technologies(TEAL, *technologies)
    for planet, population in zip((INNER, OUTER), populations, strict=True):
        scene.colony(TEAL, planet, population, factories=factories)
    return scene.start_production()


def test_colonies_cannot_pool_points_for_an_item_but_can_for_research():
    """6.5.3, 6.5.4, and SC-45: nor do their scouts pair up."""
    scene = two_colonies()
    assert scene.refused(Build(INNER, "corvette")) == "6.5.3"
    scene.do(Build(INNER, "scout"), Research(INNER, "speed_3", 3), Build(OUTER, "scout"))
    assert scene.refused(Research(OUTER, "speed_3", 3)) == "6.5.1"
    scene.do(Research(OUTER, "speed_3", 2))
    assert scene.view(TEAL).sheet.research == {"speed_3": 5}


def test_points_cannot_be_saved():
    """6.5.8."""
    works = Works(5, card=MINIMAL_40)
    works.sealed()
    works.skip_to_production()
    assert works.ledger.unspent == 5


def test_a_colonys_orders_go_together_and_its_emigrants_come_first():
    """6.1.2, 6.1.5, and SC-39: the colonies may come in any order."""
    scene = two_colonies()
    scene.do(Research(OUTER, "speed_3", 1))
    assert scene.refused(Emigrate(OUTER, 1)) == "6.1.5"
    scene.do(Emigrate(INNER, 1))
    assert scene.refused(Research(OUTER, "speed_3", 1)) == "6.1.2"


def test_a_technology_works_from_the_moment_it_is_paid_off_but_no_output_is_redone():
    """6.5.6 and SC-39."""
    scene = two_colonies("industrial_technology", populations=(20, 9), factories=40)
    assert ledger_of(scene.view(TEAL), OUTER).output == 18
    assert scene.refused(Build(INNER, "factory")) == "SC-42"
    scene.do(Research(INNER, "improved_industry", 40), Build(INNER, "factory", 2))
    assert [ledger_of(scene.view(TEAL), planet).output for planet in (INNER, OUTER)] == [48, 27]


def test_orders_can_be_revised_until_all_have_sealed_and_then_take_effect_together():
    """SC-39: rose's new corvette besieges teal only afterwards, so teal's ships are built too."""
    scene = Scene()
    scene.colony(TEAL, INNER, 10)
    scene.colony(ROSE, OUTER, 10)
    scene.colony(ROSE, BARNARD, 1)
    scene.start_production()
    scene.apply(TEAL, Build(INNER, "corvette"))
    scene.apply(TEAL, Commit())
    assert scene.fleet(TEAL) == {}
    for action in (Reopen(), RemoveLine(0)):
        scene.apply(TEAL, action)
    for action in (Build(OUTER, "corvette"), Commit()):
        scene.apply(ROSE, action)
    assert scene.me(TEAL).besieged == ()
    scene.produce(teal=[Build(INNER, "scout")])
    assert (scene.fleet(TEAL), scene.fleet(ROSE)) == ({"scout": 1}, {"corvette": 1})
    assert scene.me(TEAL).besieged == (SCORPII,)
