"""The odds on the page, each kind against 10,000 real resolutions, and in twin worlds."""

from statistics import fmean, pstdev

import pytest

from starhall.engine.dice import Dice
from starhall.games.starfall import events
from starhall.games.starfall.odds import rolls
from starhall.games.starfall.reckoning.searching import search_chance
from starhall.games.starfall.rules import colonization, discovery, siege
from starhall.games.starfall.rules.avoidance import PENALTY, Avoid, Avoidance, Stand
from starhall.games.starfall.rules.combat import Exchange, Targeting, Volley
from starhall.games.starfall.rules.encounters import Strike
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.losses import Hits
from starhall.games.starfall.rules.operations import Fight
from starhall.games.starfall.rules.revolt import Uprising
from starhall.games.starfall.rules.standing import LoseFirst
from starhall.games.starfall.screen import foresight
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import unloaded
from starhall.games.starfall.state import Battle, Natives, mark, update
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, TEAL, Scene, totals
from tests.starfall.test_screen import reading

RUNS = 10_000


def resolve(game, *steps):
    """The rules' own steps, with losses by standing order and fire at the first target."""
    pending = list(steps)
    while pending:
        step = pending.pop(0)
        if isinstance(step, Hits):
            step = Hits(step.side, step.hex, step.count, step.cause, False, step.involved, step.exchange)
        pending[:0] = Volley(step.targets[0]).run(game) if isinstance(step, Targeting) else step.run(game)


def assert_shown(scene, shown, trial):
    """`trial` plays the scene out and returns a figure for each of those shown. Four standard errors are allowed."""
    game, world, outcomes = scene.game.clone(), scene.game.world, []
    game.state.dice = Dice.from_seed(1)
    for _ in range(RUNS):
        game.world, game.events, game.rolls = world, [], []
        outcomes.append(trial(game))
    for figure, column in zip(shown, zip(*outcomes, strict=True), strict=True):
        column = list(map(float, column))
        assert pstdev(column) > 0
        assert fmean(column) == pytest.approx(figure, abs=4 * pstdev(column) / RUNS**0.5)


def afloat(game, seat=TEAL):
    return sum(unloaded(game.world.empires[seat].force(FAR)).values())


def fought(game, *opponents, penalised=()):
    before = afloat(game), sum(afloat(game, seat) for seat in opponents)
    update(game, battle=Battle(FAR, TEAL, opponents, penalised, shown=True))
    resolve(game, Exchange())
    own, others = afloat(game), sum(afloat(game, seat) for seat in opponents)
    return own > 0 and not others, not own, before[0] - own, before[1] - others


def test_one_exchange_against_two_rivals_with_carriers_lost_first():
    scene = Scene(3).fleet(TEAL, FAR, "A", carrier=1, military=1, explorer=1)
    scene.fleet(ROSE, FAR, pi_military=1, development=2).fleet(AMBER, FAR, explorer=1).start().do(
        LoseFirst(("carrier",))
    )
    shown = foresight.at(scene.view(), Ui(), FAR, {}).battle

    assert shown.won == 0  # Amber is never fired at.
    assert_shown(scene, shown[1:4], lambda game: fought(game, ROSE, AMBER)[1:])


def test_a_fight_to_the_finish_and_the_siege_that_follows():
    scene = Scene().system(FAR, ROSE, defense=3).fleet(TEAL, FAR, "A", military=1, carrier=1)
    scene.fleet(ROSE, FAR, pi_military=1, explorer=1).start()
    shown = foresight.at(scene.view(), Ui(), FAR, {})

    def trial(game):
        battle, states = fought(game, ROSE), []
        while not states or (afloat(game) and game.world.features[FAR].holder):
            if afloat(game):
                resolve(game, siege.Bombardment(TEAL, FAR, "conquer", ROSE))
            states.append((not game.world.features[FAR].holder, 3 - afloat(game)))
        return *battle[:4], *states[0], *states[-1]

    assert_shown(scene, (*shown.battle[:4], *shown.siege), trial)


def test_an_attack_that_rouses_the_natives():
    scene = Scene(life_form_destruction=True).system(FAR, natives=Natives("R", 1, 0, 2), known={TEAL: 0})
    scene.fleet(TEAL, FAR, "A", military=4).start()
    shown = foresight.of_attack(scene.view(), FAR, "exterminate").siege

    def trial(game):
        resolve(game, siege.declare(game, TEAL, FAR, "exterminate")[1])
        return game.world.systems[FAR].conquered, 4 - afloat(game)

    assert_shown(scene, shown[:2], trial)


def test_slipping_away_and_being_caught():
    scene = Scene(avoiding_combat=True).feature(FAR, "cloud").fleet(TEAL, FAR, "A", military=4)
    scene.fleet(ROSE, FAR, military=3).operate().do(Fight(FAR))
    caught = foresight.of_meeting(scene.view(), Ui(), caught=True).battle
    assert caught.kills < foresight.of_meeting(scene.view(), Ui(), caught=False).battle.kills - PENALTY / 30

    def trial(game):
        Avoidance((TEAL, ROSE), FAR).answered(game, {TEAL: Avoid(), ROSE: Stand()})
        return not game.world.battle.opponents, *fought(game, ROSE, penalised=(TEAL,))

    assert_shown(scene, (foresight.of_escape(scene.view(), FAR), *caught[:4]), trial)


