"""Encounters, and battles round by round. With dice of 2 and 2 every shot in reach that needs a 4 or more hits."""

import pytest

from starhall.engine import Rewrite
from starhall.games.quantum import RULES, events
from starhall.games.quantum import orders as o
from starhall.games.quantum.reckoning import gunnery
from tests.quantum.scenes import (
    AMBER,
    AQUITON,
    FAR,
    FORT,
    GUARD,
    HULK,
    KRELL,
    LANCER,
    MISS,
    ROSE,
    SCOUT,
    SOL,
    SURE,
    TEAL,
    TERRANS,
    Scene,
    duel,
)

CHARTS = RULES.components
WALL = "BB armor armor armor armor armor armor armor particle"
TWELVE = (6, 6)


def ranges(scene, seat=TEAL):
    return [round.range for round in scene.battles(seat)[0].rounds]


def shots(scene, own=True, seat=TEAL):
    return scene.deeds("fires", "fires early", own=own, seat=seat)


def first_damage(scene):
    """To the Krell."""
    return shots(scene, own=False, seat=ROSE)[0][1].damage


# Whether there is a battle.


@pytest.mark.parametrize(
    ("own", "theirs", "faster", "fight"),
    [
        ("auto", "auto", TEAL, True),
        ("accept", "accept", TEAL, False),
        ("seek", "accept", ROSE, True),
        ("seek", "avoid", TEAL, True),
        ("seek", "avoid", ROSE, False),
        ("seek", "avoid", None, False),
    ],
)
def test_battle_needs_two_who_will_or_a_seeker_that_is_engine_superior(own, theirs, faster, fight):
    """The standing order `engage`. QT-41: a narrow advantage forces nothing."""
    assert bool(duel([LANCER], [LANCER], faster, {"engage": own}, {"engage": theirs}).year(*MISS).battles()) == fight


@pytest.mark.parametrize(("odds", "foes", "fight"), [("2", 2, True), ("2", 3, False), ("3", 3, True), ("off", 9, True)])
def test_a_fleet_avoids_long_odds_and_gives_up_the_orbit(odds, foes, fight):
    """The standing order `odds`."""
    scene = duel([LANCER], [LANCER] * foes, own_orders={"odds": odds})
    scene.race().fleets["Own"].orbit = True
    assert bool(scene.year(*MISS * 3).battles()) == scene.race().fleets["Own"].orbit == fight


@pytest.mark.parametrize(
    ("design", "defend", "day"), [(GUARD, "system", 1), (GUARD, "orbit", 115), (FORT, "system", 115)]
)
def test_bases_and_those_who_wait_with_them_fight_only_at_orbit(design, defend, day):
    """The standing order `defend`. A side with a base is the slower."""
    scene = Scene().war().population(ROSE, FAR).tech(ROSE, fusion=3).fleet(TEAL, FAR, "Own", GUARD)
    scene.fleet(ROSE, FAR, "Foe", design, orbit=True, defend=defend).do(o.Hold("Own", 100), o.Orbit("Own"))
    battle = scene.year(*MISS).battles()[0]
    assert (battle.day, battle.faster) == (day, design == FORT)


def test_a_draw_holds_both_for_ten_days_and_keeps_the_peace_for_ninety_unless_reinforced():
    scene = duel([LANCER], [LANCER]).year(*MISS)
    assert [(it.day, it.outcome, len(it.rounds)) for it in scene.battles()] == [
        (day, "draw", 60) for day in (1, 91, 181, 271)
    ]
    scene = duel([LANCER], [LANCER]).fleet(TEAL, SOL, "More", LANCER).do(o.Move("More", FAR)).year(*MISS)
    assert [it.day for it in scene.battles()][:2] == [1, 60]


def test_twelve_quiet_rounds_are_a_draw():
    scene = duel([WALL], [WALL], own_orders={"range": "extreme", "cpa": "short"}).year(*MISS)
    assert (scene.battles()[0].outcome, len(ranges(scene))) == ("draw", 12 + 12)


