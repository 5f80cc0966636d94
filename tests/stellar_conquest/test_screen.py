"""The screen's drawing and gestures, without a browser."""

from random import Random

import pytest

import starhall
from starhall.games.stellar_conquest.routes import TURN, metric, turns_from
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from starhall.games.stellar_conquest.screen import chart
from tests.stellar_conquest.scenes import (
    AMBER,
    BARNARD,
    CANIS,
    CYGNI,
    DUBHE,
    HAMAL,
    INDI,
    KRUGER,
    ROSE,
    SCORPII,
    TEAL,
    Scene,
)
from tests.support.reader import Reader

TERRAN = 24  # A yellow card.


def reader(scene, seat=TEAL, **more):
    return Reader(scene.game, seat, scene.apply, scene.log, **more)


def destinations(scene, hex):
    return {(group.type, group.count, group.destination) for group in scene.me(TEAL).at(hex)}


def at_scorpii(**ships):
    scene = Scene()
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, SCORPII, **ships)
    return scene


# Movement.


def test_part_of_a_stack_is_sent_and_the_same_is_picked_again():
    scene = at_scorpii(scout=3, corvette=1).start()
    page = reader(scene)
    page.do(kind="tap", hex=SCORPII)
    page.click("One scout")
    page.click("Send to Hamal: 2 turns")
    page.click("Send to Barnard: 2 turns")
    assert destinations(scene, SCORPII) == {
        ("scout", 1, HAMAL),
        ("scout", 1, BARNARD),
        ("scout", 1, None),
        ("corvette", 1, None),
    }


def test_the_turns_shown_at_each_star_are_those_that_the_flight_takes():
    for star in (DUBHE, "Y14", "EE10", "Q20"):  # The last three lie in or behind clouds.
        scene = at_scorpii(scout=1)
        scene.explored(TEAL, *scene.board.stars)
        page = reader(scene.start())
        page.do(kind="tap", hex=SCORPII)
        target = page.control(f"Send to {scene.board.stars[star].name}")
        page.do(**target.gesture)
        while not scene.fleet(TEAL, star):
            scene.skip_to(TEAL)
        assert target.label.endswith(f": {scene.view().turn - 5} turns")


def test_the_turns_to_every_hex_agree_with_the_best_routes():
    board, random = Scene().board, Random(1)
    for speed in (2, 3, 8):
        for start in random.sample(board.hexes, 6):
            spent, stops = random.randint(0, speed), frozenset(random.sample(list(board.stars), 20))
            turns = turns_from(board, speed, start, spent, stops)
            for star in board.stars.keys() - {start}:
                assert turns[star] == metric(board, speed).cost(start, spent, star, stops - {start, star}) // TURN + 1


def test_sc_11_ships_that_would_stall_are_sent_only_after_a_warning():
    scene = at_scorpii(corvette=2).start()
    page = reader(scene)
    page.do(kind="tap", hex=SCORPII)
    page.click("Send to Dubhe: 4 turns, out of range")
    assert "will stall" in page.text
    assert destinations(scene, SCORPII) == {("corvette", 2, None)}
    page.click("Send anyway")
    assert destinations(scene, SCORPII) == {("corvette", 2, DUBHE)}


def test_unescorted_transports_are_warned_of_an_unexplored_star():
    page = reader(at_scorpii(transport=5).start())
    page.do(kind="tap", hex=SCORPII)
    page.click("Send to Barnard")
    assert "one chance in six" in page.text


def test_ships_under_way_are_moved_by_hand_along_lit_hexes():
    scene = Scene()
    scene.ships(TEAL, "AA18", scout=1, destination=HAMAL)
    page = reader(scene.start())
    page.do(kind="tap", hex="AA18", whole_stack=True)
    assert {c.gesture["hex"] for c in page.controls() if c.label.startswith("Move to")} == {"AA17", "AA16"}
    page.do(kind="tap", hex="AA17")
    assert scene.stacks(TEAL) == {"AA17"}


