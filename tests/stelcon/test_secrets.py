"""The Secrets table (supplement 5), row by row, in twin worlds.

Six play. Teal has the secret, violet is its teammate, and rose its enemy.
"""

import pytest

from starhall.engine import Commit, RemoveLine, Undo
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.chat import Say
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.operations import Scout
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.rests import Rest
from starhall.games.stelcon.rules.scouting import DiscardSector, LeaveSector
from starhall.games.stelcon.rules.standing import AskLevel, CardOrder, Priority
from starhall.games.stelcon.rules.verbs.skills import DiscardTops, KeepTops
from tests.stelcon.scenes import AMBER, LIME, ROSE, SKY, TEAL, VIOLET, Scene
from tests.stelcon.twins import Twins

SCRAMBLE = Play("scramble_fighters", "scramble")
PROBES = [SCRAMBLE, Play("changing_fate", "boost"), Hop("rose-probe", "L0"), Scout("L0"), Undo()]


def table(hand=("nebula",), **options):
    """Rose's Probe is at T1, next to L0 and to teal's L1. Everyone holds a card, and the next draws are fixed."""
    scene = Scene(**{"players": 6} | options)
    scene.sector("T1", ROSE, "xetar")
    scene.sector("L1", TEAL, "kestrel")
    scene.ship(ROSE, "probe", "T1")
    scene.top("conquest", *["combat_outpost"] * 6, *["combat_crew"] * 4)
    scene.hand(TEAL, *hand)
    for seat in scene.game.seats[1:]:
        scene.onlooker(seat)
    scene.dice(6, 1, 3)
    return scene


def twins_of(arrange, one, other, seat=TEAL, step="star_dock"):
    return Twins(arrange(one).start(seat, step), arrange(other).start(seat, step), PROBES)


def alike(arrange, seat=TEAL, step="star_dock"):
    """For a secret that is made in play, by doing something in the second world only."""
    return Twins(arrange().start(seat, step), arrange().start(seat, step), PROBES)


def attack(twins, at="L1"):
    """Rose, in its step 2, goes to battle."""
    for scene in twins:
        scene.hop("rose-probe", at)
        scene.commit()
        scene.fight(at)


def asked_in_each_poll(scene):
    asked = []
    while scene.window:
        asked.append([(seat, scene.view(seat).decision.terms) for seat in scene.game.waiting])
        scene.poll()
    return asked


# Cards in a hand.


@pytest.mark.parametrize("pace", ["live", "correspondence"])
@pytest.mark.parametrize(
    ("options", "privy"), [({}, (TEAL, VIOLET)), ({"open_hands": False}, (TEAL,)), ({"players": 4}, (TEAL,))]
)
def test_a_hand_changes_neither_who_is_polled_nor_for_how_long(options, privy, pace):
    def arrange(hand):
        scene = table(hand, pace=pace, **options)
        scene.hand(ROSE, "new_world")
        return scene

    useful = ("scramble_fighters", "changing_fate", "act_of_the_galaxy")
    twins = twins_of(arrange, useful, ("black_hole", "supernova", "solar_sails"), ROSE, "movement")
    attack(twins)
    polled = []
    for scene in twins:
        asked = asked_in_each_poll(scene)
        scene.declare(ROSE, "new_world")
        asked += asked_in_each_poll(scene)
        scene.done()
        polled.append(asked + asked_in_each_poll(scene))
    assert polled[0] == polled[1]
    assert TEAL in dict(polled[0][0])
    twins.assert_known_to(*privy)


@pytest.mark.parametrize(("open_hands", "privy"), [(True, (TEAL, VIOLET)), (False, (TEAL,))])
def test_the_order_of_the_conquest_deck_shows_only_in_what_one_draws(open_hands, privy):
    def arrange(card):
        scene = table(open_hands=open_hands)
        scene.top("conquest", card)
        return scene

    twins = twins_of(arrange, "supernova", "clones")
    for scene in twins:
        scene.skip_to(TEAL, "operations")
    twins.assert_known_to()
    for scene in twins:
        scene.skip_to(ROSE)
    twins.assert_known_to(*privy)


def test_the_id_of_a_played_card_tells_nothing_of_the_rest_of_the_hand():
    twins = twins_of(table, ("solar_sails", "hubris"), ("clones", "solar_sails"))
    for scene in twins:
        scene.play(TEAL, "solar_sails", target="rose-probe")
    twins.assert_known_to(TEAL, VIOLET)


# Hand sizes and limits, deck sizes and the discard piles.


def test_all_see_the_size_of_a_hand_its_limit_the_decks_and_the_discards():
    twins_of(table, ("nebula",), ("nebula", "nebula")).assert_known_to_all()
    scene = table(("nebula", "hubris"))
    scene.attach("L1", "trading_outpost")
    scene.run_down("sector", left=40)
    view = scene.start().view()
    assert (view.hand_sizes[TEAL], view.table.hand_limit(TEAL), view.deck_sizes) == (
        2,
        6,
        {"conquest": 107, "sector": 40},
    )
    scene.do(TEAL, Discard("hubris"), Discard("nebula"))
    assert scene.galaxy.discards["conquest"] == ("hubris", "nebula")
    assert len(scene.galaxy.discards["sector"]) == 8


