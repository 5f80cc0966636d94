"""Each kind of odds that is shown, against 10,000 real resolutions in a real game."""

import re
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.quantum import events, orders, recall
from starhall.games.quantum.odds import exact, fights
from starhall.games.quantum.odds.sandbox import Foe
from starhall.games.quantum.rules import colonies, detection, encounters, ground, landings, missions, natives, research
from starhall.games.quantum.rules.espionage import Bureau
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.screen import prospects
from starhall.games.quantum.screen.agenda import Agenda
from starhall.games.quantum.state import MONTH, Colonists, FleetTask, Natives, Project, Troops
from tests.quantum.scenes import (
    BOMBER,
    FAR,
    FORT,
    GUARD,
    KRELL,
    LANCER,
    ROSE,
    SCOUT,
    SOL,
    SURE,
    TEAL,
    Scene,
    new_game,
)
from tests.quantum.test_screen import reading
from tests.support.reader import Gathering, Reader

RESOLUTIONS = 10_000


def resolved(scene, resolve, times=RESOLUTIONS):
    """Each begins from the scene, with the game's next dice."""
    game = scene.open().game.clone()
    return [resolve(ref := Referee(game), ref.desks[TEAL]) for _ in range(times)]


def repeated(scene, resolve):
    """For a step that leaves nothing behind to change the next."""
    ref = Referee(scene.open().game.clone())
    return [resolve(ref, ref.desks[TEAL]) for _ in range(RESOLUTIONS)]


def agrees(shown, results, trials=None):
    """Within four standard errors, of the results and of the `trials` behind what is shown."""
    error = pstdev(map(float, results)) * sqrt(1 / len(results) + (1 / trials if trials else 0))
    return abs(shown - fmean(results)) <= 4 * error + 1e-9


def assert_matches(odds, results):
    outcomes, own, theirs = zip(*results, strict=True)
    assert 0.1 < fmean(it == "won" for it in outcomes) < 0.9
    for outcome in {*outcomes, *odds.shares}:
        assert agrees(odds.shares.get(outcome, 0), [it == outcome for it in outcomes], odds.trials), outcome
    assert agrees(odds.own_losses, own, odds.trials)
    assert agrees(odds.their_losses, theirs, odds.trials)


def test_a_battle():
    scene = Scene().war().tech(missile=9, electronics=6).tech(ROSE, missile=8, electronics=2)
    scene.fleet(TEAL, FAR, "Own", "FF armor missile").fleet(ROSE, FAR, "Foe", "DD armor missile missile")
    foe = Foe(label=KRELL, warships=1, hull="DD", weapon="missile", level=8, electronics=2)
    desk = scene.view().desk

    def fight(ref, own):
        encounters.check(ref, FAR)
        (report,) = (it for it in own.news if isinstance(it, events.BattleReport))
        return report.outcome, "S1" not in own.race.ships, "S1" not in ref.desks[ROSE].race.ships

    assert_matches(fights.battle(desk, FAR, [desk.race.fleets["Own"]], foe), resolved(scene, fight))


def test_ships_and_then_a_base_are_fought_as_in_a_whole_year():
    scene = Scene().war().population(ROSE, FAR).chart(TEAL, FAR).tech(ion=9).tech(ROSE, ion=9)
    scene.fleet(TEAL, SOL, "Own", GUARD, GUARD).fleet(ROSE, FAR, "Foe", GUARD, orbit=True)
    scene.fleet(ROSE, FAR, "Keep", FORT, orbit=True).do(orders.Move("Own", FAR), orders.Orbit("Own"))
    scene.do({"kind": "commit"})
    desk, results = scene.view().desk, []
    for seed in range(200):
        game = scene.game.clone()
        game.state.dice = game.state.dice.from_seed(seed)
        told = [it for it in game.apply(ROSE, {"kind": "commit"}) if isinstance(it, events.BattleReport)]
        own, theirs = (2 - len({"S1", "S2"} & game.world.races[it].ships.keys()) for it in (TEAL, ROSE))
        results.append(([it.outcome for it in told if it.reader == TEAL][-1], own, theirs))

    foe = Foe(label=KRELL, warships=1, bases=1, level=9)
    assert_matches(fights.battle(desk, FAR, [desk.race.fleets["Own"]], foe), results)


