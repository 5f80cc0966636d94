"""Game Setup."""

from collections import Counter

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.stelcon import RULES, events, fuel
from starhall.games.stelcon.rules.setup import ChooseRace
from tests.stelcon.figures import HULLS
from tests.stelcon.scenes import AMBER, LIME, ROSE, SKY, TEAL, VIOLET, Scene


def rolled(*dice, players=4, seed=1, **options):
    game = starhall.new_game("stelcon", players=players, seed=seed, **options)
    game.state.dice = replace(game.state.dice, script=dice)
    game.events = []
    game.begin(RULES.set_up(game))
    return game


def choose(game, *races):
    order = []
    for race in races:
        [seat] = game.waiting
        order.append(seat)
        game.apply(seat, ChooseRace(race))
    return order


def test_races_are_picked_in_order_of_the_dice_and_ties_are_rolled_again():
    """SI-1."""
    game = rolled(3, 5, 3, 1, 2, 2, 1, 6)
    assert game.events[0].rolls == {ROSE: (5,), AMBER: (3, 2, 6), TEAL: (3, 2, 1), VIOLET: (1,)}
    assert choose(game, "ze") == [ROSE]
    with pytest.raises(starhall.IllegalAction, match="SI-1"):
        game.apply(AMBER, ChooseRace("ze"))
    assert choose(game, "odono", "vanguard", "wayfarers") == [AMBER, TEAL, VIOLET]
    assert game.view(None).galaxy.sides == ((ROSE,), (AMBER,), (VIOLET,), (TEAL,))
    assert game.waiting == (ROSE,)


def test_the_syyzlok_go_first_with_all_ships_in_dry_dock_and_an_empty_map():
    """SI-1."""
    game = rolled(6, 5, 4, 3)
    choose(game, "ze", "odono", "syyzlok", "vanguard")
    s = game.view(None).table
    assert game.waiting == (AMBER,)
    assert [s.home(seat) for seat in game.seats] == sorted(s.galaxy.sectors) == ["H0", "H1", "H2", "H3"]
    assert all(it.docked == dict.fromkeys(HULLS, "dry_dock") for it in s.galaxy.empires.values())
    assert not s.galaxy.ships
    assert not s.galaxy.craft
    assert fuel.surplus(s, AMBER) == 4


def test_the_starters_are_dealt_and_the_rest_of_them_lie_on_top():
    """SI-2. Zé is dealt five like the others."""
    game = rolled(6, 5, 4, 3)
    choose(game, "ze", "odono", "syyzlok", "vanguard")
    hands = [game.view(seat).hand for seat in game.seats]
    assert list(map(len, hands)) == [5] * 4
    starters = Counter({card.card: card.starters for card in game.components.cards.values()})
    assert Counter(sum(hands, game.world.decks["conquest"][:10])) == starters


def test_an_empty_deck_is_remade_from_all_its_discards():
    """SI-2, SI-39: starters are no longer kept apart."""
    scene = Scene()
    scene.run_down("conquest", left=2)
    scene.start(step="operations")
    before = scene.galaxy.discards["conquest"]
    scene.done()
    assert len(scene.heard(events.Reshuffled)) == 1
    assert (len(scene.view(TEAL).hand), scene.view().deck_sizes["conquest"], scene.discards) == (5, 110, [])
    assert scene.game.world.decks["conquest"] != before[3:]
    assert any(not scene.game.components.cards[card].starters for card in scene.game.world.decks["conquest"][:10])


def test_a_draw_is_lost_when_there_are_no_discards_either():
    """SI-39."""
    scene = Scene()
    scene.hand(ROSE, *scene.game.world.decks["conquest"][2:])
    scene.start(step="operations")
    scene.skip_to(ROSE)
    assert len(scene.view(TEAL).hand) == 2


def test_the_sector_deck_is_remade_when_a_card_must_be_seen():
    """SI-39."""
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.run_down("sector")
    scene.start()
    scene.use(TEAL, crew, "peek")
    assert scene.view().deck_sizes["sector"] == 50
    assert "sector" in scene.view(TEAL).foreseen


def test_teams_go_clockwise_from_that_of_the_syyzlok():
    """SI-54."""
    game = rolled(6, 5, 4, 3, 2, 1, players=6)
    choose(game, "ze", "odono", "vanguard", "wayfarers", "syyzlok")
    assert game.view(None).galaxy.sides == ((ROSE, LIME), (AMBER, SKY), (TEAL, VIOLET))
    assert game.waiting == (ROSE, LIME)


def test_the_neutral_boards_are_two_unchosen_races_by_lot():
    """SI-56."""
    seen = set()
    for seed in range(12):
        game = rolled(6, 5, players=2, seed=seed, neutral_boards=True)
        choose(game, "ze", "odono")
        neutrals = [game.view(None).galaxy.sectors[at] for at in ("H1", "H3")]
        assert len({it.race for it in neutrals}) == 2
        assert not any(it.holder or it.face_down for it in neutrals)
        seen |= {it.race for it in neutrals}
    assert seen == {"syyzlok", "vanguard", "brotherhood", "wayfarers"}
