"""The component files, against supplement 1."""

from collections import Counter

from msgspec.structs import replace

from starhall.games.stelcon import RULES
from starhall.games.stelcon.components import Card, Effects, Mode
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.verbs import VERBS
from tests.stelcon.figures import HULLS, PINNED, RACES
from tests.stelcon.scenes import ROSE, TEAL, Scene

SHIPPED = RULES.components
# Copies, starters, and whether it may be played at any time.
CARDS = """combat_crew 5 3, explorer_crew 4 3, telepath_crew 3 2, infiltrator_crew 3 0, combat_outpost 6 3,
trading_outpost 4 2, salvage_outpost 4 2, refueling_outpost 4 2, planetary_cannon 3 1, genetic_libraries 2 1,
navigational_libraries 3 2, asteroid_field 6 3, gravity_well_destabilizer 2 0, our_only_hope 3 0 any, solar_sails 3 1,
plasma_boosters 3 1, fuzzy_dice 2 1, changing_fate 6 2 any, warriors_fate 4 0 any, no_fate 4 0 any, hubris 4 0 any,
act_of_the_galaxy 3 0 any, clones 2 0 any, nebula 2 0 any, scramble_fighters 4 0 any, solar_flares 3 1, supernova 1 0,
salvage_crew 3 0, defectors 2 0 any, new_world 3 0, black_hole 2 0, fighter_wing 2 0, charted_lane 2 0,
sabotage 2 0 any, demolition_raid 3 0, pirate_haven 3 0"""
# Guns, fuel and sensors.
SECTORS = """xetar 2 3 -1, targets_rest 2 3 -1, papathan_node 2 2 0, beacon_drift 1 1 1, ashfall 1 1 0, brindle 1 1 1,
clearwater 1 1 2, dunmere 2 1 0, ember_reach 2 1 1, flintgate 3 1 0, greywatch 3 1 1, halcyon 1 2 0, ixmoor 1 2 -1,
juniper 1 2 1, kestrel 2 2 0, lantern 2 2 1, murk 2 2 -1, northmark 3 2 0, orrery 3 2 1, pallas_deep 3 2 -1,
quagmire 1 3 -2, redvein 2 3 0, stronghold 3 3 0, tempest 3 3 -1, umber_crown 3 3 1"""


def rows(text):
    return [row.split() for row in text.split(",")]


def test_the_conquest_deck_has_115_cards_of_36_designs_and_30_starters():
    cards = SHIPPED.cards.values()
    assert (len(cards), sum(it.copies for it in cards), sum(it.starters for it in cards)) == (36, 115, 30)
    expected = {name: (int(copies), int(starters), bool(when)) for name, copies, starters, *when in rows(CARDS)}
    assert {it.card: (it.copies, it.starters, it.timing == "any_time") for it in cards} == expected


def test_the_sector_deck_has_50_cards_mostly_in_pairs():
    cards = SHIPPED.sectors.values()
    assert sum(it.copies for it in cards) == 50
    assert {it.sector: it.copies for it in cards if it.copies != 2} == {"xetar": 3, "papathan_node": 1}
    expected = {name: tuple(map(int, values)) for name, *values in rows(SECTORS)}
    assert {it.sector: (it.guns, it.fuel, it.sensors) for it in cards} == expected


def test_each_window_allows_what_supplement_3_1_lists():
    free = {"no_fate dismiss", "defectors steal", "sabotage sabotage", "scramble_fighters scramble"}
    free |= {"our_only_hope attach"}
    aboard = ("combat_crew", "explorer_crew", "telepath_crew", "infiltrator_crew", "salvage_crew", "solar_sails")
    pre = {"nebula no_rolls", "our_only_hope rally", "our_only_hope last_stand", "planetary_cannon fire"}
    pre |= {"fuzzy_dice spend", "fuzzy_dice attach", "plasma_boosters light", "plasma_boosters heavy"}
    expected = {
        "free": free,
        "pre": free | pre | {f"{card} attach" for card in aboard},
        "post": {"changing_fate boost", "hubris swap", "hubris boost", "warriors_fate extra_die", "fuzzy_dice spend"},
        "explore": {"changing_fate boost", "hubris boost"},
        "reply": {"act_of_the_galaxy cancel", "no_fate cancel", "clones copy"},
    }
    allowed = {when: {f"{it.card} {it.mode}" for it in SHIPPED.modes if when in it.windows} for when in expected}
    assert allowed == expected
    assert all("turn" in it.windows for it in SHIPPED.modes if "free" in it.windows)