def besieged(regiments):
    """The Terrans have seen the Krell's colony from orbit."""
    scene = Scene().war().population(ROSE, FAR).chart(TEAL, FAR).troops(ROSE, FAR, regiment=regiments)
    return scene.fleet(TEAL, FAR, "Own", BOMBER, orbit=True).year()


def test_an_invasion():
    scene = besieged(2).tech(ROSE, gft=3).transport(TEAL, FAR, "Ark", regiment=6)

    def invade(ref, own):
        landings.land(ref, own, own.race.fleets["Ark"])
        for _ in range(fights.YEARS_OF_WAR):
            if FAR not in own.race.populations and ref.desks[ROSE].troops_at(FAR).strength:
                ground.fight(ref, FAR)
        left = own.troops_at(FAR).strength
        outcome = "won" if FAR in own.race.populations else "draw" if left else "lost"
        return outcome, 6 - left, 2 - ref.desks[ROSE].troops_at(FAR).strength

    odds = fights.ground_war(scene.view().desk, FAR, Troops(6), False, Foe(label=KRELL, troops=Troops(2), gft=3))
    assert_matches(odds, resolved(scene, invade))


def test_a_bombardment():
    scene = besieged(4).tech(ROSE, ion=5)

    def bombard(ref, own):
        fleet = own.race.fleets["Own"]
        fleet.tasks, fleet.doing = (FleetTask("bombard", aim="both"),), "bombard"
        while fleet.months < 6 and own.race.ships:
            ref.turn_to(ref.day + MONTH)
            fleet.months += 1
            missions.month_of_bombardment(ref, own, fleet)
        return "won" if fleet.months == 6 else "lost", not own.race.ships, 4 - ref.desks[ROSE].troops_at(FAR).strength

    desk = scene.view().desk
    odds = fights.bombardment(desk, FAR, [desk.race.fleets["Own"]], Foe(label=KRELL, troops=Troops(4), level=5))
    assert_matches(odds, resolved(scene, bombard))


def test_support_a_defence_and_primitives_are_allowed_for():
    desk, foe = besieged(8).view().desk, Foe(label=KRELL, troops=Troops(8))
    alone, helped = (fights.ground_war(desk, FAR, Troops(12), it, foe).won for it in (False, True))
    assert helped > alone + 0.2

    invaded = Scene().war().troops(TEAL, SOL, regiment=10).troops(ROSE, SOL, regiment=1).view().desk
    overrun = fights.ground_war(invaded, SOL, Troops(), False, replace(foe, troops=Troops(1)))
    assert (overrun.won, overrun.own_losses, overrun.certain) == (1, 0, True)

    wild = Scene().primitives(FAR, teal="war").view().desk
    few, many = (fights.ground_war(wild, FAR, Troops(it), False, Foe(label="unknown")).won for it in (1, 20))
    assert (few, many) == (0, 1)


def test_a_survey():
    games = [new_game(2, seed, black_holes=100) for seed in range(11)]
    desk = games[0].view(TEAL).desk
    shown = exact.survey(desk, next(it for it in desk.galaxy.squares if desk.galaxy.distance(it, desk.race.home) > 2))
    charts = []
    for game in games:
        ref, home = Referee(game), game.world.races[TEAL].home
        charts += [ref.system(it) for it in ref.galaxy.squares if ref.galaxy.distance(it, home) > 2]

    assert len(charts) > RESOLUTIONS
    assert agrees(shown.habitable, [it.habitable for it in charts])
    assert agrees(shown.terraformable, [it.planets == "terraformable" for it in charts])
    assert agrees(shown.black_hole, [it.black_hole for it in charts])
    assert agrees(shown.inhabited, [it.natives != "none" for it in charts])
    assert exact.survey(desk, desk.galaxy.within(desk.race.home, 2)[0]).black_hole == 0


def assert_spread(shown, results):
    assert set(results) == set(shown)
    assert all(agrees(chance, [it == result for it in results]) for result, chance in shown.items())