def test_idle_ships_raise_one_warning_and_then_a_turn_takes_one_click():
    scene = at_scorpii(corvette=1).start()
    page = reader(scene)
    page.click("End turn")
    assert scene.asked == (TEAL, "movement")
    page.click("Hold them and end turn")
    scene.do(page.automatic.action)
    assert scene.view().turn == 6
    page.click("End turn")
    scene.do(page.automatic.action)
    assert scene.view().turn == 7


def test_the_page_does_not_pass_over_a_landing_even_of_transports_that_hold():
    scene = Scene()
    scene.card(SCORPII, TERRAN)
    scene.ships(TEAL, SCORPII, transport=5, corvette=1, held=True)
    scene.start().end_movement()
    page = reader(scene)
    assert page.automatic is None
    page.set("Millions to land", 3)
    page.click("Land 3 million")
    assert [colony.population for colony in scene.me(TEAL).colonies.values()] == [3]


def test_holding_besiegers_are_asked_to_attack_only_on_request():
    for asks in (False, True):
        scene = at_scorpii(corvette=1, held=True)
        scene.colony(ROSE, SCORPII, 5)
        scene.start().skip_to(TEAL)
        page = reader(scene)
        page.do(kind="tap", hex=SCORPII)
        if asks:
            page.click("Ask me about attacking")
        page.click("End turn")
        assert (page.automatic is None) == asks


def test_unescorted_transports_are_warned_of_a_stop_on_the_way_and_of_an_escort_that_comes_late():
    scene = Scene()
    scene.explored(TEAL, CYGNI, HAMAL)
    scene.technologies(TEAL, "unlimited_range")
    scene.ships(TEAL, CYGNI, transport=6)
    scene.ships(TEAL, "A1", corvette=1, destination=KRUGER)
    page = reader(scene.start())
    for star, stop in (("Hamal", "Altair"), ("Kruger", "Kruger")):
        page.do(kind="select", hex=CYGNI)
        page.click(f"Send to {star}")
        assert f"They will stop at {stop}, which is unexplored" in page.text


def waits_in_company(scene, seat):
    """Whether the page waits for a click: with people at the table, and with bots alone."""
    return [reader(scene, seat, watched=watched).automatic is None for watched in (True, False)]


def test_in_company_the_page_waits_whatever_arrives_at_a_star():
    for ship, alone in (("scout", False), ("transport", True)):
        scene = Scene(turn=6)
        scene.card(SCORPII, TERRAN)
        scene.explored(TEAL, SCORPII)
        scene.ships(TEAL, "AA18", **{ship: 1}, destination=SCORPII)
        scene.start().end_movement()
        assert waits_in_company(scene, TEAL) == [True, alone]


def test_in_company_a_turn_in_which_nothing_arrives_still_passes_by_itself():
    scene = Scene(turn=6)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start().end_movement()
    assert waits_in_company(scene, TEAL) == [False, False]


def test_in_company_the_page_waits_with_or_without_factories_and_colonies():
    for factories in (0, 5):
        scene = at_scorpii(corvette=1)
        scene.colony(ROSE, SCORPII, 5, missile_base=1, factories=factories)
        scene.dice(6, 6)
        scene.start().end_movement()
        scene.attack(SCORPII)
        assert waits_in_company(scene, ROSE) == [True, bool(factories)]
    scene = Scene().start_production()
    assert waits_in_company(scene, TEAL) == [True, False]
    reader(scene).click("Go on")
    assert scene.view(TEAL).draft.committed


def test_an_undone_landing_leaves_the_news_and_skipping_it_asks_first():
    scene = Scene()
    scene.card(SCORPII, TERRAN)
    scene.ships(TEAL, SCORPII, transport=5, corvette=1)
    scene.start().end_movement()
    page = reader(scene)
    page.click("Land 5 million")
    assert "You founded" in page.text
    page.click("Undo")
    assert "You founded" not in page.text
    page.click("End turn without landing")
    assert scene.asked == (TEAL, "planets")
    page.click("Leave them in orbit")
    assert scene.view().turn == 6