@pytest.mark.parametrize(("order", "jumps"), [("continue", [(70, SOL)]), ("hold", [])])
def test_a_battle_delays_the_winner_ten_days(order, jumps):
    """The standing order `afterwin`."""
    scene = duel([GUARD], [SCOUT], own_orders={"afterwin": order}).do(o.Move("Own", SOL)).year()
    assert (scene.battles()[0].outcome, scene.race(ROSE).ships, scene.jumps()) == ("won", {}, jumps)


def test_with_three_sides_the_owner_of_the_population_fights_first():
    scene = Scene(3).war().war(TEAL, AMBER).war(ROSE, AMBER).population(AMBER, FAR).population(ROSE, "9/5")
    for seat in (TEAL, ROSE, AMBER):
        scene.fleet(seat, FAR, "Fleet", LANCER)
    scene.year(*MISS * 3)
    assert [it.day for it in scene.battles(AMBER)][:2] == [1, 11]
    assert 21 in [it.day for it in scene.battles(TEAL)]


@pytest.mark.parametrize(
    ("order", "waves"), [("together", [2]), ("fastfirst", ["S2", "S1"]), ("slowfirst", ["S1", "S2"])]
)
def test_mixed_rungs(order, waves):
    """The standing order `speed`."""
    scene = duel(["FF ion", "FF ion gravitic"], [GUARD], None, {"speed": order, "retreat": "never"}).year(*SURE)
    assert [len(it.own) if order == "together" else it.own[0].name for it in scene.battles()] == waves


# Range.


@pytest.mark.parametrize(("fusion", "gravitic"), [(5, 3), (6, 5)])
@pytest.mark.parametrize(("dice", "faster"), [((4, 3), True), ((3, 4), False), ((3, 3), False)])
def test_equal_drives_roll_for_the_narrow_advantage(fusion, gravitic, dice, faster):
    """On a tie it goes to the side with fewer units."""
    scene = Scene().war().population(ROSE, "9/5").tech(fusion=fusion).tech(ROSE, gravitic=gravitic)
    scene.fleet(TEAL, FAR, "Own", LANCER, LANCER).fleet(ROSE, FAR, "Foe", "DD armor ion gravitic")
    assert scene.year(*dice, *MISS).battles()[0].faster == faster


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ({"range": "pointblank"}, [4, 4, 3, 3, 2, 2, 1, 1, 0, 0, 0, 0, 0, 0]),
        ({"range": "pointblank", "cpa": "short"}, [4, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0]),
        ({"range": "long"}, [4, 4, 3, 3, 2, 2, 1, 1, 1, 2, 2, 2, 3, 3]),
        ({"range": "medium", "cpa": "pointblank"}, [4, 4, 3, 3, 2, 2, 1, 1, 0, 0, 0, 1, 1, 1]),
    ],
)
def test_the_range_closes_to_cpa_and_then_shifts_every_third_round(orders, expected):
    """QT-42, and the standing orders `range` and `cpa`."""
    assert ranges(duel([LANCER], [LANCER], own_orders=orders).year(*MISS))[:14] == expected


def test_range_auto_stands_off_where_the_weapons_seen_cannot_reach():
    scene = duel(["DD armor missile missile"], [WALL]).year(*MISS)
    assert (ranges(scene)[-1], scene.race().contacts[KRELL].weapons_seen) == (3, ("particle",))


def axial(**orders):
    scene = Scene().war().population(ROSE, "9/5").tech(laser=3, fusion=2)
    scene.fleet(TEAL, FAR, "Own", "BB armor laser axial:laser abs", demand="no", **{"shields": "never", **orders})
    return scene.fleet(ROSE, FAR, "Foe", WALL).year(*MISS)


