"""The odds that the page shows, held against 10,000 resolutions by the referee's own steps."""

from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest
from msgspec.structs import replace

from starhall.games.stelcon import rehearsal, surveys
from starhall.games.stelcon.forecast import Guess, forecast
from starhall.games.stelcon.rules import decks, exploration
from starhall.games.stelcon.rules.aftermath import Casualties, ChoosingCasualty, Settle
from starhall.games.stelcon.rules.combat import BeginBattle, Engage, Judge
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.table import look
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.state import ROLES, other
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene
from tests.stelcon.test_screen import reader, tap

TIMES = 10_000


def trials(game):
    """Copies, each with its own dice."""
    for trial in range(TIMES):
        twin = game.clone()
        twin.state.dice = replace(twin.state.dice, tick=100 * trial, script=())
        yield twin


def agrees(shown, samples):
    return abs(fmean(samples) - shown) <= 4 * pstdev(samples) / sqrt(len(samples)) + 3 / len(samples)


def decided(game):
    """Every window closes with no card played."""
    if not look(game).battle.combatants:
        Engage().run(game)
    while not look(game).battle.outcome:
        Judge().run(game)
    return look(game).battle.outcome


@pytest.mark.parametrize(
    ("race", "card", "attack", "defence", "weaker"),
    [
        ("brotherhood", "halcyon", "flagship", "corvette", "defender"),
        ("ze", "targets_rest", "corvette", "flagship", "attacker"),
    ],
)
def test_a_battle_between_players_is_won_routed_and_paid_for_as_often_as_is_shown(race, card, attack, defence, weaker):
    scene = Scene(races=(race, "odono"))
    scene.sector("L1", ROSE, card)
    for seat, hull in ((TEAL, attack), (ROSE, defence)):
        scene.ship(seat, hull, "L1", *["gun"] * (hull == "flagship"))
        scene.ship(seat, "probe", "L1")
    scene.start(step="operations")
    shown, game, seen = forecast(scene.view(TEAL), scene.table, "L1"), scene.game.clone(), defaultdict(list)
    BeginBattle("L1").run(game)
    for trial in trials(game):
        outcome = decided(trial)
        choosing = [step for step in Casualties().run(trial) if isinstance(step, ChoosingCasualty)]
        seen["won"].append(outcome.winner == "attacker")
        for role, seat in zip(ROLES, (TEAL, ROSE), strict=True):
            seen["routed", role].append(outcome.rout and outcome.winner == other(role))
            seen["lost", role].append(2 - len(look(trial).ships_of(seat)) + sum(it.seat == seat for it in choosing))
    assert agrees(shown.chance, seen["won"])
    assert all(agrees(shown.routed[role], seen["routed", role]) for role in ROLES)
    assert all(agrees(shown.losses[role], seen["lost", role]) for role in ROLES)
    assert 0.05 < shown.routed[weaker] < 0.9


