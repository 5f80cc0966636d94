"""The odds that are shown, against the rules' own resolutions."""

from collections import Counter
from math import sqrt
from statistics import fmean, pstdev

import pytest
from lxml import html

import starhall
from starhall.engine.dice import Dice
from starhall.games.stellar_conquest.events import Barrage, BattleEnded, Conquered
from starhall.games.stellar_conquest.odds import exploring, forecast
from starhall.games.stellar_conquest.odds.foes import Foes
from starhall.games.stellar_conquest.odds.outlook import Outlook
from starhall.games.stellar_conquest.rules.barrage import Aim
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.conquest import Attack
from starhall.games.stellar_conquest.rules.exploration import Exploration
from tests.stellar_conquest.battles import INNER, base_attack, battle
from tests.stellar_conquest.scenes import BARNARD, CANIS, HAMAL, ROSE, SCORPII, TEAL, Scene
from tests.support.reader import Reader

TRIALS = 10_000
IMPROVED = ("improved_weaponry",)


def with_new_dice(scene, trials):
    for seed in range(trials):
        game = scene.game.clone()
        game.state.dice, game.events = Dice.from_seed(seed), []
        yield game


def fought_out(game):
    """By the rules' own steps, with each default taken unchecked and no state kept for undo."""
    while True:
        step, seat = game.question, game.waiting[0]
        if not game.world.battle and not isinstance(step, Planets):
            return game.events
        view = game.view(seat)
        if isinstance(step, Planets):
            if not Attack.star_choices(view).values:
                return game.events
            action = Attack(SCORPII, {INNER: 1})
        else:
            action = step.default(view)
        rest = [pending.step for pending in reversed(game.state.stack[:-1])]
        game.begin([*action.apply(game, seat), *rest])


def assert_matches(stage, fights, won, seat=TEAL, enemy=ROSE):
    def close(shown, outcomes):
        error = pstdev(outcomes) * sqrt(1 / len(outcomes) + (1 / stage.samples if stage.samples else 0))
        assert shown == pytest.approx(fmean(outcomes), abs=4 * error + 1e-9)

    close(stage.chance, [any(map(won, events)) for events in fights])
    for side, shown in ((seat, stage.losses), (enemy, stage.kills)):
        rounds = [[it.losses[side] for it in events if isinstance(it, Barrage)] for events in fights]
        for item, mean in shown.items():
            close(mean, [sum(lost.get(item, 0) for lost in fight) for fight in rounds])


def held_by(seat):
    return lambda event: isinstance(event, BattleEnded) and event.holder == seat


def conquered(event):
    return isinstance(event, Conquered)


def test_the_odds_of_a_battle_and_of_a_whole_raid_match_ten_thousand_real_ones_exactly_and_by_sampling(monkeypatch):
    scene = Scene()
    scene.colony(ROSE, INNER, 20, missile_base=1)
    scene.technologies(TEAL, *IMPROVED)
    scene.ships(ROSE, SCORPII, scout=1, death_star=1)
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.start().end_movement()
    fights = [fought_out(game) for game in with_new_dice(scene, TRIALS)]
    battles = [[it for it in events if not (isinstance(it, Barrage) and it.against_bases)] for events in fights]
    for most_exact in (forecast.MOST_EXACT, 0):
        monkeypatch.setattr(forecast, "MOST_EXACT", most_exact)
        view = scene.game.clone().view(TEAL)
        (ships, colony), now = Outlook(view).of_voyage(view.me.groups, SCORPII), Outlook(view).of_battle()
        assert bool(now.samples) == (not most_exact)
        for stage in (now, ships):
            assert_matches(stage, battles, held_by(TEAL))
        assert_matches(colony, fights, conquered)


def test_the_odds_of_an_attack_match_ten_thousand_real_ones():
    scene = base_attack({"death_star": 1}, {"advanced_base": 1}, technologies={TEAL: IMPROVED})
    fights = [fought_out(game) for game in with_new_dice(scene, TRIALS)]
    guesses = {f"guess rose {INNER} missile_base": 0, f"guess rose {INNER} advanced_base": 1}
    assert_matches(Outlook(scene.view(TEAL), guesses).of_attack(SCORPII, [INNER]), fights, conquered)