def test_every_card_has_a_mode_and_every_verb_a_card():
    assert {mode.card for mode in SHIPPED.modes} == set(SHIPPED.cards)
    assert {mode.verb for mode in SHIPPED.modes} == set(VERBS)


def test_six_races_have_one_ship_of_each_hull():
    assert Counter((ship.race, ship.hull) for ship in SHIPPED.ships) == {(r, h): 1 for r in RACES for h in HULLS}


def test_tuning_leaves_what_the_rulebook_states_or_needs():
    syyzlok, probe = SHIPPED.races["syyzlok"], SHIPPED.classes["syyzlok", "probe"]
    dreadnaught = SHIPPED.classes["syyzlok", "dreadnaught"]
    assert (syyzlok.fuel, syyzlok.traits.first, syyzlok.traits.doubles) == (4, True, 5)
    assert (probe.firepower, probe.fuel, probe.sensors, dreadnaught.sensors) == (2, 1, 2, 1)
    assert probe.slots >= 1
    assert dreadnaught.firepower <= 4
    assert dreadnaught.slots >= 2
    assert {race.race: race.slots for race in SHIPPED.races.values()} == dict.fromkeys(RACES, 2) | {"vanguard": 0}


def test_only_what_the_rulebook_gives_is_marked_as_stated():
    assert {(it.race, it.hull): set(it.stated) for it in SHIPPED.ships if it.stated} == {
        ("syyzlok", "probe"): {"firepower", "fuel", "sensors"},
        ("syyzlok", "dreadnaught"): {"sensors"},
    }
    assert [it.race for it in SHIPPED.races.values() if {"fuel", "guns"} & set(it.stated)] == ["syyzlok"]
    assert [it.race for it in SHIPPED.races.values() if "name" not in it.stated] == ["wayfarers"]
    assert [it.hull for it in SHIPPED.hulls.values() if it.stated] == ["probe", "dreadnaught"]
    assert [it.sector for it in SHIPPED.sectors.values() if it.stated] == ["xetar", "targets_rest", "papathan_node"]
    told = Counter(("name" in it.stated, "effect" in it.stated) for it in SHIPPED.cards.values())
    assert told == {(True, True): 27, (True, False): 4, (False, False): 5}


def with_card(name, timing, verb, windows, **effects):
    card = Card(name, name.title(), 1, 0, timing, "")
    mode = Mode(name, "play", "Play it", verb, windows, Effects(**effects))
    return replace(PINNED, cards={**PINNED.cards, name: card}, modes=(*PINNED.modes, mode))


def test_a_new_attached_card_needs_only_data():
    scene = Scene(components=with_card("citadel", "your_turn", "to_sector", ("turn",), slots=2, fuel=2, firepower=3))
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, "citadel")
    scene.dice(1, 1)
    scene.start(step="operations").reload()
    scene.play(TEAL, "citadel", target="L1")
    assert (scene.yields("L1"), scene.table.free_slots(ROSE, "L1")) == (4, 2)
    scene.fight("L1")
    assert scene.sums[1] == (2 + 3 + 1, 0)


def test_a_new_interrupt_needs_only_data():
    scene = Scene(components=with_card("ambush", "any_time", "boost", ("post",), roll=4, wins_ties=-2))
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(ROSE, "ambush")
    scene.dice(1, 1)
    scene.start_battle("L1")
    assert scene.refusal(ROSE, Play("ambush", "play")) == "3.1"
    scene.pass_to("post")
    scene.play(ROSE, "ambush")
    assert scene.sums[1] == (2 + 1 + 4, -2)