def test_an_axial_laser_3_reaches_extreme_and_an_ordinary_one_does_not():
    fired = [round for round, _ in shots(axial(range="pointblank"))]
    assert (fired.count(1), fired.count(3), fired.count(20)) == (2, 4, 4)
    assert gunnery.damage(CHARTS.weapons["laser"], 3, axial=True) == 9


def test_a_ship_that_keeps_the_range_open_cannot_fire_its_axial_mount():
    """QT-42."""
    fired = [round for round, _ in shots(axial(range="medium"))]
    assert (fired.count(6), fired.count(7), fired.count(20)) == (4, 2, 2)


@pytest.mark.parametrize(
    ("fallback", "goes_to"), [("supply", SOL), ("hold", None), ("continue", "7/6"), ("6/6", "6/6")]
)
def test_the_faster_side_withdraws_on_its_losses(fallback, goes_to):
    """The standing orders `retreat` and `fallback`. It avoids battle there for the rest of the year."""
    orders = {"retreat": "2", "fallback": fallback}
    scene = duel([HULK], [HULK], TEAL, orders, {"block": "never"}).do(o.Move("Own", "7/6"))
    scene.year(*(2,) * 20, *MISS)
    assert [(it.outcome, it.rounds[-1].range) for it in scene.battles()] == [("withdrew", 4)]
    assert (scene.battles(ROSE)[0].outcome, scene.race().fleets["Own"].at) == ("won", goes_to or FAR)


def test_the_slower_side_cannot_retreat():
    scene = duel([HULK], [HULK], ROSE, {"retreat": "2"}, {"retreat": "never"}).year(*(2,) * 20, *MISS)
    assert scene.battles()[0].outcome == "draw"


# Fire.


@pytest.mark.parametrize(("dice", "damage"), [((3, 3), 5), ((3, 4), 2), ((4, 4), None)])
def test_ion_3_with_electronics_2_at_a_destroyer_at_medium(dice, damage):
    """It needs a 7. QT-43: an equal roll is halved. The Krell Particle Beam first fires in round 5, after it."""
    scene = Scene().war().population(ROSE, "9/5").tech(ion=3, electronics=2, fusion=2)
    scene.fleet(TEAL, FAR, "Own", "DD armor ion").fleet(ROSE, FAR, "Foe", "DD armor particle")
    round, shot = shots(scene.year(*TWELVE * 2, *dice, *MISS), own=False, seat=ROSE)[2]
    assert (round, shot.damage) == (5, damage)


def test_twos_and_twelves_go_by_the_natural_dice():
    """QT-43."""
    assert (gunnery.dealt(5, 2, 1, True), gunnery.dealt(5, 12, 14, True, 2), gunnery.dealt(5, 8, 7, True, 1)) == (
        5,
        None,
        2,
    )


@pytest.mark.parametrize(("size_modifier", "damage"), [(True, None), (False, 1)])
def test_frigates_are_harder_to_hit(size_modifier, damage):
    assert first_damage(duel([HULK], ["FF armor particle"], size_modifier=size_modifier).year(2, 2, *MISS)) == damage


def test_reflective_armor_goes_first_to_lasers_and_last_to_the_rest():
    ship = Scene().fleet(TEAL, SOL, "Mirror", "DD armor reflective").race().ships["S1"]
    assert (gunnery.absorb(ship, 3, laser=True), ship.reflective, ship.armor) == (True, 4, 8)
    assert (gunnery.absorb(ship, 12, laser=False), ship.reflective, ship.armor) == (True, 0, 0)
    assert not gunnery.absorb(ship, 1, laser=False)


def test_a_black_hole_takes_away_electronics_and_em_shields():
    scene = Scene().war().population(ROSE, "9/5").system(FAR, "black hole").tech(ROSE, electronics=9).tech(gravitic=2)
    scene.fleet(TEAL, FAR, "Own", "CA armor ion gravitic").fleet(ROSE, FAR, "Foe", "CA armor particle gravitic")
    assert first_damage(scene.year(2, 2, *MISS)) == 3


