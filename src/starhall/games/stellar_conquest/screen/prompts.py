"""The one line that says whose move it is and what to do, and the answers that need no asking."""

from markupsafe import Markup

from starhall.engine import Commit
from starhall.games.stellar_conquest.narration import Narrator
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.barrage import Targets
from starhall.games.stellar_conquest.rules.colonization import EndTurn, Planets
from starhall.games.stellar_conquest.rules.combat import NextBattle
from starhall.games.stellar_conquest.rules.conquest import Scuttle, Scuttling
from starhall.games.stellar_conquest.rules.movement import Movement, undirected
from starhall.games.stellar_conquest.rules.navigation import moves_freely
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.withdrawal import (
    LastPosts,
    Proceed,
    Stay,
    StayOrWithdraw,
    WithdrawalHex,
    saving_posts,
)
from starhall.games.stellar_conquest.screen import planetfall
from starhall.games.stellar_conquest.screen.selection import Selection
from starhall.games.stellar_conquest.screen.stacks import idle_stacks, stalled, voyages
from starhall.games.stellar_conquest.screen.ui import Ui, battle_key
from starhall.games.stellar_conquest.state import PRODUCTION_EVERY
from starhall.games.stellar_conquest.view import View
from starhall.screen import Automatic, Scene
from starhall.screen.asking import deciding, prompt_line
from starhall.screen.words import counted, listed

WATCHING_PAUSE = 600  # Milliseconds, for each step of a battle that is left to run.


def automatic(view: View, ui: Ui, watched: bool) -> Automatic | None:
    if view.decision is None or view.seat in view.resigned:
        return None
    match view.question:
        case Targets() if ui.fight_on == battle_key(view):
            return Automatic(view.decision.default, WATCHING_PAUSE // 4)
        case StayOrWithdraw() if ui.fight_on == battle_key(view) and view.decision.default == Stay():
            return Automatic(Stay(), WATCHING_PAUSE)
        case Planets() if not planetfall.worth_a_stop(view, ui) and not (watched and _might_have_news(view)):
            return Automatic(EndTurn())
        case _ if watched:  # An answer that came at once would tell a person that there was nothing to decide.
            return None
        case Production() if not accounts.producers(view) and view.decision.default == Commit():
            return Automatic(Commit())
        case Scuttling(planet=planet) if not view.me.colonies[planet].factories:
            return Automatic(Scuttle(0))
        case LastPosts() if not saving_posts(view) and not view.can_undo:
            return Automatic(Proceed())
    return None


def _might_have_news(view: View) -> bool:
    """For all that rivals know: ships have just reached a star, or may just have been built at one."""
    arrived = any(path[-1] in view.board.stars for path in view.me.paths)
    return arrived or view.turn % PRODUCTION_EVERY == 1


def prompt(scene: Scene[View, Ui], say: Narrator, selection: Selection) -> Markup:
    view = scene.view
    if view.result:
        winners = view.result.winners
        headline, advice = (
            "The game is over.",
            f"{listed(map(say.who, winners))} {'won' if len(winners) == 1 else 'share the win'}.",
        )
        if view.seat in view.resigned and view.seat in winners:
            advice = f"The computer {'won' if len(winners) == 1 else 'shared the win'} in your place."
    elif deciding(view):
        headline, advice = _own_move(view, say, selection)
    else:
        headline, advice = scene.waiting_line(_meanwhile(view, say))
    return prompt_line(headline, advice)


def _own_move(view: View, say: Narrator, selection: Selection) -> tuple[str, str]:
    battle = f"Battle at {say.star(view.fight.star)}." if view.battle else ""
    match view.question:
        case Movement():
            return "Your move.", _movement_advice(view, say, selection)
        case Production() if view.phase == "bonus":
            return (
                "Outfit your fleet.",
                f"Spend {accounts.BONUS_IP} industrial points (IP) in secret, then seal your orders.",
            )
        case Production() if not accounts.producers(view):
            return "Production.", "You have no colony, so there is nothing to spend."
        case Production():
            return "Production.", "Spend each colony’s points, then seal your orders."
        case NextBattle():
            return "Your ships have met the enemy.", "Choose which battle to fight next."
        case Targets():
            return battle, "Check your targets, then fire."
        case StayOrWithdraw():
            return battle, "Fight another round, or withdraw."
        case WithdrawalHex():
            return battle, "The enemy is withdrawing. Pick the hex that it goes to."
        case LastPosts() if not saving_posts(view):
            return battle, "Your ships are withdrawing."
        case LastPosts():
            return battle, "Your ships are being sent out of range. A command post can save them."
        case Scuttling():
            return battle, "Your colony holds out. You may scuttle factories before it falls."
    attack, land = bool(planetfall.attacks(view)), any(landing.room for landing in planetfall.landings(view))
    deeds = [deed for deed, possible in (("attack colonies", attack), ("land colonists", land)) if possible]
    return "Your move.", f"You may {', then '.join(deeds)}." if deeds else "Your ships have moved. End your turn."


def _movement_advice(view: View, say: Narrator, selection: Selection) -> str:
    if selection.sending:
        ships = counted(sum(selection.ui.picked.values()), "ship")
        place = "star or any hex" if moves_freely(view) else "star"
        return f"Choose a {place} to send {ships} to. The numbers are turns of flight."
    if selection.steps:
        return "Choose a lit hex to move these ships there now, or leave them to fly by themselves."
    if undirected(view):
        return "Every ship needs a destination as it enters. Pick some ships, then a star."
    if idle := idle_stacks(view):
        verb = "has" if len(idle) == 1 else "have"
        return f"{counted(len(idle), 'stack')} {verb} no orders. Choose a stack, then a star."
    if stuck := stalled(view, voyages(view)):
        return f"Ships {say.at(stuck[0])} have stalled, out of range. The rest fly when you end your turn."
    return "All your ships have orders. They fly when you end your turn."


def _meanwhile(view: View, say: Narrator) -> str:
    if view.draft:
        return "Your orders are sealed."
    if view.battle:
        return f"There is fighting at {say.star(view.battle.star)}."
    doing = {"bonus": "The players are outfitting their fleets.", "production": "Production is under way."}
    return doing.get(view.phase, "" if view.seat else "You are watching.")