def test_stalled_ships_are_flagged_with_the_post_that_would_free_them():
    scene = Scene()
    scene.colony(TEAL, BARNARD, 1)
    scene.ships(TEAL, "CC14", corvette=1, destination=DUBHE)
    scene.start().skip_to(TEAL)
    page = reader(scene)
    assert "Ships near Hamal have stalled" in page.text
    page.click("Near Hamal")
    page.click("Bring them into range with a post at Barnard")
    scene.end_movement()
    assert scene.fleet(TEAL, DUBHE) == {"corvette": 1}


def test_picking_the_rest_leaves_orders_alone_and_the_last_guard_is_warned_of():
    scene = at_scorpii(scout=1, corvette=1)
    scene.colony(TEAL, SCORPII, 5, people=ROSE)
    page = reader(scene.start())
    page.do(kind="tap", hex=SCORPII)
    page.click("One scout")
    page.click("Send to Hamal")
    page.click("Pick the idle")
    page.click("Send to Barnard")
    assert "the conquered colony will go free" in page.text
    page.click("Send anyway")
    assert destinations(scene, SCORPII) == {("scout", 1, HAMAL), ("corvette", 1, BARNARD)}


def test_the_player_can_choose_which_transports_land():
    scene = at_scorpii(transport=2)
    scene.ships(TEAL, SCORPII, transport=3, cet=True)
    scene.start().end_movement()
    page = reader(scene)
    page.click("Choose which transports land")
    page.set("Of these transports", 0)
    page.click("Land 3 million")
    assert [(group.count, group.cet) for group in scene.me(TEAL).groups] == [(2, False)]


# Battles.


def test_a_colony_wrested_in_battle_can_be_dealt_with_in_the_same_turn():
    scene = Scene(players=3)
    scene.colony(ROSE, SCORPII, 5, people=AMBER)
    scene.ships(ROSE, SCORPII, corvette=1)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.dice(1, 6)
    scene.start().end_movement()
    page = reader(scene)
    assert page.automatic is None
    page.set("Millions to destroy", 1)
    page.click("Destroy 1 of 5")
    assert [colony.population for colony in scene.me(TEAL).conquered()] == [4]


def test_any_two_of_three_colonies_can_be_attacked_and_each_attack_is_logged():
    scene = Scene(players=3)
    first, second, third = scene.card(HAMAL, 44)
    scene.ships(TEAL, HAMAL, corvette=9)
    for seat, planet in ((ROSE, first), (ROSE, second), (AMBER, third)):
        scene.colony(seat, planet, 5, missile_base=1)
    scene.dice(*[6] * 50)
    scene.start().end_movement()
    page = reader(scene)
    page.do(kind="set_amount", key=f"attack {third}", value=0)
    page.click("Attack 2 together")
    assert scene.view(TEAL).battle.planets == (first, second)
    for _ in range(2):
        scene.skip_to_planets()
        scene.attack(third)
    scene.skip_to_planets()
    assert reader(scene, AMBER).text.count("Teal attacked your colony") == 1
    assert "2 rounds" in reader(scene, AMBER).text


def test_targets_can_be_changed_and_every_die_is_shown():
    scene = at_scorpii(corvette=2)
    scene.ships(ROSE, SCORPII, scout=1, corvette=1)
    scene.dice(6, 3, 5)
    scene.start().end_movement()
    page = reader(scene)
    page.click("Choose targets myself")
    for target in ("scout 1", "corvette 1"):
        page.set(f"corvette shots at {target}", 0)
    assert "Fire" not in [control.label for control in page.controls()]
    page.set("corvette shots at scout 1", 2)
    page.click("Fire")
    reader(scene, ROSE).click("Fire")
    chrome = page.draw().chrome
    assert [face for face in "123456" if f'role="img" aria-label="{face}"' in chrome] == ["3", "5", "6"]
    assert "Rose lost 1 scout" in page.text


