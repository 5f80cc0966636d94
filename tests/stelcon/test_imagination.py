"""Unseen cards are dealt plausibly, and a footing changes only when a player would want to think again."""

import pytest

import starhall
from starhall.games.stelcon.rules.building import BuildShip
from starhall.games.stelcon.rules.endings import OfferDraw
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.verbs.skills import KeepTops
from tests.stelcon.figures import RACES
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene
from tests.support.imagined import changed, checked, disguised, many, play, rehearsed

PIECES = "your ships or squads have been lost or have moved"
SECTORS = "a sector of yours has changed hands or been destroyed"
FITTINGS = "the cards or MODs on your ships or sectors have changed"
NEAR = "a rival's ships have come or gone next to your pieces or sectors"


def test_twin_worlds_give_the_same_game():
    def arrange(card, sector, seed):
        scene = Scene(seed=seed)
        scene.hand(TEAL, card)
        scene.face_down("L0", sector, TEAL)
        return scene.start().game

    one, other = arrange("nebula", "kestrel", 1), arrange("hubris", "xetar", 2)
    assert disguised(one, ROSE) == disguised(other, ROSE)
    assert disguised(one, TEAL) != disguised(other, TEAL)


@pytest.mark.parametrize("players", [2, 5])
def test_the_first_hands_and_the_top_of_the_deck_are_the_starters(players):
    """SI-2."""
    game = play(starhall.new_game("stelcon", players, seed=1), None, most=players)
    starters = sorted(name for name, card in game.components.cards.items() for _ in range(card.starters))
    worlds = many(game.view(TEAL))
    for world in worlds:
        assert sorted([*sum(world.hands.values(), ()), *world.decks["conquest"]][:30]) == starters
    assert len({world.hands[ROSE] for world in worlds}) > 20


def test_after_a_reshuffle_any_unseen_card_can_be_in_a_hand():
    scene = Scene(2)
    scene.run_down("conquest")
    scene.start().skip_to(ROSE)
    cards = scene.game.components.cards
    assert any(not cards[card].starters for world in many(scene.view(ROSE)) for card in world.hands[TEAL])


def test_cards_that_the_side_has_seen_stay_where_they_are():
    scene = Scene(6)
    scene.hand(VIOLET, "clones")
    scene.face_down("L0", "xetar", TEAL, VIOLET)
    scene.face_down("L1", "kestrel", ROSE)
    telepath = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.top("conquest", "supernova")
    scene.start().use(TEAL, telepath, "peek")
    peeking = checked(scene.view(ROSE), 1)
    assert peeking.view(TEAL).foreseen["conquest"] == peeking.world.decks["conquest"][0]
    scene.do(TEAL, KeepTops())
    worlds = many(scene.view(TEAL))
    assert {(it.hands[VIOLET], it.face_down["L0"], it.decks["conquest"][0]) for it in worlds} == {
        (("clones",), "xetar", "supernova")
    }
    assert len({world.face_down["L1"] for world in worlds}) > 5


@pytest.mark.parametrize(("pace", "waiting"), [("live", (ROSE, AMBER)), ("correspondence", (ROSE,))])
def test_in_a_poll_my_answer_is_in_and_the_rivals_who_are_asked_have_yet_to_give_theirs(pace, waiting):
    scene = Scene(pace=pace)
    scene.sector("L1", ROSE)
    scene.ship(TEAL, "probe", "L1")
    for seat in (TEAL, ROSE, AMBER):
        scene.onlooker(seat)
    scene.start_battle("L1").do(TEAL, Pass())
    assert set(checked(scene.view(TEAL), 1).waiting) == set(waiting)


def test_a_rivals_offer_of_a_draw_stands():
    scene = Scene(2).start()
    scene.do(ROSE, OfferDraw())
    game = checked(scene.view(TEAL), 1)
    game.apply(TEAL, OfferDraw())
    assert game.result.winners == (TEAL, ROSE)


def facing(*hand, races=()):
    """Rose is to move. Teal has a Probe at L1, which is two jumps from rose's ship and next to T1."""
    scene = Scene(races=races)
    scene.sector("L1", TEAL, "kestrel")
    scene.sectors(ROSE, "T1", "R1")
    scene.ship(TEAL, "probe", "L1", "gun")
    scene.ship(ROSE, "flagship", "R1", "engine")
    scene.hand(ROSE, *hand)
    scene.dice(6, 1, 3)
    return scene.start(ROSE, "movement")


def test_imagined_rivals_stay_where_they_are_until_my_next_turn():
    view = facing("sabotage").view(TEAL)
    for seed in range(10):
        later = rehearsed(view, seed, lambda view: TEAL in view.galaxy.turn.seats).view(TEAL)
        assert (later.galaxy.turn.round, later.galaxy.ships) == (2, view.galaxy.ships)
        assert changed(view.footing, later) == set()


def test_income_free_mods_draws_and_distant_ships_leave_the_footing_alone():
    race = next(race for race in RACES if Scene().game.components.races[race].traits.free_mods)
    scene = facing(races=[race])
    before, reasons = scene.view(TEAL).footing, set()
    scene.watchers.append(lambda game: reasons.update(changed(before, game.view(TEAL))))
    scene.skip_to(AMBER)
    scene.do(AMBER, BuildShip("probe"))
    scene.skip_to(TEAL)
    assert (reasons, scene.mods_on("H0")) == (set(), ["production"])


@pytest.mark.parametrize(("path", "reasons"), [(("T1",), {NEAR}), (("T1", "L1"), {PIECES, SECTORS})])
def test_an_approach_and_a_conquest_change_it(path, reasons):
    scene = facing()
    before = scene.view(TEAL).footing
    scene.hop("rose-flagship", *path)
    assert changed(before, scene.view(TEAL)) == set()
    scene.skip_to(AMBER)
    assert changed(before, scene.view(TEAL)) == reasons


def test_sabotage_changes_it():
    scene = facing("sabotage")
    before = scene.view(TEAL).footing
    scene.play(ROSE, "sabotage", target="teal-probe gun")
    assert changed(before, scene.view(TEAL)) == {FITTINGS}
    assert scene.view(None).footing == {}