def test_a_search_with_the_storm_or_raiders_that_it_may_find():
    scene = Scene(scenario=2).fleet(TEAL, FAR, "A", explorer=1, military=1).feature("3311", "cloud").start()
    view = scene.view()
    chance = search_chance(view, FAR, "system")
    toll = foresight.of_search(view, view.me.force(FAR), chance)

    def trial(game):
        discovery.search(game, view, TEAL, FAR, "system")
        found = game.events[0].found
        if found in ("storm", "enemy"):
            resolve(game, Strike(TEAL, FAR, found))
        return found is not None, found == "system", 2 - afloat(game), not afloat(game)

    assert_shown(scene, (chance, chance * rolls.finds(view.components)["system"], *toll), trial)


def test_a_storm():
    scene = Scene().feature(FAR, "storm").fleet(TEAL, FAR, "A", carrier=1, development=1).start()

    def trial(game):
        resolve(game, Strike(TEAL, FAR, "storm"))
        return 3 - afloat(game), not afloat(game)

    assert_shown(scene, foresight.of_storm(scene.view(), scene.ships("A")), trial)


def test_an_attempt_and_the_whole_work_with_infinity_ships_lost_first():
    scene = Scene().system(FAR, None, 1, ("T8",)).fleet(TEAL, FAR, "A", development=1, pi_development=1)
    view = scene.start().do(LoseFirst(("development",))).view()
    whole = foresight.of_settling(view, FAR, scene.ships("A"))

    def trial(game):
        states = []
        while afloat(game) and not game.world.systems[FAR].developed:
            resolve(
                game,
                *colonization.attempt(game, TEAL, FAR, "develop" if game.world.features[FAR].holder else "colonize"),
            )
            states.append((bool(game.world.features[FAR].holder), 2 - afloat(game)))
        return *states[0], game.world.systems[FAR].developed, len(states), states[-1][1]

    assert_shown(scene, (*foresight.of_attempt(view, FAR), whole.chance, whole.attempts, whole.losses), trial)


def test_no_more_settlers_are_expected_to_be_lost_than_there_are():
    scene = Scene().system(FAR, None, 3, ("G0", "F12")).fleet(TEAL, FAR, "A", development=1).operate()

    assert "Expect to lose 0.7 ships" in reading(scene).text


def test_a_revolt():
    scene = Scene(revolts=True).fleet(TEAL, FAR, "A", military=2).system(FAR, TEAL, defense=1, revolt=3)
    mark(scene.game, FAR, revolt=True)
    shown = foresight.of_revolt(scene.start().view(), FAR)

    def trial(game):
        resolve(game, Uprising(TEAL, FAR).run(game)[0])
        return not game.world.features[FAR].revolt, 2 - afloat(game)

    assert_shown(scene, shown, trial)


def test_an_improvement_that_does_not_fill_its_column():
    scene = Scene(technological_improvement=True).start()

    def trial(game):
        Improve("11", None, 11).apply(game, TEAL)
        return (next(it.success for it in game.events if isinstance(it, events.ImprovementAttempted)),)

    assert_shown(scene, [rolls.improvement(scene.game.components, 11)], trial)


def test_each_target_shows_the_odds_of_firing_at_it():
    scene = Scene(3).fleet(TEAL, FAR, "A", military=4).fleet(ROSE, FAR, "A", military=1)
    scene.fleet(AMBER, FAR, "A", pi_military=9).operate().do(Fight(FAR))

    assert [round(foresight.of_target(scene.view(), side).kills, 1) for side in (ROSE, AMBER)] == [1.0, 3.2]
    assert reading(scene).text.count("to lose all") == 2


def approaching(defense, **ships):
    scene = Scene().system("1126", ROSE, defense=defense).fleet(ROSE, "1126", "A", **ships)
    reader = reading(scene.fleet(TEAL, HOME, "A", military=5).move())
    reader.do(kind="select", hex=HOME)
    reader.click("Move to 1126")
    return reader


def test_twin_worlds_show_the_same_odds_whatever_is_guessed():
    weak, strong = approaching(0, explorer=1), approaching(20, military=9)
    pages = set()
    for label, value in (
        ("Guess for Rose’s Military ships", 6),
        ("Guess for Rose’s Explorers", 3),
        ("Guess for its", 1),
    ):
        assert weak.draw() == strong.draw()
        assert "to win in the end" in weak.text
        pages.add(weak.text)
        for reader in (weak, strong):
            reader.set(label, value)

    assert weak.draw() == strong.draw()
    assert len(pages) == 3


def test_a_guess_lasts_until_the_fight():
    reader = approaching(0, explorer=1)
    reader.set("Guess for Rose’s Military ships", 7)

    reader.click("Go there")
    reader.click("End movement")

    assert "Your 50 CF against a guess of 70, in a fight to the finish" in reader.text


def test_a_guess_starts_from_the_last_sighting():
    scene = Scene().fleet(TEAL, FAR, "A", military=1).fleet(ROSE, FAR, "A", military=7, explorer=2)
    scene.fleet(TEAL, HOME, "B", military=3).operate().dice(*totals(7, 7)).do(Fight(FAR)).take_losses().next_turn()
    reader = reading(scene)

    reader.do(kind="select", hex=FAR)

    assert f"Odds for your warships at {HOME} Your 30 CF against a guess of 80, in one exchange" in reader.text.replace(
        " .", "."
    )
    assert "as last seen, on turn 5" in reader.text