def test_only_the_attacker_and_the_owner_are_told_which_planet_is_under_attack():
    scene = Scene(players=3)
    scene.ships(TEAL, SCORPII, corvette=2)
    planet = scene.colony(ROSE, SCORPII, 5, missile_base=2)
    scene.start().end_movement()
    scene.attack(SCORPII)
    assert [scene.view(seat).battle.planets for seat in (TEAL, ROSE, AMBER, None)] == [
        (planet,),
        (planet,),
        ("",),
        ("",),
    ]
    told = [seat for seat in (TEAL, ROSE, AMBER, None) if "The colony is on Scorpii" in reader(scene, seat).text]
    assert told == [TEAL, ROSE]


def test_sc_25_a_withdrawal_that_range_could_punish_is_warned_of():
    for star, warned in ((INDI, True), (SCORPII, False)):
        scene = Scene()
        scene.ships(TEAL, star, corvette=1)
        scene.ships(ROSE, star, corvette=1)
        scene.dice(6, 6)
        scene.start().end_movement()
        assert ("out of range" in reader(scene).text) == warned


# Production.


def two_colonies(**research):
    scene = Scene(turn=8)
    scene.card(SCORPII, TERRAN)
    homes = scene.colony(TEAL, SCORPII, 27), scene.colony(TEAL, HAMAL, 10)
    scene.technologies(TEAL, **research)
    return scene.start_production(), *homes


def test_sc_41_emigrants_bring_their_bonus_and_the_totals_follow():
    scene, home, _ = two_colonies()
    page = reader(scene)
    page.set("Emigrants", 9)
    assert scene.view(TEAL).draft.lines == (Emigrate(home, 9, 2),)
    assert all(part in page.text for part in ("27 + 5 growth", "11 transports", "23 million", "21 IP left"))


def test_next_colony_goes_round_all_that_have_points_left():
    scene = Scene(turn=8)
    colonies = [scene.colony(TEAL, star, 5) for star in (SCORPII, HAMAL, BARNARD)]
    page, visited = reader(scene.start_production()), []
    for _ in colonies:
        page.click("Next colony")
        visited.append(page.ui.colony)
    assert visited == [*colonies[1:], colonies[0]]


def test_research_can_be_paid_by_all_colonies_together():
    scene, home, other = two_colonies()
    page = reader(scene)
    page.click("All colonies")
    page.set("IP for Fighter Ship", 35)
    assert scene.view(TEAL).draft.lines == (Research(home, "fighter_ship", 32), Research(other, "fighter_ship", 3))
    page.set("IP for Fighter Ship", 30)
    assert scene.view(TEAL).draft.lines == (Research(home, "fighter_ship", 30),)


def test_a_lost_colony_heads_the_news_and_the_production_sheet():
    scene = Scene(turn=8)
    scene.colony(TEAL, SCORPII, 5)
    scene.colony(TEAL, HAMAL, 5)
    scene.ships(ROSE, HAMAL, corvette=1)
    scene.start(ROSE).end_movement()
    scene.attack(HAMAL)
    assert "Since your last turn Rose now holds your colony on Hamal" in reader(scene).text
    scene.end_turn()
    assert "IP left Map Rose now holds your colony on Hamal" in reader(scene).text


def test_sc_41_the_bonus_can_be_declined():
    scene, home, _ = two_colonies()
    page = reader(scene)
    page.set("Emigrants", 9)
    page.set("Bonus", 0)
    assert scene.view(TEAL).draft.lines == (Emigrate(home, 9, 0),)