@pytest.mark.parametrize(
    ("dice", "effect", "damage", "check"),
    [
        ((1, 1), "reactor", 3, lambda ships: not ships),
        ((1, 2), "generator", 3, lambda ships: ships["S1"].faults == ("generator",)),
        ((1, 3), "drive", 3, lambda ships: ships["S1"].faults == ("drive",)),
        ((1, 4), "electronics", 3, lambda ships: gunnery.electronics(ships["S1"]) == 0),
        ((1, 5), "weapon", 3, lambda ships: len(ships["S1"].wrecked) == 1),
        ((1, 6), "double", 6, lambda ships: ships["S1"].armor == 52 - 6),
        ((2, 6), "em", 3, lambda ships: not gunnery.em_shielded(ships["S1"])),
        ((4, 6), "slowed", 3, lambda ships: ships["S1"].faults == ("slowed",)),
        ((5, 6), "triple", 9, lambda ships: ships["S1"].armor == 52 - 9),
        ((6, 6), "bridge", 3, lambda ships: not ships["S1"].faults),
    ],
)
def test_critical_hits(dice, effect, damage, check):
    """C8: an Ion Beam's 3 is one. Only the ship's owner hears of it."""
    scene = duel([HULK], ["BB " + "armor " * 6 + "particle particle"]).year(1, 2, *dice, 1, *MISS)
    assert ([it.result for _, it in scene.deeds("critical", seat=ROSE)], scene.deeds("critical")) == ([effect], [])
    assert first_damage(scene) == damage
    assert check(scene.race(ROSE).ships)


def test_a_bridge_hit_stops_a_round_of_fire():
    scene = duel([HULK], [HULK]).year(1, 2, *TWELVE, *TWELVE, 1, *MISS)
    assert [round for round, _ in shots(scene, seat=ROSE)][:3] == [3, 5, 6]


def test_a_ship_that_loses_its_drive_keeps_its_range_until_the_enemy_closes():
    dice = (1, 2, 1, 3, 1, *MISS)
    scene = duel([HULK], [WALL, WALL], own_orders={"range": "pointblank"}).year(*dice)
    assert {it.unit for _, it in shots(scene, seat=ROSE)} == {"S2"}
    assert set(ranges(duel([HULK], [WALL], own_orders={"range": "long"}).year(*dice))[2:]) == {3}
    assert ranges(duel([HULK], [WALL], own_orders={"range": "short"}).year(*dice))[-1] == 1


@pytest.mark.parametrize(("order", "rounds"), [("no", [3, 5, 7]), ("yes", [3, 4, 5]), ("losing", [3, 5, 7])])
def test_heavy_guns_fire_every_other_round_unless_intensively(order, rounds):
    """The standing order `intensive`."""
    scene = duel(["BB armor armor heavygun"], [WALL], own_orders={"intensive": order}).year(*(4, 5) * 2000)
    assert [round for round, _ in shots(scene)][:3] == rounds


def test_intensive_fire_wrecks_the_mount_on_a_ten():
    orders = {"intensive": "losing", "retreat": "2"}
    scene = duel(["BB armor armor heavygun lightgun"], [HULK], ROSE, orders).year(*TWELVE * 2, 2, 2, 1, 5, 5, *MISS)
    assert [(round, it.weapon) for round, it in scene.deeds("wrecks mount")] == [(4, "heavygun")]


@pytest.mark.parametrize(("order", "rounds"), [("idle", [1, 2]), ("always", [1, 2, 3, 4]), ("never", [])])
def test_anti_missile_fire(order, rounds):
    """C7, and the standing order `antimissile`. A shot at a missile is not also fired at a ship."""
    scene = duel(
        ["CA armor armor armor armor ion"], ["CA armor armor armor armor missile"], TEAL, {"antimissile": order}
    )
    scene.year(*SURE)
    assert [round for round, _ in scene.deeds("intercepts") if round < 5] == rounds
    assert (3 in [round for round, _ in shots(scene)]) == (order != "always")
    assert shots(scene, own=False)[0][1].result == ("hit" if order == "never" else "intercepted")


