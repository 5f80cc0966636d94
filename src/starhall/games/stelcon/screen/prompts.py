"""The line that says whose move it is and what to do."""

from markupsafe import Markup

from starhall.engine import Question
from starhall.games.stelcon import fuel
from starhall.games.stelcon.narration import Narrator
from starhall.games.stelcon.rules import crews, operations, retreat, star_dock, warriors_fate
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.polls import CardPoll
from starhall.games.stelcon.screen import hand
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.view import View
from starhall.screen.asking import deciding, prompt_line
from starhall.screen.words import counted, opening

DOING = {
    "star_dock": "building",
    "movement": "moving",
    "operations": "fighting and scouting",
    "draw": "ending the turn",
}
UNFOLDING = {"pre": "The dice are about to roll.", "post": "The dice are down."}
MOST_NAMED = 2  # More cards than this would overflow a phone's two lines.
QUESTIONS = {
    "choosing_race": ("Choose your race.", "Each has its own ships and one ability."),
    "scouting": ("Your scout reports.", "Leave the card face down, or discard it for a fresh one."),
    "peeking": ("Your telepaths see both decks.", "Leave the two cards, or discard both."),
    "resettling": ("A new sector.", "Explore it, or take its base fuel."),
    "choosing_casualty": ("You lost the battle.", "Choose the ship that is destroyed."),
    "claiming": ("You won together.", "Choose who takes the sector."),
    "playing_on": ("Play on?", "The game goes on for ten more rounds if anyone wishes."),
}


def prompt(view: View, ui: Ui, say: Narrator, passing: bool) -> Markup:
    """While the page is `passing` for the reader, it asks nothing of them."""
    question = deciding(view)
    if passing and isinstance(question, CardPoll):
        return prompt_line(happening(view, say), UNFOLDING.get(question.window, ""))
    return prompt_line(*(asking(view, ui, say, question) if question else _watching(view, say)))


def _watching(view: View, say: Narrator) -> tuple[str, str]:
    s = view.table
    if view.result:
        return "The game is over.", f"{opening(say.side(view.result.winners))} won." if view.result.winners else ""
    if not s.turn.round:
        return "Choosing races.", f"Waiting for {say.side(view.waiting)}."
    if not view.waiting:
        return happening(view, say), "Waiting to see whether anyone plays a card."
    if set(view.waiting) <= set(s.turn.seats) and not s.galaxy.battle and not s.galaxy.offered:
        return f"Waiting for {say.side(view.waiting)}:", f"{DOING[s.turn.step]}."
    return happening(view, say), f"Waiting for {say.side(view.waiting)} to choose."


def happening(view: View, say: Narrator) -> str:
    galaxy = view.galaxy
    if played := galaxy.offered or next(reversed(galaxy.pending), None):
        mine = played.beneficiary == view.seat != played.player
        return f"{opening(say.who(played.player))} played {say.card(played.card)}{' for you' if mine else ''}."
    if roll := galaxy.exploration:
        return f"{opening(say.who(roll.seat))} rolled {roll.die} to explore {say.place(roll.at)}."
    if battle := galaxy.battle:
        return f"Battle at {say.place(battle.at)}."
    step = {"star_dock": "about to move", "draw": "about to draw"}.get(galaxy.turn.step, DOING[galaxy.turn.step])
    plural = len(galaxy.turn.seats) > 1 or view.seat in galaxy.turn.seats
    return f"{opening(say.side(galaxy.turn.seats))} {'are' if plural else 'is'} {step}."


def _advice(view: View, say: Narrator) -> str:
    """It names the cards for which the reader is stopped: on a phone they may be out of sight."""
    prospects = {card: hand.prospect(view, card) for card in view.hand}
    plays = [f"play {say.card(card)}" for card, prospect in prospects.items() if prospect == "lit"]
    plays += dict.fromkeys(f"use {say.card(view.galaxy.cards[card].design)}" for card in hand.usable(view))
    if plays:
        return f"{'play a card' if plays[MOST_NAMED:] else ', '.join(plays)}, or pass."
    return "pass, or play a card for another." if any(prospects.values()) else "you have nothing to play, so pass."


def asking(view: View, ui: Ui, say: Narrator, question: Question) -> tuple[str, str]:
    s = view.table
    match question:
        case star_dock.StarDock():
            spare = fuel.surplus(s, view.me)
            if s.turn.budgets[view.me].must_move:
                return "Star Dock.", "First move each ship that is in the Shipyard."
            if question.unfinished(view):
                return f"You are {-spare} fuel short.", "Scuttle ships or squads until you break even."
            return (
                "Build.",
                f"Spend up to {spare} fuel. The rest is lost." if spare > 0 else "You have no fuel to spend.",
            )
        case Movement():
            if ui.picks:
                return "Move.", "Tap a lit location to send the picked pieces there."
            return "Move.", "Tap a fleet, then where it should go. Nothing moves until you commit."
        case operations.Operations():
            if question.unfinished(view):
                title = "Fight and scout." if s.attacks and s.scoutings else "Fight." if s.attacks else "Scout."
                several = len(s.attacks) + len(s.scoutings) > 1
                return title, f"Play any cards first{', then choose the order' if several else ''}."
            if s.attacks or s.scoutings:
                return "Your teammate leads the battles.", "You may play cards meanwhile, or say that you are done."
            return "Finish your turn.", f"Play or discard, then draw to {s.hand_limit(view.me)}."
        case CardPoll(window=window):
            when = {"pre": "Before the dice: ", "post": "The dice are down: "}.get(window, "")
            return happening(view, say), opening(when + _advice(view, say))
        case retreat.Retreating(side=side):
            return "Retreat.", f"Choose where {say.side(side)} must go."
        case retreat.Sheltering(craft=craft):
            return "Retreat.", f"Choose where {say.thing(craft)} goes."
        case warriors_fate.Paying(mods=mods):
            price = "Lose a ship, or disable" if mods == warriors_fate.MODS else "Disable"
            return "Pay for the extra die.", f"{price} {counted(mods, 'MOD')}."
        case crews.Storing(crew=crew):
            return f"{say.thing(crew)} is lost.", "Choose which libraries keep it."
        case crews.Reinfiltrating():
            return "Your infiltrator has lost its ship.", "Choose another for it there."
    return QUESTIONS.get(question.kind) or (happening(view, say), "Choose how it works.")