def test_sc_39_a_colony_already_worked_gains_from_industry_researched_afterwards():
    scene = Scene(turn=8)
    researcher, works = scene.colony(TEAL, SCORPII, 5), scene.colony(TEAL, HAMAL, 4, factories=8)
    scene.technologies(TEAL, "industrial_technology", improved_industry=39)
    page = reader(scene.start_production())
    page.do(kind="set_order", colony=works, what="build", name="scout", value=1)
    before = scene.view(TEAL).sheet.ledgers[0].output
    page.do(kind="set_order", colony=researcher, what="research", name="improved_industry", value=1)
    ledgers = scene.view(TEAL).sheet.ledgers
    assert [ledger.colony for ledger in ledgers] == [researcher, works]
    assert ledgers[1].output == before * 12 // 8


def test_orders_can_be_written_in_any_order_of_clicks():
    scene, home, other = two_colonies(industrial_technology=20)
    page = reader(scene)
    page.set("Scout to build", 2)
    page.do(kind="show", changes={"colony": other})
    page.set("IP for Industrial Technology", 99)
    page.do(kind="show", changes={"colony": home})
    page.set("Factory to build", 2)
    page.set("Emigrants", 3)
    draft = scene.view(TEAL).draft
    assert not draft.struck
    assert draft.lines == (
        Research(other, "industrial_technology", 5),
        Emigrate(home, 3, 1),
        Build(home, "scout", 2),
        Build(home, "factory", 2),
    )


def test_an_order_that_no_longer_stands_is_kept_with_its_rule_until_mended():
    scene, home, _ = two_colonies(industrial_technology=20)
    page = reader(scene)
    page.set("IP for Industrial Technology", 5)
    page.set("Factory to build", 2)
    page.set("IP for Industrial Technology", 4)
    assert "the factory order no longer stands" in page.text
    assert "Rule 6.5.5" in page.text
    assert "Seal orders" not in [control.label for control in page.controls()]
    page.click("Cut down to fit")
    assert scene.view(TEAL).draft.lines == (Research(home, "industrial_technology", 4),)


def test_unspent_points_raise_a_warning_that_can_invest_them():
    scene, *_ = two_colonies()
    page = reader(scene)
    page.click("Seal orders")
    unspent = int(page.text.partition(" IP unspent")[0].split()[-1])
    page.click("Speed 3")
    assert not scene.view(TEAL).draft.committed
    page.click("Fighter Ship")
    assert scene.view(TEAL).draft.committed
    assert sum(line.points for line in scene.view(TEAL).draft.lines) == unspent


def test_last_orders_are_repeated_as_far_as_they_still_can_be():
    scene, home, _ = two_colonies()
    scene.produce(teal=[Emigrate(home, 6, 2), Research(home, "speed_3", 15), Build(home, "corvette", 1)])
    scene.skip_to_production()
    reader(scene).click("Repeat last time")
    assert scene.view(TEAL).draft.lines == (Emigrate(home, 6, 2), Build(home, "corvette", 1))


# What is shown.


def test_a_star_shows_what_this_seat_learned_and_when():
    scene = Scene(players=3)
    scene.card(CANIS, TERRAN)
    scene.colony(ROSE, CANIS, 17)
    scene.ships(TEAL, CANIS, corvette=1)
    scene.start().skip_to_planets()
    texts = {}
    for seat in (TEAL, ROSE, AMBER, None):
        page = reader(scene, seat)
        page.do(kind="tap", hex=CANIS)
        texts[seat] = page.text
    assert "last surveyed on turn 5" in texts[TEAL]
    assert "Rose colony, as of turn 5" in texts[TEAL]
    assert [seat for seat, text in texts.items() if " 17 " in text] == [ROSE]
    assert [seat for seat, text in texts.items() if "Terran · holds" in text] == [TEAL, ROSE]
    assert [seat for seat, text in texts.items() if "face down" in text] == [ROSE, AMBER, None]