@pytest.mark.parametrize(("order", "results"), [("approach", "absorbed"), ("always", "absorbed"), ("never", "hit")])
def test_a_shield_absorbs_a_hit_for_each_level(order, results):
    """The standing order `shields`. One that is not knocked down is whole again after the battle."""
    scene = Scene().war().population(ROSE, "9/5").tech(abs=2, fusion=2).fleet(ROSE, FAR, "Foe", HULK)
    scene.fleet(TEAL, FAR, "Own", WALL + " abs", shields=order).year(2, 2, *[1] * (order == "never"), *MISS)
    assert (shots(scene, own=False)[0][1].result, scene.race().ships["S1"].faults) == (results, ())
    assert bool(shots(scene)) == (order != "always")


def test_a_shield_that_is_knocked_down_needs_repair():
    scene = duel([WALL + " abs"], [HULK]).year(2, 2, *MISS)
    assert (scene.race().ships["S1"].faults, scene.deeds("shield down")[0][0]) == (("shield",), 3)


@pytest.mark.parametrize(
    ("order", "targets"),
    [("threat", "BB"), ("weakest", "CC"), ("largest", "AA"), ("smallest", "CC"), ("spread", "BA")],
)
def test_targets(order, targets):
    """The standing order `target`. Size is unknown until Medium range."""
    scene = duel([LANCER], [WALL, "CA armor armor particle particle", SCOUT], TEAL, {"target": order}).year(*MISS)
    assert "".join(it.target for round, it in shots(scene) if round == 5) == targets
    assert order not in ("largest", "smallest") or shots(scene)[0][1].target == "B"


@pytest.mark.parametrize(
    ("ram", "evade", "die", "result"),
    [
        ("always", "no", 1, "hit"),
        ("always", "yes", 4, "hit"),
        ("always", "yes", 3, "miss"),
        ("desperate", "yes", 4, "hit"),
    ],
)
def test_ramming(ram, evade, die, result):
    """QT-44, and the standing orders `ram` and `evade`. The rammer is Engine Superior, and fired on five times."""
    scene = duel([SCOUT], [WALL], TEAL, {"ram": ram}, {"evade": evade}).year(*TWELVE * 5, die, *MISS)
    assert (scene.deeds("rams")[0][0], scene.deeds("rams")[0][1].result) == (9, result)
    assert result == "miss" or scene.race().ships == scene.race(ROSE).ships == {}


@pytest.mark.parametrize(
    ("ram", "own", "theirs"), [("never", SCOUT, WALL), ("desperate", LANCER, WALL), ("always", HULK, LANCER)]
)
def test_no_ram_while_armed_or_at_a_smaller_ship(ram, own, theirs):
    scene = duel([own, LANCER.replace("ion", "particle")][: 1 + (ram == "never")], [theirs], TEAL, {"ram": ram})
    assert scene.year(*MISS).deeds("rams") == []


# Surrender and prizes.


def demanding(own=None, theirs=None, foe="DD armor particle"):
    return duel(
        ["BB armor armor particle particle particle"],
        [foe],
        TEAL,
        {"demand": "yes", "cpa": "short", **(own or {})},
        theirs,
    )


BEFORE_DEMAND = TWELVE * 4 * 3  # Four Particle Beams, in rounds 5 to 7.


@pytest.mark.parametrize(("die", "what"), [(4, None), (5, "scuttles"), (6, "surrenders")])
def test_demands_start_at_cpa_and_repeat_every_third_round(die, what):
    """QT-32, C10, and the standing order `demand`."""
    scene = demanding().year(*BEFORE_DEMAND, die, *MISS)
    assert [round for round, _ in scene.deeds("demands")] == ([7] if what else [7, 10])
    assert [it.what for round, it in scene.deeds("scuttles", "surrenders") if round == 7] == [what] * bool(what)
    assert (len(scene.race().ships), scene.race().kills) == (1 + (die != 5), 1)