def test_a_colonys_first_income():
    scene = Scene().system("9/5", "habitable").chart(TEAL, FAR, "9/5")
    shown = exact.first_income(scene.view().desk, SOL, "9/5")
    scene.do(orders.Colonize("colony", SOL, "9/5")).years(2)
    landed = scene.last(events.PopulationNews).year

    def land(ref, own):
        fleet = own.new_fleet("Ark", "9/5")
        fleet.colonists = Colonists("colony", "Ark", SOL)
        colonies.land(ref, own, fleet)
        return own.race.populations["9/5"].produces_from

    years = repeated(scene.at_year(landed), land)
    assert_spread(dict.fromkeys(range(shown.least, shown.most + 1), 1 / 6), years)


@pytest.mark.parametrize(("government", "aid"), [("democracy", {}), ("hive", {"laser": 1})])
def test_research_and_terraforming(government, aid):
    scene = Scene().edit(government=government, aid=aid).population(TEAL, FAR, "dome", "terraformable", terraforming=1)
    desk = scene.view().desk

    def payments(ref, own):
        own.race.tech.pop("laser", None)
        project = own.race.projects["laser"] = Project(1)
        research.begin(ref, own)
        while own.race.projects:
            project.paid += 1
            research.finish(ref, own)
        return project.paid

    def terraform(ref, own):
        colonies.begin_terraforming(ref, own)
        return ref.dossier(own).terraforming[FAR]

    paid, years, span = repeated(scene, payments), repeated(scene, terraform), exact.terraforming(desk)
    assert_spread(exact.research(desk, "laser"), paid)
    assert agrees(span.mean, years)
    assert (span.least, span.most) == (min(years), max(years))
    sixth = scene.edit(projects={"laser": Project(1, 6, fresh=False)}).view().desk
    assert agrees(exact.discovery(sixth, "laser"), [it == 6 for it in paid if it >= 6])


@pytest.mark.parametrize("government", ["autocracy", "xenophobic"])
def test_talks_with_primitives(government):
    scene = Scene().edit(government=government).primitives(FAR)

    def talk(ref, own):
        ref.world.primitives.clear()
        own.race.natives[FAR] = Natives(talking=True)
        natives.hold_talks(ref)
        return own.race.natives[FAR].stance

    assert_spread(exact.talks(scene.view().desk), repeated(scene, talk))


def test_a_non_players_reaction():
    scene = Scene()
    assert_spread(exact.reaction(scene.game.components), repeated(scene, detection.reaction))


@pytest.mark.parametrize(
    ("line", "guarded", "doublings"),
    [(orders.SpySabotage(KRELL), False, 0), (orders.SpyInfo(KRELL, "diplomacy"), True, 0),
     (orders.SpyRebellion(KRELL, FAR), False, 2)],
)  # fmt: skip
def test_a_spys_mission(line, guarded, doublings):
    scene = Scene().relate("none").edit(ROSE, counterintel=guarded).occupied(ROSE, TEAL, FAR, regiment=16)

    def spy(ref, own):
        Bureau(ref, []).run({TEAL: [line]})
        told = [it for it in ref.desks[ROSE].news if isinstance(it, events.SpyDetected)]
        report = own.news[-1]
        ref.desks[ROSE].news.clear()
        works = report.outcome == "success" or bool(report.facts)
        return works, any(not it.source for it in told), any(it.source for it in told)

    shown = exact.mission(scene.game.components, line.mission, guarded, doublings)
    assert all(map(agrees, shown, zip(*repeated(scene, spy), strict=True)))


# On the page.


def front(*theirs, regiments=4, **tech):
    """A Terran scout has seen the Krell's colony and ships, and left."""
    scene = (
        Scene().war().population(ROSE, FAR).chart(TEAL, FAR).troops(ROSE, FAR, regiment=regiments).tech(ROSE, **tech)
    )
    scene.fleet(ROSE, FAR, "Foe", *theirs, orbit=True, engage="accept").fleet(TEAL, FAR, "Eye", SCOUT)
    return scene.fleet(TEAL, SOL, "Home", GUARD, GUARD, GUARD).troops(TEAL, SOL, regiment=12).year()


def chance(reader, words):
    return int(re.search(rf"(\d+)% {words}", reader.text)[1])


