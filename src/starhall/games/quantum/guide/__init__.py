"""A first game of three years: settle, survey, research, design and build, and then win a battle."""

from starhall.games.quantum.guide import deeds, position
from starhall.games.quantum.guide.deeds import unless_over
from starhall.games.quantum.guide.pointing import agenda_of, battles, to_seal, watching
from starhall.screen import Guide, Lesson

LESSONS = (
    Lesson(
        "Welcome",
        "Each turn is a year: all races write orders in secret, and then they are carried out. Outgrow your rival "
        "by settling planets, researching and fighting. You start with three scouts and three cruisers.",
        "The year",
    ),
    Lesson(
        "Settle",
        "Your Homeworld makes 2,000 Resource Points (RP) a year. A Colony costs 500, and makes 500 a year, but only "
        "after several idle years. So send colonies early.",
        "1.2",
        deeds.has_sent(1),
        deeds.to_settle,
    ),
    Lesson(
        "The map",
        "Each square is a star system: 14/5 means column 14, row 5. The outline around your worlds shows how far they "
        "can supply your ships. Red marks an enemy.",
        "QT-1",
    ),
    Lesson(
        "Explore",
        "A Colony needs a surveyed system. A scout jumps to a dark square, and surveys it in half a year. Keep it "
        "inside the outline, where it has supply.",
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
        "You pay for a project every year until it is done, in about six years. Fusion is your ships’ engine: a "
        "better one is faster, and supply reaches farther.",
        "1.6",
        unless_over(deeds.researches, deeds.PATIENCE),
        deeds.to_research,
    ),
    Lesson(
        "Design a ship",
        "A ship’s body, or hull, has slots. Each holds armor, a weapon or gear. The hull and each slot cost 100 RP.",
        "1.5",
        unless_over(deeds.has_designed, deeds.PATIENCE),
        deeds.to_design,
    ),
    Lesson(
        "Build it",
        "A destroyer is ready at the year’s end. Every ship then costs a little each year: its upkeep. You can save "
        "only one year’s production, so spend the rest or lose it.",
        "1.1",
        unless_over(deeds.has_built, deeds.PATIENCE),
        deeds.to_build,
    ),
    Lesson(
        "Seal",
        "Sealing ends your turn. Until then, any order can be undone. When every race has sealed, the whole year is "
        "played out at once.",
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
        f"The {position.RAIDERS} are at war with you. They have a dome, a small outpost, two squares from home. "
        "See your chances before you attack.",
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
        "You give no orders during a battle. Your ships follow the standing orders on the Doctrine page, which you "
        "need not change.",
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
        "The ships draw closer every two rounds, and hit more often. The faster side picks how close, and only it can "
        "withdraw.",
        "5.2",
        unless_over(lambda scene: not watching(scene)),
        deeds.to_last_round,
    ),
    Lesson(
        "Taking worlds",
        "Winning a battle captures no world. For that, raise troops, load a transport and land it. Or offer a treaty "
        "on the Races page: trade pays both sides 250 RP a year.",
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
        f"This game ends after year {position.OPTIONS['end_year']}. Four things count: production, territory, "
        "conquests and kills, and science. In each, you score a point for every rival below you. Most points wins.",
        "QT-55",
    ),
)

GUIDE = Guide(
    position.start,
    ["easy"],
    LESSONS,
    "You know the core of Quantum. Your rival is still out there: play on, or found a race of your own.",
)