def test_no_demand_without_the_weapons_the_speed_or_the_order_nor_of_a_hive():
    """QT-32."""
    slower = demanding().tech(ROSE, fusion=3).damage(ROSE, "S1", tech={"fusion": 3, "electronics": 1, "particle": 1})
    hive = demanding().edit(ROSE, government="hive")
    for scene in (demanding(foe="DD armor particle particle"), slower, demanding({"demand": "no"}), hive):
        assert scene.year(*MISS).deeds("demands") == []
    assert duel([LANCER], [WALL, WALL], TEAL, {"demand": "yes"}).year(*MISS).deeds("demands")


@pytest.mark.parametrize(
    ("opinion", "die", "yields"), [({"restraint_shown": True}, 4, True), ({"exterminated": True}, 6, False)]
)
def test_what_a_race_remembers_changes_the_roll(opinion, die, yields):
    scene = demanding().opinion(ROSE, TERRANS, **opinion).year(*BEFORE_DEMAND, die, *MISS)
    assert bool(scene.deeds("surrenders")) == yields


@pytest.mark.parametrize(
    ("prizes", "kept", "executed"), [("keep", 2, False), ("destroy", 1, False), ("execute", 1, True)]
)
def test_what_becomes_of_prizes(prizes, kept, executed):
    """The standing orders `surrender` and `prizes`. 2.5.1: after an execution that race never surrenders again."""
    scene = demanding({"prizes": prizes, "warfare": "unrestrained"}, {"surrender": "yield"}).year(*BEFORE_DEMAND, 1)
    assert (len(scene.race().ships), scene.race(ROSE).contacts[TERRANS].executed) == (kept, executed)
    scene.fleet(ROSE, FAR, "Next", "DD armor particle", surrender="yield").year(*MISS)
    assert bool(scene.deeds("surrenders")) != executed
    assert scene.race(ROSE).contacts[TERRANS].restraint_shown != executed  # QT-31: spared in two battles.


@pytest.mark.parametrize(("government", "how"), [("autocracy", "captured"), ("hive", "destroyed")])
def test_the_winner_takes_immobile_units(government, how):
    scene = duel([GUARD], [SCOUT], None).edit(ROSE, government=government).damage(ROSE, "S1", faults=("drive",))
    assert scene.year().last(events.ShipLost, ROSE).how == how


def test_unarmed_ships_escape_a_winner_that_is_not_engine_superior():
    scene = duel([GUARD], ["FF ion", SCOUT], None, {"retreat": "never"}, {"retreat": "never"}).year(6, 1, *SURE)
    assert ([it.outcome for it in scene.battles()], list(scene.race(ROSE).ships)) == (["won"], ["S2"])


# Commanders.


@pytest.mark.parametrize(("own", "theirs", "early"), [(0, 0, 0), (1, 0, 1), (3, 1, 2), (4, 0, 3), (5, 0, 6)])
def test_the_better_commander_fires_first(own, theirs, early):
    """QT-43: those weapons do not fire again. With the greatest lead, it is all of one ship."""
    scene = duel(["BB armor armor " + "ion " * 6], [HULK]).commander(TEAL, "Okafor", own, "S1")
    scene.commander(ROSE, "Skarn", theirs, "S1").year(*MISS)
    assert [it.what for round, it in shots(scene) if round == 3] == ["fires early"] * early + ["fires"] * (6 - early)


def test_an_early_shot_takes_one_off_the_roll_and_its_victim_does_not_reply():
    """QT-43."""
    scene = duel(["CA armor armor missile"], ["CA missile"]).commander(TEAL, "Okafor", 1, "S1").year(2, 3, *MISS)
    assert (len(ranges(scene)), shots(scene, own=False)) == (1, [])