def test_twin_worlds_show_the_same_odds_whatever_is_guessed():
    scenes = [front(LANCER), front("BB armor armor ion ion ion", regiments=9, ion=6, gft=4)]
    readers = [reading(scene) for scene in scenes]
    readers.append(Reader(starhall.imagine(scenes[0].view(), 1), TEAL, None, scenes[0].log))
    pages = Counter()
    for reader in readers:
        recall.forget()
        reader.do(kind="tap", square=FAR)
        first = reader.draw()
        reader.set("Weapon level", 9)
        reader.set("Their Regiments", 1)
        assert reader.draw() != first
        pages[first.chrome, reader.draw().chrome] += 1
    assert len(pages) == 1


def test_the_odds_are_shown_before_and_after_a_fleet_is_sent_and_follow_the_guesses():
    reader = reading(front(LANCER))
    reader.click("See the odds")
    assert chance(reader, "to win") > 90
    assert chance(reader, "to take it") > 80

    reader.set("Their warships", 7)
    reader.set("Their Regiments", 30)
    assert chance(reader, "to win") < 10
    assert chance(reader, "to take it") < 10
    assert "Home would avoid this battle" in reader.text

    reader.click("Send Home here")
    reader.do(kind="open", fleet="Home")
    assert re.search("Odds of a battle at 7/5 .*loss: you .* of 3 .* of 7", reader.text)


def test_guesses_begin_from_the_last_battle():
    scene = Scene().war().tech(ROSE, fusion=3).tech(ion=2).fleet(TEAL, FAR, "Home", LANCER)
    scene.fleet(ROSE, FAR, "Foe", "BC armor armor laser").fleet(ROSE, "5/7", "Next", SCOUT)
    reader = reading(scene.population(ROSE, "5/8", "dome").fleet(TEAL, "5/7", "Eye", SCOUT).year(*SURE))

    reader.do(kind="tap", square="5/7")

    assert "Guessed: battlecruisers with Laser-2" in reader.text
    assert re.search(r'value="3" aria-label="Drive, as a level of Fusion"', reader.draw().chrome)


def test_a_partners_world_shows_odds_only_when_asked():
    scene = Scene().relate("trade").population(ROSE, FAR).chart(TEAL, FAR).fleet(TEAL, FAR, "Home", GUARD)
    reader = reading(scene.troops(TEAL, SOL, regiment=8).year())
    reader.do(kind="tap", square=FAR)
    assert "to take it" not in reader.text

    reader.click("The odds, if it came to war")

    assert "to take it" in reader.text


def test_counted_chances_are_shown_where_they_are_decided():
    scene = Scene().relate("none").system(FAR, "habitable").chart(TEAL, FAR).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene.primitives("5/7"))
    assert "First income in year 5 to 10" in reader.text
    for gesture, words in (
        ({"kind": "open", "fleet": "Cook"}, "a habitable planet 16% of the time"),
        ({"kind": "open", "square": "9/9"}, "losing any Fusion ship, is 2%"),
        ({"kind": "open", "square": "5/7"}, "hostile 33%, indifferent 33%, allied 33%"),
        ({"kind": "open", "page": "science"}, "2 to 12 years, and 7 on average"),
        ({"kind": "fill", "form": "spy_comms"}, "Unguarded 67% 17% 17% With counter-intelligence 33% 17% 33%"),
    ):
        reader.do(**gesture)
        assert words in reader.text


@pytest.mark.parametrize("bot", ["normal", "random"])
def test_every_fight_of_a_real_game_has_its_odds(bot, monkeypatch):
    monkeypatch.setattr(fights, "EFFORT", 0)
    table = Gathering(new_game(4, 3, galaxy=12, home_gap=2, black_holes=2, end_year=16, quick_start=True))
    player, shown = starhall.bot(bot, 1), set()
    while (game := table.game).result is None:
        view, reader = game.view(game.waiting[0]), table.readers[game.waiting[0]]
        if view.year % 5 == 0 and not view.draft.lines:
            fronts = [it for it in view.desk.galaxy.squares if prospects.opponent(Agenda.of(view), it)]
            for square in Random(1).sample(fronts, min(4, len(fronts))):
                reader.kept = {"year": view.year, "square": square, "amounts": {f"{square} odds": 1}}
                shown |= set(re.findall(r'id="odds-(battle|ground)"', reader.draw().chrome))
        table.let_play(player, 1)
    recall.forget()  # Those were of too few trials.
    assert shown == {"battle", "ground"}