def test_a_mixed_fleet_against_ships_and_then_bases_matches_exactly_and_by_sampling(monkeypatch):
    scene = Scene()
    scene.colony(ROSE, INNER, 20, missile_base=1, advanced_base=1)
    scene.colony(ROSE, BARNARD, 1)
    scene.posts(ROSE, BARNARD)
    scene.ships(ROSE, SCORPII, transport=1, corvette=1, fighter=1)
    scene.ships(TEAL, SCORPII, scout=1, corvette=2, fighter=1)
    scene.start().end_movement()
    fights = [fought_out(game) for game in with_new_dice(scene, 400)]
    for most_exact in (10**6, 0):
        monkeypatch.setattr(forecast, "MOST_EXACT", most_exact)
        view = scene.game.clone().view(TEAL)
        ships, colony = Outlook(view, {f"guess rose {INNER} advanced_base": 1}).of_voyage(view.me.groups, SCORPII)
        assert bool(colony.samples) == (not most_exact)
        assert_matches(ships._replace(losses={}), fights, held_by(TEAL))
        assert_matches(colony, fights, conquered)


def test_sampling_agrees_with_the_exact_odds_of_a_large_battle(monkeypatch):
    scene = battle({"corvette": 9, "fighter": 3, "death_star": 1}, {"transport": 3, "corvette": 8, "fighter": 6})
    sampled = Outlook(scene.game.clone().view(TEAL)).of_battle()
    monkeypatch.setattr(forecast, "MOST_EXACT", 10**6)
    exact = Outlook(scene.game.clone().view(TEAL)).of_battle()
    assert sampled.samples > 500
    assert sampled.chance == pytest.approx(exact.chance, abs=2 / sqrt(sampled.samples))
    assert sampled.losses == pytest.approx(exact.losses, abs=0.3)


def test_two_corvettes_win_five_times_in_eleven_each():
    scene = battle({"corvette": 1}, {"corvette": 1}, dice=(6, 6))
    assert Outlook(scene.view(TEAL)).of_battle().chance == pytest.approx(5 / 11)
    scene.do({"kind": "stay"})
    assert Outlook(scene.view(ROSE)).of_battle().chance == pytest.approx(5 / 11)


def test_ships_that_cannot_shoot_back_leave_before_another_round():
    scene = battle({"corvette": 1}, {"transport": 3}, dice=(6,))
    assert Outlook(scene.view(TEAL)).of_battle().kills == {"transport": pytest.approx(4 / 6)}
    scene.do(scene.view(TEAL).decision.default)
    stage = Outlook(scene.view(TEAL)).of_battle()
    assert (stage.chance, stage.kills) == (1, {"transport": 0})


def test_the_targets_that_have_been_chosen_count_for_both_sides():
    scene = battle({"death_star": 2}, {"scout": 1, "death_star": 2})
    wasteful = Aim(death_star={"rose-scout-1": 2})
    sensible, chosen = (Outlook(scene.view(TEAL)).of_battle(aim) for aim in (None, wasteful))
    assert chosen.chance < sensible.chance - 0.15
    scene.do(wasteful)
    fights = [fought_out(game) for game in with_new_dice(scene, 400)]
    assert_matches(chosen, fights, held_by(TEAL))
    assert_matches(Outlook(scene.view(ROSE)).of_battle(), fights, held_by(ROSE), ROSE, TEAL)


def test_the_odds_of_exploring_match_ten_thousand_real_explorations():
    scene = Scene()
    scene.card(CANIS, 24)
    scene.explored(TEAL, CANIS)
    scene.ships(TEAL, SCORPII, scout=2)
    seen, survivors = [], []
    for game in with_new_dice(scene, TRIALS):
        Exploration(TEAL).run(game)
        me = game.world.empires[TEAL]
        survivors.append(me.fleet.get("scout", 0))
        if survey := me.surveys.get(SCORPII):
            types = Counter(planet.type for planet in survey.planets)
            seen.append((types["terran"] > 0, types["sub_terran"] > 0, any(it.mineral_rich for it in survey.planets)))
    prospect = exploring.prospect(scene.view(TEAL), SCORPII)
    assert prospect == pytest.approx((14 / 19, 2 / 19, 2 / 19))
    assert prospect == pytest.approx([fmean(column) for column in zip(*seen, strict=True)], abs=0.015)
    assert 2 - fmean(survivors) == pytest.approx(2 * exploring.RISK, abs=0.02)