def test_a_hive_fights_as_under_a_commander_of_level_3():
    scene = duel([GUARD], [HULK]).edit(government="hive").year(*MISS)
    assert (len([it for round, it in scene.deeds("fires early") if round == 3]), scene.race().commanders) == (3, {})


@pytest.mark.parametrize(("government", "battles"), [("democracy", [1, 2, 4, 6, 9]), ("autocracy", [1, 2, 3, 4, 6])])
def test_promotion(government, battles):
    """QT-45: the commander is named when first promoted."""
    scene, promoted = duel([LANCER], [LANCER]).edit(government=government), []
    for year in range(3):
        scene.year(*MISS)
        days = [it.day for it in scene.battles()]
        promoted += [4 * year + days.index(it.day) + 1 for it in scene.heard(events.CommanderNews)]
    assert (promoted, [it.level for it in scene.race().commanders.values()]) == (battles, [5])


@pytest.mark.parametrize("scout", [SCOUT, "FF armor ion"])
def test_battleships_earn_nothing_for_killing_a_scout(scout):
    scene = duel([HULK, HULK], [scout], own_orders={"retreat": "never"}).year(*SURE)
    assert (scene.battles()[0].outcome, scene.race().commanders) == ("won", {})


@pytest.mark.parametrize(("die", "how"), [(5, "wounded"), (6, "killed")])
def test_a_commander_falls_and_the_second_takes_over_a_round_later(die, how):
    scene = duel([HULK, HULK], [HULK], their_orders={"target": "spread"}).commander(TEAL, "Okafor", 1, "S1")
    scene.commander(TEAL, "Rook", 2, "S2", second=True).year(*TWELVE, 2, 2, *TWELVE, die, *MISS)
    early = [(round, it.unit[0]) for round, it in scene.deeds("fires early") if round < 6]
    assert early == [(3, "S"), (4, "A"), (5, "S"), (5, "S")]
    assert ("Okafor", how) in [(it.name, it.how) for it in scene.heard(events.CommanderNews)]


@pytest.mark.parametrize(("die", "taken"), [(1, True), (4, False)])
def test_a_commander_in_a_pod_is_picked_up_by_the_winner(die, taken):
    scene = duel(["CA missile"], ["CA armor armor missile"]).commander(TEAL, "Okafor", 0, "S1").year(*TWELVE, 2, 2, die)
    assert (list(scene.race(ROSE).prisoners), scene.race().commanders) == (["Okafor"] * taken, {})


def test_a_posting_to_another_system_takes_the_year():
    """QT-45."""
    scene = (
        Scene()
        .fleet(TEAL, SOL, "Home", LANCER, LANCER)
        .fleet(TEAL, FAR, "Away", LANCER)
        .commander(TEAL, "Rook", 1, "S1")
    )
    assert scene.do(o.Post("Rook", "S2")).view().desk.race.commanders["Rook"].ship == "S2"
    assert scene.do(o.Post("Rook", "S3")).view().desk.race.commanders["Rook"].ship is None
    assert scene.year().race().commanders["Rook"].ship == "S3"


def test_allies_fight_as_one_side_under_the_best_commander_less_one():
    """QT-26: the leader's range rules."""
    scene = duel([LANCER], [HULK], players=3, own_orders={"range": "pointblank"}).relate("alliance", other=AMBER)
    scene.war(AMBER).population(AMBER, "8/5").tech(AMBER, fusion=2).fleet(
        AMBER, FAR, "Help", LANCER, range="long", demand="no"
    )
    battle = scene.commander(AMBER, "Sable", 2, "S1").year(*MISS).battles()[0]
    assert ({it.race for it in battle.own}, battle.rounds[-1].range) == ({None, AQUITON}, 3)
    assert [round for round, _ in scene.deeds("fires early")][:2] == [3, 4]