@pytest.mark.parametrize("races", [("brotherhood", "odono"), ("ze", "brotherhood")])
@pytest.mark.parametrize(("hull", "card"), [("probe", "halcyon"), ("flagship", "targets_rest"), ("cruiser", "halcyon")])
def test_the_chance_of_a_rout_is_that_of_every_throw(races, hull, card):
    scene = Scene(races=races)
    scene.sector("L1", ROSE, card)
    scene.ship(TEAL, hull, "L1")
    scene.craft(ROSE, "L1", "fighter")
    scene.start(step="operations")
    shown, game = forecast(scene.view(TEAL), scene.table, "L1"), scene.game.clone()
    BeginBattle("L1").run(game)
    routs, ties = Counter(), 0
    for throw in range(216):
        trial = game.clone()
        trial.state.dice = replace(trial.state.dice, script=tuple(throw // 6**place % 6 + 1 for place in range(3)))
        outcome = decided(trial)
        tied = len(look(trial).battle.attacker.dice) > 1
        routs[other(outcome.winner)] += outcome.rout and not tied
        ties += tied
    assert routs.total()
    for role in ROLES:  # A tie-break seldom ends in a rout.
        assert routs[role] - 1e-9 <= 216 * shown.routed[role] <= routs[role] + ties / 6 + 1e-9


def test_an_uncharted_location_is_drawn_taken_and_explored_as_is_shown():
    scene, random, seen = Scene(), Random(1), defaultdict(list)
    scene.sectors(ROSE, "L1", "R1")
    scene.run_down("sector", left=14)
    scene.ship(TEAL, "corvette", "L0", came_from="H0")
    view = scene.start(step="operations").view(TEAL)
    shown, cards = forecast(view, view.table, "L0"), surveys.possible(view, view.table, "L0")
    for trial in trials(scene.game):
        deck = trial.world.decks["sector"]
        trial.world = replace(trial.world, decks={**trial.world.decks, "sector": (random.choice(deck),)})
        BeginBattle("L0").run(trial)
        seen["cards"].append(look(trial).printed("L0"))
        seen["won"].append(decided(trial).winner == "attacker")
        if seen["won"][-1]:
            Settle().run(trial)
            exploration.explore(trial, TEAL, "L0")[-1].run(trial)
            seen["explored"].append(trial.events[-1])
    assert agrees(shown.chance, seen["won"])
    assert agrees(shown.yields.over, [it.shift > 0 for it in seen["explored"]])
    assert agrees(shown.yields.under, [it.shift < 0 for it in seen["explored"]])
    assert agrees(shown.yields.fuel, [it.fuel for it in seen["explored"]])
    for figure in ("fuel", "guns"):
        for value, share in surveys.shares(cards, figure).items():
            assert agrees(share, [getattr(card, figure) == value for card in seen["cards"]])
    assert shown.losses == {"attacker": 0, "defender": 0}


@pytest.mark.parametrize("verb", ["fire", "extra_die"])
def test_a_cannon_and_an_extra_die_sway_a_battle_as_is_shown(verb):
    scene = Scene()
    scene.sector("L1", ROSE, "stronghold")
    scene.sector("T1", TEAL)
    cannon = scene.attach("T1", "planetary_cannon")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, "warriors_fate")
    scene.dice(1, 5)
    scene.start_battle("L1").pass_to("pre" if verb == "fire" else "post")
    kind, card = ("use", cannon) if verb == "fire" else ("play", "warriors_fate")
    played = rehearsal.played_by(scene.view(TEAL), {"kind": kind, "card": card, "mode": verb})
    won = []
    for trial in trials(scene.game):
        VERBS[verb].act(trial, played)
        won.append(decided(trial).winner == "attacker")
    shown = rehearsal.chance_after(scene.view(TEAL), played)
    assert agrees(shown, won)
    assert shown > forecast(scene.view(TEAL), scene.table, "L1").chance
    page = reader(scene)
    page.click("Planetary Cannon" if verb == "fire" else "Warrior's Fate")
    assert f"then {shown:.0%} for the attack" in page.text


def test_militia_are_counted_with_the_last_stand_that_they_will_make():
    scene = Scene()
    scene.sector("L0", None, "kestrel")
    scene.attach("L0", "our_only_hope")
    scene.ship(TEAL, "flagship", "L0", came_from="H0")
    scene.start(step="operations")
    shown = forecast(scene.view(TEAL), scene.table, "L0")
    scene.dice(1, 2)
    scene.fight("L0")
    assert (shown.attack, shown.defence, round(36 * shown.chance)) == (7, "7", 21)
    assert scene.sums == ((7 + 1, 1), (7 + 2, 0))


def test_a_fleet_with_nowhere_to_retreat_is_counted_as_lost():
    scene = Scene()
    scene.sector("C1", ROSE, "halcyon")
    scene.ship(TEAL, "flagship", "C1")
    scene.ship(ROSE, "probe", "C1")
    scene.ship(ROSE, "corvette", "C1")
    shown = forecast(scene.start(step="operations").view(TEAL), scene.table, "C1")
    scene.dice(2, 1)
    scene.fight("C1")
    scene.do(ROSE, {"kind": "lose_ship", "ship": "rose-probe"})
    assert (scene.outcome.rout, scene.table.ships_of(ROSE)) == (False, [])
    assert shown.losses["defender"] == pytest.approx(2 * shown.chance)


def test_the_card_that_telepaths_saw_is_counted_for_the_first_location_entered():
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.ship(TEAL, "corvette", "H0")
    scene.top("sector", "stronghold")
    scene.start(step="movement").use(TEAL, crew, "peek")
    scene.do(TEAL, {"kind": "keep_tops"}, Hop("teal-probe", "R0"), Hop("teal-corvette", "L0"))
    view = scene.view(TEAL)
    assert [forecast(view, view.situation, at).defence for at in ("R0", "L0")] == ["3", "1–3"]
    scene.commit()
    assert scene.table.printed("R0").guns == 3


def test_an_empty_deck_is_counted_as_its_discards():
    scene = Scene()
    scene.face_down("L1", "papathan_node", ROSE)
    scene.run_down("sector")
    view = scene.start().view(TEAL)
    assert [card.sector for card in surveys.possible(view, view.table, "L1")] == ["papathan_node"]
    fresh = {card.sector: copies for card, copies in surveys.possible(view, view.table, "L0").items()}
    decks.top(scene.game, "sector")
    assert fresh == Counter(scene.game.world.decks["sector"])


def skirmish(attack=(), defence=(), card="kestrel", hand="hubris"):
    scene = Scene()
    scene.sector("T1", ROSE, "murk")
    scene.sector("L0", TEAL, "lantern")
    scene.face_down("T0", card, AMBER)
    scene.ship(TEAL, "dreadnaught", "L0", *attack)
    scene.ship(TEAL, "probe", "L0")
    scene.ship(ROSE, "cruiser", "T1", *defence)
    scene.hand(ROSE, hand)
    scene.start(step="movement").do(TEAL, Hop("teal-dreadnaught", "T1"), Hop("teal-probe", "T0"))
    return scene


def test_a_guess_gives_the_odds_that_so_much_real_firepower_would():
    guessed, real = (it.view(TEAL) for it in (skirmish(), skirmish(["gun"] * 3, ["gun"])))
    assert forecast(guessed, guessed.situation, "T1", Guess(3, 1))[1:] == forecast(real, real.situation, "T1")[1:]


def test_twin_worlds_show_the_same_odds_with_and_without_guesses():
    pages = [reader(skirmish()), reader(skirmish(card="stronghold", hand="our_only_hope"))]
    before = [page.draw() for page in pages]
    for page in pages:
        page.set("Cards add to the defence at Murk", 3)
        page.click("3")
    after = [page.draw() for page in pages]
    assert before[0] == before[1] != after[0] == after[1]
    assert "4 against 9" in pages[0].text
    assert "3 against 3 58% to win" in pages[0].text
    assert "Ships lost, on average 1.0 0.0" in pages[0].text


def test_a_guess_lapses_with_the_turn():
    page = reader(scene := skirmish())
    page.set("Cards add to the defence at Murk", 3)
    assert page.ui.amounts
    scene.skip_to(ROSE)
    assert not page.ui.amounts


def test_losses_are_shown_before_the_ships_are_sent():
    scene = Scene()
    scene.sector("L0", ROSE, "stronghold")
    scene.ship(TEAL, "probe", "H0")
    page = reader(scene.start(step="movement"))
    tap(page, "H0")
    assert page.control("To Stronghold").label == "To Stronghold 58% to win 0.4 ships lost"


def test_a_scout_is_told_what_a_fresh_card_may_be_and_an_explorer_its_chances():
    scene = Scene(races=["odono"])
    scene.sector("L0", TEAL, "quagmire")
    scene.ship(TEAL, "flagship", "L0")
    scene.craft(TEAL, "R0")
    scene.top("sector", "ashfall")
    page = reader(scene.start(step="operations"))
    assert "0% to over-produce , 33% to under-produce : 2.7 fuel on average." in page.text
    page.click("Scout")
    rich = sum(scene.game.components.sectors[it].fuel == 3 for it in scene.game.world.decks["sector"])
    assert f"3 ({rich / 48:.0%}) Guns" in page.text