def test_a_colony_that_goes_free_is_still_known_to_its_conqueror():
    scene = Scene()
    planet = scene.colony(TEAL, SCORPII, 5, people=ROSE)
    scene.ships(TEAL, SCORPII, corvette=1, destination=BARNARD)
    scene.start().end_movement()
    assert scene.me(TEAL).surveys[SCORPII].colonies[planet].controller == ROSE
    assert planet not in [note.planet.id for note in chart.empty_planets(scene.view(TEAL))]


def test_a_later_post_does_not_blot_out_the_bases_that_were_seen():
    scene = Scene(players=3)
    scene.colony(ROSE, SCORPII, 5, missile_base=3)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.ships(ROSE, INDI, scout=1)
    scene.dice(6, 1)
    scene.start().end_movement()
    scene.attack(SCORPII)
    scene.skip_to(ROSE, turn=6)
    scene.do({"kind": "place_post", "star": SCORPII})
    page = reader(scene, AMBER)
    page.do(kind="tap", hex=SCORPII)
    assert "had a colony here on turn 6, and 3 missile bases on turn 5" in page.text
    assert not scene.view(ROSE).can_undo  # SC-14: what the post gave away stays known.


def test_the_news_tells_of_a_rival_stack_only_if_it_is_closing_on_a_colony():
    for destination, told in ((SCORPII, True), (HAMAL, False)):
        scene = Scene()
        scene.colony(TEAL, SCORPII, 5)
        scene.ships(TEAL, BARNARD, scout=1)
        scene.ships(ROSE, "AA16" if told else "AA18", scout=1, destination=destination)
        scene.start(ROSE).skip_to(TEAL)
        assert ("Rose has ships heading toward Scorpii" in reader(scene).text) == told


def test_names_stay_text():
    scene = Scene.opening()
    scene.finish()
    page = reader(scene, names={TEAL: "<i>x</i>", ROSE: '"><i>y'})
    for tab in ("", "log", "menu"):
        page.do(kind="show", changes={"tab": tab})
        drawing = page.draw()
        assert "&lt;i&gt;" in drawing.chrome
        assert "<i>" not in "".join([*drawing.overlay.values(), drawing.chrome])


@pytest.mark.parametrize(("players", "options"), [(4, {}), (2, {"tournament": True})])
def test_every_control_on_every_page_of_a_game_works(players, options):
    """Bots play, and at each kind of question a monkey clicks about on a copy of the game."""
    scene, random = Scene.opening(players, seed=3, **options), Random(3)
    bots = {seat: starhall.bot("normal", seed=3) for seat in scene.game.seats}
    visits = {}
    while True:
        kind = scene.question.kind if scene.game.waiting else "over"
        visits[kind] = visits.get(kind, 0) + 1
        if visits[kind] in (1, 7, 60, 250):
            for seat, clicks in ((scene.game.waiting or scene.game.seats)[0], 14), (scene.game.seats[-1], 3), (None, 2):
                click_about(scene, seat, random, clicks)
        if scene.game.result:
            break
        scene.do(bots[scene.seat].choose(scene.view(scene.seat)))
    assert {"production", "movement", "planets", "stay_or_withdraw", "over"} <= visits.keys()


def click_about(scene, seat, random, clicks):
    game, log = scene.game.clone(), list(scene.log)
    page = Reader(game, seat, lambda seat, action: log.extend(game.apply(seat, action)), log)
    for _ in range(clicks):
        controls = page.controls()
        kinds = sorted({control.gesture["kind"] for control in controls})
        kind = random.choice(kinds)
        control = random.choice([control for control in controls if control.gesture["kind"] == kind])
        value = {} if control.most is None else {"value": random.randint(0, control.most)}
        try:
            page.do(**control.gesture, **value)
        except starhall.IllegalAction as illegal:
            if illegal.rule not in ("3.7.4", "3.6.5", "4.3.2"):  # These are refused with their reason on purpose.
                raise