# The order of the decks, future dice and the seed.


def test_nobody_knows_the_seed_or_so_the_order_of_the_decks():
    twins = twins_of(lambda seed: table(seed=seed), 1, 2)
    assert twins.scenes[0].game.world.decks != twins.scenes[1].game.world.decks
    for scene in twins:
        scene.skip_to(ROSE, "movement")
    attack(twins)
    for scene in twins:
        scene.pass_all()
    twins.assert_known_to()


def test_nobody_knows_the_dice_until_all_see_them():
    twins = alike(table, ROSE, "movement")
    twins.scenes[1].dice(5, 1)
    attack(twins)
    twins.assert_known_to()
    for scene in twins:
        scene.poll()
    twins.assert_known_to_all()


def with_top_sector(card):
    scene = table()
    scene.top("sector", card)
    return scene


def test_nobody_knows_the_next_sector_until_a_plan_is_committed():
    twins = twins_of(with_top_sector, "xetar", "murk", ROSE, "movement")
    for scene in twins:
        scene.hop("rose-probe", "L0")
        scene.do(ROSE, Commit())
    twins.assert_known_to()
    for scene in twins:
        scene.do(LIME, Commit())
    twins.assert_known_to_all()


# Cards seen by Telepath Crew.


@pytest.mark.parametrize(("deck", "cards"), [("sector", ("xetar", "murk")), ("conquest", ("supernova", "clones"))])
@pytest.mark.parametrize("keep", [True, False])
def test_a_telepaths_cards_are_its_teams_secret_unless_discarded(deck, cards, keep):
    def arrange(card):
        scene = table(open_hands=False)
        scene.ship(TEAL, "probe", "H0", "telepath_crew")
        scene.top("sector", "redvein")
        scene.top(deck, card)
        return scene

    twins = twins_of(arrange, *cards)
    for scene in twins:
        scene.use(TEAL, *scene.galaxy.cards, "peek")
        assert scene.heard(events.CardUsed)
    twins.assert_known_to(TEAL, VIOLET)
    for scene in twins:
        scene.do(TEAL, KeepTops() if keep else DiscardTops())
        scene.skip_to(ROSE)
    twins.assert_known_to(*(TEAL, VIOLET) if keep else twins.viewers)


# A face-down scouted sector, and one that a scout discards.


def scouted(card):
    """Teal is about to scout L0. Either card would be bridged to somewhere, were it face up."""
    scene = with_top_sector(card)
    scene.craft(TEAL, "L0", moved=1)
    scene.attach("T1", "trading_outpost")
    scene.craft(ROSE, "T1")
    return scene


def scouting(choice):
    twins = twins_of(scouted, "xetar", "papathan_node", step="operations")
    for scene in twins:
        scene.do(TEAL, Scout("L0"), choice)
        scene.skip_to(ROSE, "movement")
    return twins


def test_a_scouted_card_is_known_to_each_team_that_has_looked_and_all_know_who_has():
    twins = scouting(LeaveSector())
    twins.assert_known_to(TEAL, VIOLET)
    for scene in twins:
        scene.fly(scene.table.craft_of(ROSE)[0].id, "L0")
        scene.commit()
    twins.assert_known_to(TEAL, VIOLET)
    for scene in twins:
        scene.do(ROSE, Scout("L0"), LeaveSector())
        assert scene.galaxy.sectors["L0"].scouted_by == (TEAL, VIOLET, ROSE, LIME)
    twins.assert_known_to(TEAL, VIOLET, ROSE, LIME)
    assert [scene.view(VIOLET).scouted for scene in twins] == [{"L0": "xetar"}, {"L0": "papathan_node"}]


def test_a_scouted_card_gives_no_bridge_even_to_its_scout_until_a_ship_turns_it_up():
    twins = scouting(LeaveSector())
    assert len({str(scene.view(TEAL).situation.adjacent) for scene in twins}) == 1
    for scene in twins:
        scene.hop("rose-probe", "L0")
    twins.assert_known_to(TEAL, VIOLET)
    for scene in twins:
        scene.commit()
    twins.assert_known_to_all()


def test_all_see_the_card_that_a_scout_discards():
    scouting(DiscardSector()).assert_known_to_all()


# A sector turned down by SI-34.


def test_all_still_know_a_sector_that_was_turned_down_and_its_cards():
    scene = table()
    scene.attach("L1", "black_hole")
    scene.hand(ROSE, "warriors_fate")
    scene.start(ROSE, "movement")
    attack([scene])
    scene.pass_to("post")
    scene.play(ROSE, "warriors_fate")
    scene.pass_all()
    sector = scene.galaxy.sectors["L1"]
    assert (sector.face_down, sector.card, scene.cards_on("L1")) == (True, "kestrel", ["black_hole"])


