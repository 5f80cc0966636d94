"""A first game: one whole turn, step by step, and the start of the next."""

from starhall.games.stelcon.guide import goals, position
from starhall.screen import Guide, Lesson

LESSONS = (
    Lesson(
        "The aim",
        "Conquer your rival’s homeworld, across the ring, and you win. This game starts from an arranged position: "
        "you hold your homeworld, at bottom left, and one sector, Redvein.",
        "Winning",
    ),
    Lesson(
        "The map",
        "Each planet is a sector, and each dark circle is uncharted. Above a sector are its defence, then its fuel. "
        "Every line is one jump: grey, red or blue.",
        "The map",
    ),
    Lesson(
        "Fuel",
        "Your places make fuel, and your fleet uses some in every turn. Spend the rest: none is saved. "
        "Each ship’s figures are its firepower, its fuel and its sensors.",
        "Fuel Check",
        *goals.build_ship(1),
    ),
    Lesson(
        "Production",
        "The small squares are slots, and an upgrade that fills one is a MOD. A production MOD costs 1 fuel once, "
        "then makes 1 in every turn.",
        "Building",
        *goals.build_mod("production", "Build Production at your homeworld."),
    ),
    Lesson(
        "Firepower",
        "Battles are won by firepower. A gun adds 1, and uses 1 fuel in every turn.",
        "Building",
        *goals.build_mod("gun", "Fit a gun to a ship."),
    ),
    Lesson(
        "Cards",
        "Cards cost nothing, and your hand is refilled as each turn ends, so use them freely. "
        "Combat Crew gives a ship 1 more firepower.",
        "Conquest Cards",
        *goals.play(position.CREW),
    ),
    Lesson(
        "Moving",
        "A ship makes one jump a turn. Send one to an uncharted place, to take it from its guards, the militia. "
        "Each place shows your chance to win there.",
        "Movement",
        *goals.send_ship(rival=False),
    ),
    Lesson(
        "Attacking",
        "Your rival holds a sector next to yours. "
        "Attack it, but mind the odds: whoever loses to a player loses a ship.",
        "Combat",
        *goals.send_ship(rival=True),
    ),
    Lesson(
        "Squads",
        "A squad is a small craft that adds 1 firepower. Sent alone to an uncharted place, it looks without a fight, "
        "and flies home afterwards.",
        "Scouting",
        *goals.send_scout(),
    ),
    Lesson(
        "The plan",
        "So far this is only a plan, and any move can be taken back. The panel lists it, with the odds. "
        "Committing turns up the sectors that your ships enter.",
        "SI-11",
        *goals.commit(),
    ),
    Lesson(
        "Militia",
        "Each side adds one die to its firepower. The higher score wins, or if level, the higher “wins-ties”. "
        "Militia can turn you back, but they never destroy a ship.",
        "Combat",
        *goals.fight(rival=False),
    ),
    Lesson(
        "Exploring",
        "Whoever takes a sector rolls a die and adds their ship’s sensors. "
        "On 6 or more it makes 1 more fuel, and on 1 or less, 1 less.",
        "Exploration",
        *goals.explore(),
    ),
    Lesson(
        "A real battle",
        "A beaten player loses a ship and retreats. Doubling their score destroys all that they have there.",
        "Retreating",
        *goals.fight(rival=True),
    ),
    Lesson(
        "Turning a battle",
        "The dice are down, but nothing is settled until everyone passes. If you are behind, Changing Fate adds 2. "
        "Even bystanders may play such cards.",
        "3.1",
        *goals.turn_battle(position.FATE),
    ),
    Lesson(
        "Scouting",
        "Only you see what your scout finds. Leave a rich sector face down, or discard a poor one for a fresh card.",
        "Scouting",
        *goals.scout(),
    ),
    Lesson(
        "Improving a sector",
        "Some cards stay on a sector, and serve whoever holds it. Asteroid Field makes 1 more fuel in every turn.",
        "Conquest Cards",
        *goals.play(position.FIELD),
    ),
    Lesson(
        "Discarding",
        "A card that you keep takes the place of a fresh one. Keep those that can turn a battle, and play or discard "
        "the rest.",
        "Conquest Cards",
        *goals.discard(position.SAILS),
    ),
    Lesson(
        "Ending a turn",
        "That is a whole turn: build, move, fight. Last, you draw back up to five cards, and your rival plays.",
        "SI-38",
        *goals.end_turn(),
    ),
    Lesson(
        "Growing",
        "More sectors mean more fuel, and so a larger fleet. You can have five ships, one of each size.",
        "Building",
        *goals.build_ship(2, largest=True),
    ),
    Lesson(
        "Engines",
        "An engine gives its ship one more jump, through your own sectors, so that it reaches the front sooner.",
        "Engine",
        *goals.build_mod("engine", "Fit an engine to a ship."),
    ),
    Lesson(
        "Guarding",
        "Squads are built at your homeworld, and each needs a slot there or on a ship. "
        "An attacker who meets no ship or squad gains 1 firepower.",
        "Combat",
        *goals.build_squad(),
    ),
    Lesson(
        "Running short",
        "Lose a sector, and your fleet may need more fuel than you make. "
        "Your next turn then begins with scuttling: giving up ships or squads until the fuel is enough.",
        "Fuel Check",
    ),
    Lesson(
        "Wrecks",
        "A destroyed ship loses its MODs and cards, but can come back. "
        "Repair it as you build: 1 fuel in each of two turns, and then it can be built again.",
        "Star Dock",
    ),
    Lesson(
        "Short cuts",
        "Two sectors with the same name are joined by a bridge, which is one jump for anyone. "
        "Watch for one that opens a way to your homeworld.",
        "Bridge",
    ),
    Lesson(
        "Points",
        "If no homeworld falls by the last round, points decide. You score 1 for beating a player, "
        "and 1 a turn for each sector that you hold in a rival’s tinted area.",
        "Winning",
    ),
    Lesson(
        "Winning",
        "Take the sectors on the way to your rival’s homeworld, gather your ships next to it, and strike. "
        "It has 5 guns, besides any fleet. Keep your own guarded meanwhile.",
        "Winning",
    ),
)

GUIDE = Guide(
    start=position.start,
    rivals=["easy"],
    lessons=LESSONS,
    farewell="You know enough to win this game. The light bulb suggests a move, and each § leads to its rule.",
)
