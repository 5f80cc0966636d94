"""The next click toward a goal, from any position and selection."""

from collections.abc import Sequence

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.guide.position import SCORPII
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.barrage import Targets
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.combat import NextBattle
from starhall.games.stellar_conquest.rules.movement import Movement, undirected
from starhall.games.stellar_conquest.rules.navigation import may_redirect
from starhall.games.stellar_conquest.rules.posts import post_sites
from starhall.games.stellar_conquest.rules.production import Production, all_ledgers
from starhall.games.stellar_conquest.rules.withdrawal import LastPosts, StayOrWithdraw
from starhall.games.stellar_conquest.screen import fights, orders, planetfall, prompts
from starhall.games.stellar_conquest.screen.selection import Selection, quick_picks
from starhall.games.stellar_conquest.screen.ui import Ui, moving
from starhall.games.stellar_conquest.state import Group, tally
from starhall.games.stellar_conquest.view import View
from starhall.games.stellar_conquest.wording import Wording
from starhall.screen import Pointer, Scene
from starhall.screen.guide import CLOSE_DIALOG, CLOSE_PANEL, MAIN


class Pilot:
    def __init__(self, scene: Scene[View, Ui]) -> None:
        self.view, self.ui, self.me = scene.view, scene.ui, scene.view.me
        self.say = Wording.of(scene)

    def onward(self, ending: str = "End your turn.") -> Pointer:
        """Through whatever is being asked, with any landing that can be made. `ending` is said of the move's end."""
        view, ui = self.view, self.ui
        if not view.decision or view.seat in view.resigned or prompts.automatic(view, ui, watched=False):
            return Pointer("Wait a moment.")
        if ui.tab:
            return CLOSE_DIALOG if ui.dialog else CLOSE_PANEL
        if isinstance(view.question, Production):
            return self._sheet()
        if moving(view):
            if entering := undirected(view):
                return self._send(entering, SCORPII)
            if ui.dialog == "idle":
                return Pointer("Let the idle ships wait where they are.", "#hold-and-end")
            return CLOSE_DIALOG if ui.dialog else Pointer(ending, MAIN)
        if ui.hex:
            return Pointer("Go back, to finish the turn.", MAIN)
        return self._landing() if isinstance(view.question, Planets) else self._battle()

    def bring(self, groups: Sequence[Group], star: Hex) -> Pointer:
        """Send those that can be sent, release those that are held on the way, and then let the turns pass."""
        if moving(self.view) and not self.ui.tab:
            away = [group for group in groups if group.hex != star]
            free = [group for group in away if may_redirect(self.view, group) and group.last_star != star]
            if astray := [group for group in free if group.destination != star or group.held]:
                return self._send(astray, star)
            if held := [group for group in away if group.held and group.destination]:
                return self._release(held)
        return self.onward("End your turn, and they fly.")

    def attack(self, warships: Sequence[Group], star: Hex) -> Pointer:
        view, ui = self.view, self.ui
        there = [group for group in warships if group.hex == star]
        if ui.tab or not there:
            return self.bring(warships, star)
        if moving(view) and all(group.held for group in there):
            return self._release(there)
        if moving(view) and ui.dialog == "idle":
            return Pointer("Attacks come after the move.", "#end-anyway")
        if (planets := planetfall.attacks(view).get(star)) and not (ui.hex or ui.dialog):
            return Pointer("Attack. Each click is one round.", f"#attack-{planets[0].replace('/', '-')}")
        return self.onward("End your move: attacks come after it.")

    def post(self) -> Pointer:
        sites = post_sites(self.view, self.me.posts).values
        if not (sites and isinstance(self.view.question, Movement | Planets)) or self.ui.tab:
            return self.onward()
        if self.ui.dialog:
            return CLOSE_DIALOG
        return Pointer("Switch the command post on.", "#post-switch") if self.ui.hex in sites else self._open(sites[0])

    def advisor(self) -> Pointer:
        return CLOSE_DIALOG if self.ui.dialog else Pointer("Ask the advisor, with the light bulb.", "#advisor")

    def _open(self, hex: Hex) -> Pointer:
        if self.ui.picked:  # A click on the map would send them there.
            return CLOSE_PANEL
        if hex in self.me.stacks:
            return Pointer(f"Choose your ships {self.say.at(hex)}.", f"#stack-{self.me.seat}-{hex}")
        return Pointer(f"Choose {self.say.star(hex)}.", f"#system-{hex} .known")

    def _pick(self, groups: Sequence[Group]) -> Pointer | None:
        """None once they are picked: all those in one hex or, if no button picks just those, one group of them."""
        hex, ui = groups[0].hex, self.ui
        here = sorted((group for group in groups if group.hex == hex), key=lambda group: not group.armed)
        wanted, first = fleets.counts(here), here[0]
        buttons = [id for id, (_, ships) in quick_picks(self.view, hex).items() if ships == wanted]
        whole = next(group for group in self.me.at(hex) if group.id == first.id)
        if ui.hex == hex and ui.picked == (wanted if buttons else {first.id: whole.count}):
            return None
        if ui.dialog:
            return CLOSE_DIALOG
        if ui.hex != hex:
            return self._open(hex)
        if buttons:
            return Pointer(f"Pick {self.say.pieces(tally(here))}.", f"#{buttons[0]}")
        row = self.me.at(hex).index(whole) + 1
        return Pointer(f"Pick {self.say.pieces(tally([whole]))}.", f"#ships > :nth-child({row}) > .kind")

    def _send(self, groups: Sequence[Group], star: Hex) -> Pointer:
        ui = self.ui
        if picking := self._pick(groups):
            return picking
        if ui.dialog:
            return Pointer("Read this, then send them.", "#send") if ui.destination == star else CLOSE_DIALOG
        if not Selection(self.view, ui).sending:
            return Pointer("Switch off moving by hand.", "#by-hand")
        return Pointer(f"Now choose {self.say.star(star)} on the map.", f"#target-{star}")

    def _release(self, groups: Sequence[Group]) -> Pointer:
        return self._pick(groups) or (CLOSE_DIALOG if self.ui.dialog else Pointer("Stop holding them.", "#hold"))

    def _landing(self) -> Pointer:
        for number, landing in enumerate(planetfall.landings(self.view), start=1):
            if landing.room and any(landing.chosen(self.ui).values()):
                land = Pointer(f"Land them on {self.say.planet(landing.planet)}.", f"#land-{number}")
                return CLOSE_DIALOG if self.ui.dialog else land
        if self.ui.dialog:
            return Pointer("They can land next turn.", "#stay-in-orbit")
        return Pointer("Your ships have done all they can. End your turn.", MAIN)

    def _battle(self) -> Pointer:
        view, ui = self.view, self.ui
        match view.question:
            case NextBattle():
                return Pointer("Choose a battle.", "#panel-battle .choices button")
            case Targets() if any(battery.free for battery in fights.batteries(view, ui)):
                return Pointer("Every warship needs a target.", "#aim-myself")
            case Targets():
                return Pointer("The targets are chosen for you. Fire.", MAIN)
            case LastPosts():
                return Pointer("Go on with the withdrawal.", "#proceed")
            case StayOrWithdraw() if ui.editing and not any(fights.leaving(view, ui).values()):
                return Pointer("Go back.", "#stop-editing")
        return Pointer("Go on with the battle.", MAIN)

    def _sheet(self) -> Pointer:
        view, ui = self.view, self.ui
        if ui.sheet_hidden or not ui.colony:
            return Pointer("Go on to your orders.", MAIN)
        order = Pointer("An order no longer stands. Mend it.", "#mend") if orders.struck_lines(view) else self._order()
        if ui.dialog and orders.at_stake(view):
            if order:
                return CLOSE_DIALOG
            unspent = any(ledger.unspent for ledger in all_ledgers(view))
            if unspent and any(not accounts.research_objection(view, name) for name in view.components.research):
                return Pointer("IP cannot be saved. Put the rest into research.", "#dialog .choices button")
            return Pointer("Seal them as they are.", "#seal-anyway")
        return order or Pointer("Seal your orders.", "#seal")

    def _order(self) -> Pointer | None:
        """The next order for the fleet or for the largest colony."""
        view, colonies = self.view, accounts.producers(self.view)
        colony = max(colonies, key=lambda it: accounts.ledger_of(view, it).output)
        desk, bonus = orders.Desk(view, colony), view.phase == "bonus"
        technology, item = ("speed_3", "corvette") if bonus else ("industrial_technology", "factory")
        research, build = desk.row("research", technology), desk.row("build", item)
        if not bonus and not desk.ledger.emigrants and desk.offers_best_load:
            order = Pointer(f"Load {desk.best_load} million emigrants.", "#load")
        elif research.amount < research.most:
            order = Pointer(f"Pay for {view.components.research[technology].name}.", f"#technology-{technology} .all")
        elif bonus and technology not in view.sheet.technologies:
            order = Pointer("Too little is left for Speed 3. Start again.", "#clear")
        elif build.most and not build.amount:
            order = Pointer(f"Build a {self.say.item(item)}.", f"#build-{item} [data-step='1']")
        else:
            return None
        if self.ui.colony != colony:
            return Pointer("Choose your largest colony.", f"#colony-{colonies.index(colony) + 1}")
        return order
