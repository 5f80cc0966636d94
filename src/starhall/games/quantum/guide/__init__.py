"""A first game of three years: settle, survey, research, design and build, and then win a battle."""

from starhall.games.quantum.guide import deeds, position
from starhall.games.quantum.guide.deeds import unless_over
from starhall.games.quantum.guide.pointing import agenda_of, battles, to_seal, watching
from starhall.screen import Guide, Lesson

LESSONS = (
    Lesson(
        "Welcome",
        "Each turn is a year: all races write orders in secret, and then it is run. We have arranged your start, with "
        "three scouts, three cruisers and an enemy nearby.",
        "The year",
    ),
    Lesson(
        "Settle",
        "Your Homeworld makes 2,000 Resource Points (RP) a year. A Colony costs 500, and makes 500 every year once it "
        "has settled in, so send them early.",
        "1.2",
        deeds.has_sent(1),
        deeds.to_settle,
    ),
    Lesson(
        "Explore",
        "Only surveyed systems can be colonized. A scout jumps to one, and needs half a year there. It stays inside "
        "the line of supply around your worlds.",
        "4.3",
        unless_over(deeds.is_exploring, 1),
        deeds.to_send_a_scout,
    ),
    Lesson(
        "Keep exploring",
        "Scouts can also pick the nearest unsurveyed systems by themselves, year after year.",
        "3.1",
        unless_over(lambda scene: not agenda_of(scene).idle_scouts, 1),
        deeds.to_keep_exploring,
    ),
    Lesson(
        "Research",
        "A project is paid for every year, for about six: the exact time is secret. Better Fusion makes ships "
        "faster, and supply reach farther.",
        "1.6",
        unless_over(deeds.researches, deeds.PATIENCE),
        deeds.to_research,
    ),
    Lesson(
        "Design a ship",
        "A hull has slots, and each holds armor, a weapon or gear. The hull and each slot cost 100 RP.",
        "1.5",
        unless_over(deeds.has_designed, deeds.PATIENCE),
        deeds.to_design,
    ),
    Lesson(
        "Build it",
        "A destroyer is ready at the year’s end. Every ship then costs upkeep, and the reserve keeps no more than a "
        "year’s production.",
        "1.1",
        unless_over(deeds.has_built, deeds.PATIENCE),
        deeds.to_build,
    ),
    Lesson(
        "Seal",
        "Until you seal, any order can be undone. When every race has sealed, all 360 days are run at once.",
        "The year",
        unless_over(lambda scene: scene.view.year > 1),
        to_seal,
    ),
    Lesson(
        "The news",
        "The Year page tells what happened, and what there is to do. Surveyed systems are now lit on the map. Each § "
        "leads to the rule.",
        "The year",
    ),
    Lesson(
        "Grow",
        "You know of another habitable planet. Survey, settle, repeat: that is how an empire grows.",
        "1.2",
        deeds.has_sent(2),
        deeds.to_settle,
    ),
    Lesson(
        "An enemy",
        f"The {position.RAIDERS} are at war with you, and have been seen two squares from home. Look before you leap.",
        "3.3",
        unless_over(deeds.has_looked),
        deeds.to_guess,
    ),
    Lesson(
        "The odds",
        "You see how many ships they have, but not what kind. The odds come from fighting the battle many times "
        "against a guess, which you can change.",
        "5.1",
        unless_over(deeds.has_guessed),
        deeds.to_guess,
    ),
    Lesson(
        "Only a guess",
        "The odds follow your guess, which changes nothing in the game. The same panel weighs an invasion, and a spy "
        "can count their ships for you.",
        "2.7.2",
    ),
    Lesson(
        "Attack",
        "Nobody is asked anything during a year. Your ships fight by your Doctrine, which is sound as it stands.",
        "Standing orders",
        unless_over(deeds.has_fought),
        deeds.to_attack,
    ),
    Lesson(
        "The battle",
        "Your ships report what they saw.",
        "5.1",
        unless_over(lambda scene: watching(scene) or not battles(scene)),
        deeds.to_watch,
    ),
    Lesson(
        "Round by round",
        "The range closes every two rounds, and hits come more often. The faster side picks the range, and only it can "
        "withdraw.",
        "5.2",
        unless_over(lambda scene: not watching(scene)),
        deeds.to_last_round,
    ),
    Lesson(
        "Taking worlds",
        "Winning an orbit takes no world. For that, raise troops at home, load a transport and land it. Or offer a "
        "treaty: trade pays both sides 250 RP a year.",
        "6.11",
    ),
    Lesson(
        "The advisor",
        "It fills in a whole year’s orders, and says why. You can change any of them before you seal.",
        "The year",
        unless_over(lambda scene: scene.ui.advising or not scene.advisor),
        deeds.to_ask,
    ),
    Lesson(
        "Winning",
        f"This game ends after year {position.OPTIONS['end_year']}. You score a point for each rival that you beat in "
        "production, territory, ships and worlds taken, and science.",
        "QT-55",
    ),
)

GUIDE = Guide(
    position.start,
    ["easy"],
    LESSONS,
    "You know the core of Quantum. Your rival is still out there: play on, or found a race of your own.",
)