def before_a_raid(ships, bases, technologies=()):
    scene = Scene()
    scene.colony(ROSE, INNER, 20, missile_base=bases)
    scene.posts(ROSE, SCORPII)
    scene.technologies(ROSE, *technologies)
    scene.ships(ROSE, SCORPII, **ships)
    scene.ships(TEAL, BARNARD, corvette=3)
    page = Reader(scene.start().game, TEAL, scene.apply, scene.log)
    page.do(kind="select", hex=BARNARD)
    page.click("Send to Scorpii")
    return scene, page


def chances_on(page):
    return [it.text for it in html.fromstring(f"<main>{page.draw().chrome}</main>").cssselect(".chance")]


def test_odds_come_before_sending_follow_the_guesses_and_are_the_same_in_twin_worlds():
    (scene, one), (_, other) = before_a_raid({"scout": 1}, 0), before_a_raid({"death_star": 4}, 9, IMPROVED)
    shown = []
    for edit in (
        lambda page: None,
        lambda page: page.set("Guess of Rose’s corvettes", 3),
        lambda page: page.click("They"),
    ):
        edit(one)
        edit(other)
        assert one.draw() == other.draw()
        shown.append(int(chances_on(one)[0].rstrip("%")))
    assert shown == sorted(set(shown), reverse=True)
    assert not scene.me(TEAL).groups[0].destination
    one.click("Send them")
    assert scene.me(TEAL).groups[0].destination == SCORPII
    one.do(kind="select", hex=BARNARD)
    assert chances_on(one)[0] == f"{shown[-1]}%"


def test_guesses_start_at_the_last_sighting_even_of_a_stack_that_has_moved():
    scene = Scene()
    scene.explored(TEAL, SCORPII)
    scene.colony(ROSE, INNER, 20, missile_base=3)
    scene.technologies(ROSE, "unlimited_range", "speed_4")
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.ships(ROSE, BARNARD, fighter=2, destination=HAMAL)
    scene.dice(6, 6, 6, 6)
    scene.start().end_movement()
    scene.skip_to_question(TEAL, "stay_or_withdraw")
    scene.withdraw()
    scene.skip_to_planets()
    scene.attack(INNER)
    scene.skip_to(TEAL)
    foes = Foes(scene.view(TEAL))
    assert [(foe.forces, foe.seen) for foe in foes.stacks(HAMAL)] == [({"fighter": 2}, 5)]
    assert [(foe.forces, foe.seen) for foe in foes.colonies(SCORPII)] == [(scene.me(ROSE).colonies[INNER].bases, 5)]


def test_a_second_shot_that_was_seen_is_remembered_and_wild_guesses_are_cut_to_size():
    scene = battle({"corvette": 1}, {"corvette": 1}, dice=(6, 6, 6), technologies={ROSE: IMPROVED})
    assert "Guessing second shots" in Reader(scene.game, TEAL, scene.apply, scene.log).text
    guesses = {f"guess rose {SCORPII} corvette": 10**9, f"guess rose {SCORPII} scout": -4}
    assert next(Foes(scene.view(TEAL), guesses).stacks(SCORPII)).forces == {"corvette": 70}


def test_each_decision_in_a_fight_shows_its_odds_from_the_view_alone():
    scene, asked = base_attack({"corvette": 2}, {"missile_base": 2, "factories": 1}, dice=[6] * 4), []
    for _ in range(4):
        seat = scene.seat
        one, other = (
            Reader(game, seat, None, scene.log) for game in (scene.game, starhall.imagine(scene.view(seat), 1))
        )
        assert len(chances_on(one)) == 1
        assert one.text == other.text
        asked.append(scene.question.kind)
        scene.attack(INNER) if asked[-1] == "planets" else scene.do(scene.view(seat).decision.default)
    assert asked == ["planets", "targets", "targets", "scuttling"]