# The open table.

OPEN = {
    "map": lambda scene: scene.lane("L1", "C0"),
    "ships": lambda scene: scene.ship(TEAL, "probe", "H0"),
    "squads": lambda scene: scene.craft(TEAL, "H0"),
    "MODs": lambda scene: scene.mod("H0", "gun"),
    "crews": lambda scene: scene.attach("rose-probe", "infiltrator_crew", owner=TEAL),
    "cards": lambda scene: scene.attach("L1", "our_only_hope"),
    "stored crews": lambda scene: scene.attach(scene.attach("L1", "genetic_libraries"), "telepath_crew"),
    "Star Docks": lambda scene: scene.dock(TEAL, probe="salvage_yard"),
    "fuel": lambda scene: scene.sector("R0", TEAL, explored=1),
    "points": lambda scene: scene.points(TEAL, 2),
}


@pytest.mark.parametrize("what", OPEN)
def test_a_spectator_sees_the_whole_table(what):
    scene = table()
    OPEN[what](scene)
    Twins(table().start(), scene.start()).assert_known_to_all()
    assert scene.view().galaxy == scene.game.world.galaxy


def test_all_see_a_pending_card():
    twins = alike(lambda: table(("black_hole",)))
    for scene, target in zip(twins, ("L1", "T1"), strict=True):
        scene.declare(TEAL, "black_hole", target=target)
        assert scene.window == "reply"
    twins.assert_known_to_all()


# Uncommitted hops.


@pytest.mark.parametrize("how", ["committed", "locked"])
def test_a_plan_is_its_teams_secret_until_it_is_committed_or_locked(how):
    def arrange():
        scene = table()
        scene.hand(ROSE, "new_world")
        return scene

    twins = alike(arrange, ROSE, "movement")
    twins.scenes[1].do(ROSE, Hop("rose-probe", "L0"), Commit())
    twins.scenes[1].do(LIME, RemoveLine(0), Undo(), RemoveLine(0))
    twins.scenes[1].do(ROSE, Hop("rose-probe", "L1"))
    for scene in twins:
        scene.do(ROSE, Discard("asteroid_field"))
        scene.do(LIME, Commit())
    twins.assert_known_to(ROSE, LIME)
    for scene in twins:
        scene.do(ROSE, Commit() if how == "committed" else Play("new_world", "open"))
    twins.assert_known_to_all()


# Poll answers, who has answered, standing orders and ask levels. Not even a teammate knows them.


def poll_in_battle(**options):
    def arrange():
        scene = table(("scramble_fighters", "changing_fate"), **options)
        scene.hand(ROSE, "scramble_fighters")
        return scene

    twins = alike(arrange, ROSE, "movement")
    attack(twins)
    return twins


def test_an_answer_that_is_not_carried_out_is_never_seen():
    twins = poll_in_battle()
    for scene, answer in zip(twins, (Pass(), SCRAMBLE), strict=True):
        scene.poll(rose=SCRAMBLE, teal=answer)
        scene.pass_all()
    twins.assert_known_to()


def test_nobody_sees_who_has_answered_or_in_what_order():
    twins = poll_in_battle()
    twins.scenes[1].do(TEAL, Pass())
    twins.assert_known_to(TEAL)
    for scene in twins:
        for seat in (ROSE, AMBER):
            scene.do(seat, Pass())
    twins.assert_known_to(TEAL)


@pytest.mark.parametrize(
    "settings",
    [
        [AskLevel("never")],
        [Rest("turn")],
        [Priority((SKY, AMBER))],
        [AskLevel("never"), CardOrder(1, "changing_fate", "boost", "post", location="L0")],
    ],
    ids=["level", "rest", "priority", "order"],
)
def test_settings_and_standing_orders_are_the_seats_alone(settings):
    twins = poll_in_battle()
    twins.scenes[1].do(TEAL, *settings)
    for scene in twins:
        scene.poll(rose=SCRAMBLE)
        scene.pass_all()
    twins.assert_known_to(TEAL)


def test_a_play_by_standing_order_looks_like_any_other():
    twins = poll_in_battle()
    twins.scenes[1].do(TEAL, CardOrder(1, "scramble_fighters", "scramble", "pre"), AskLevel("never"))
    twins.scenes[0].do(TEAL, SCRAMBLE)
    for scene in twins:
        scene.pass_all()
        assert [event.played.player for event in scene.heard(events.CardPlayed)] == [TEAL]
    twins.assert_known_to(TEAL)


# Team chat.


def test_only_the_team_knows_that_it_has_conferred():
    twins = alike(table, ROSE)
    twins.scenes[1].do(TEAL, Say("Hold the line"))
    for scene in twins:
        scene.skip_to(ROSE, "movement")
    twins.assert_known_to(TEAL, VIOLET)