@pytest.mark.parametrize(("order", "kind"), [("share", events.BattleReport), ("censor", events.TelemetryCensored)])
def test_telemetry_goes_to_allies(order, kind):
    """The standing order `telemetry`."""
    scene = duel([GUARD], [SCOUT], players=3).relate("alliance", other=AMBER).set(telemetry=order).year()
    assert [type(it) for it in scene.heard((events.BattleReport, events.TelemetryCensored), AMBER)] == [kind]


@pytest.mark.parametrize(("yard_ships", "day", "mounts"), [(True, 300, 1), (True, 200, 0), (False, 300, 0)])
def test_a_ship_in_the_yard_fights_only_by_option_in_its_last_days(yard_ships, day, mounts):
    """QT-46."""
    scene = Scene(yard_ships=yard_ships).war().population(ROSE, FAR).fleet(TEAL, FAR, "Own", HULK, demand="no")
    scene.do(o.DrawUp.of("New", "DD", {"ion": 3}), o.Build("New", FAR), seat=ROSE)
    scene.do(o.Hold("Own", day), o.Orbit("Own")).year(*MISS)
    assert sum(round == 3 for round, _ in shots(scene, own=False)) == mounts if mounts else scene.battles() == []


def test_a_second_posting_does_not_shorten_the_journey():
    """QT-45: nor does going ashore."""
    scene = Scene().fleet(TEAL, SOL, "Home", LANCER).fleet(TEAL, FAR, "Away", LANCER).commander(TEAL, "Rook", 1, "S2")
    for first in (o.Post("Rook", "S1"), o.Mothball("S2")):
        rook = scene.do(Rewrite((first, o.Post("Rook", "S1")))).view().desk.race.commanders["Rook"]
        assert (rook.ship, rook.posted_to) == (None, "S1")


@pytest.mark.parametrize(("die", "how"), [(1, "captured"), (4, "killed")])
def test_a_commander_rolls_for_a_pod_when_the_flagship_is_run_down_after_the_battle(die, how):
    """5.11.1."""
    scene = duel([SCOUT], [GUARD], ROSE).commander(TEAL, "Rook", 1, "S1").year(die)
    assert scene.last(events.CommanderNews).how == how


def test_a_commander_rolls_for_a_pod_when_the_flagship_is_scuttled():
    scene = duel([LANCER], [GUARD] * 2, ROSE, their_orders={"demand": "yes", "cpa": "short"})
    scene.commander(TEAL, "Rook", 1, "S1").commander(ROSE, "Isk", 1, "S1").year(*(5,) * 400)
    assert (scene.last(events.ShipLost).how, scene.race().commanders) == ("scuttled", {})


def test_a_fleet_whose_second_wave_wins_does_not_fall_back():
    scene = duel(["FF ion gravitic", *[GUARD] * 4], [GUARD], None, {"speed": "fastfirst", "retreat": "never"})
    assert [it.outcome for it in scene.set(ROSE, retreat="never").year(*SURE).battles()] == ["lost", "won"]
    assert (scene.race().fleets["Own"].withdrew, scene.jumps()) == (False, [])


def test_allies_in_the_war_count_toward_the_odds():
    scene = duel([LANCER], [HULK] * 3, None, {"odds": "2"}, players=3).relate("alliance", other=AMBER).war(AMBER)
    scene.population(AMBER, "8/5").fleet(AMBER, FAR, "Help", LANCER, odds="off").year(*MISS)
    assert {it.race for it in scene.battles(AMBER)[0].own} == {None, TERRANS}


def test_any_seeker_that_is_fast_enough_takes_a_convoy():
    """QT-13: a slower fleet beside it does not hold it back."""
    scene = Scene().war().population(ROSE, "9/5").fleet(ROSE, FAR, "Fast", LANCER).fleet(ROSE, FAR, "Slow", LANCER)
    scene.damage(ROSE, "S2", faults=("slowed",)).transport(TEAL, FAR, "Spear", regiment=1)
    assert [it.day for it in scene.year().heard(events.ConvoyLost)] == [1]
