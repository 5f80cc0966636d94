"""The `normal` bot's move in the player's words, with a fact of the position that speaks for it."""

from collections.abc import Mapping, Sequence

from starhall.engine import Action, Commit, Order, Rewrite, Seat, redraft
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot import BOTS
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.odds.exploring import RISK, prospect
from starhall.games.stellar_conquest.odds.outlook import Outlook, Stage
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.barrage import Aim
from starhall.games.stellar_conquest.rules.colonization import Land, landing_objection, planets_in_reach
from starhall.games.stellar_conquest.rules.combat import Fight
from starhall.games.stellar_conquest.rules.conquest import Attack, Scuttle, Scuttling
from starhall.games.stellar_conquest.rules.movement import EndMovement, Hold, Send
from starhall.games.stellar_conquest.rules.navigation import convoys, may_redirect, voyage
from starhall.games.stellar_conquest.rules.posts import RANGE, LiftPost, PlacePost, post_distances
from starhall.games.stellar_conquest.rules.production import all_ledgers
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Proceed, Stay, Withdraw, fatal_hexes
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, Group, Tally, summed, tally
from starhall.games.stellar_conquest.view import View
from starhall.games.stellar_conquest.wording import PLANET_TYPES, Wording, chance_of
from starhall.screen import Advice
from starhall.screen.words import counted, listed, opening, percent

SEED = 1  # It sets the bot's temperament, so that the same position always gets the same advice.

Words = tuple[str, str]  # The move, and the reason.


def advise(view: View, names: Mapping[Seat, str]) -> Advice:
    action, advisor = BOTS["normal"](SEED).choose(view), _Advisor(view, names)
    if isinstance(action, Rewrite):
        label = "Replace my sheet" if view.draft and view.draft.lines else "Fill in my sheet"
        return Advice(*advisor.filling(action.lines), [action], label)
    words = advisor.of_movement(action) or advisor.of_battle(action) or advisor.of_planets(action)
    return Advice(*words, [action], "Seal them" if isinstance(action, Commit) else "Do it")


class _Advisor(Wording):
    def filling(self, lines: Sequence[Order]) -> Words:
        view, sheet = self.view, redraft(self.view, lines).sheet
        ledgers = sheet.ledgers
        built = accounts.all_built(ledgers)
        research = sum(sum(ledger.invested.values()) for ledger in ledgers)
        deeds = [f"build {self.pieces(built)}"] if built else []
        deeds += [f"put {research} IP into research"] if research else []
        gains = [f"spends {sum(ledger.output - ledger.unspent for ledger in ledgers)} IP"]
        if acquired := sheet.technologies[len(view.me.technologies) :]:
            gains.append(f"completes {listed(view.components.research[name].name for name in acquired)}")
        if bonus := sum(ledger.bonus for ledger in ledgers):
            gains.append(f"earns {bonus} million bonus people")
        return opening(", and ".join(deeds) or "clear your sheet") + ".", f"That {listed(gains)}."

    def of_movement(self, action: Action) -> Words | None:
        view, me = self.view, self.view.me
        match action:
            case Send(origin, ships, star):
                move = f"Send {self._ships(ships)} from {self.place(origin)} to {self.star(star)}."
                return move, self._why_send(fleets.picked(me, ships), star)
            case Hold(origin, ships, held):
                group, which = fleets.picked(me, ships)[0], f"{self._ships(ships)} {self.at(origin)}"
                assert group.destination is not None
                if not held:
                    turns = counted(len(voyage(view, [group], group.destination).turns), "turn")
                    return f"Let {which} fly on.", f"They are holding {turns} from {self.place(group.destination)}."
                move = f"Cancel the orders of {which}." if may_redirect(view, group) else f"Hold {which}."
                return move, self._why_hold(group, group.destination)
            case PlacePost(star) if not view.battle:
                reach, near = post_distances(view), view.board.distances(star)
                gained = sum(near[other] <= RANGE < reach[other] for other in view.board.stars)
                return f"Place a command post at {self.star(star)}.", f"It brings {counted(gained, 'star')} into range."
            case EndMovement():
                flying = sum(group.count for convoy in convoys(view) for group in convoy)
                return "End your turn.", f"Of your {counted(sum(me.fleet.values()), 'ship')}, {flying} will fly on."
        return None

    def _why_send(self, groups: Sequence[Group], star: Hex) -> str:
        view, me, name = self.view, self.view.me, self.star(star)
        away = f"{counted(len(voyage(view, groups, star).turns), 'turn')} away"
        transports = [group for group in groups if group.type == "transport"]
        if transports and (home := self._best_home(transports[0], star)):
            return f"{self.planet(home)}, {away}, is {self._worth(home)} and has room for {self._room(home)} million."
        if not transports and groups[0].armed and (stages := Outlook(view).of_voyage(groups, star)):
            goal = "take every known colony there" if stages[-1].foe.colony else "beat the ships there"
            return f"On what you know or can guess, the chance to {goal} is {self._chance(stages[-1])}."
        if star not in me.surveys:
            kinds = ("Terran", "sub-Terran", "mineral-rich")
            chance, kind = max(zip(prospect(view, star), kinds, strict=True))
            return f"{name} is unexplored and {away}, and its chance of a {kind} planet is {percent(chance)}."
        if held := sum(colony.population for colony in me.colonies.values() if colony.planet.star == star):
            guards = tally(group for group in me.at(star) if group.armed)
            return f"You hold {held} million at {name}, {away}, with {self.pieces(guards) if guards else 'no warship'}."
        survey = me.surveys[star]
        empty = counted(sum(POINTS[it.type] for it in survey.planets if it.id not in survey.colonies), "point")
        if view.turn > LAST_TURN - 2 * PRODUCTION_EVERY:
            return f"A ship there at the end claims its empty planets, worth {empty} when you last looked."
        return f"You last saw {name} {self.when(survey.visited)}, when it had {empty} in empty planets."

    def _best_home(self, transport: Group, star: Hex) -> Planet | None:
        me = self.view.me
        planets = me.surveys[star].planets if star in me.surveys else ()
        open_to_it = (it for it in planets if not landing_objection(me, it, transport) and self._room(it))
        return max(open_to_it, key=lambda it: (POINTS[it.type], it.mineral_rich, self._room(it)), default=None)

    def _why_hold(self, group: Group, star: Hex) -> str:
        view, trip, place = self.view, voyage(self.view, [group], star), self.place(star)
        if group.held:
            return f"They are holding, so they will never reach {place}."
        if trip.stalls:
            return f"They would stall out of range on the way to {place}."
        if view.turn + len(trip.turns) - 1 > LAST_TURN:
            return f"The game would end before they reached {place}."
        if star in view.enemy_stars:
            return f"A rival has ships at {place}, and transports cannot shoot back."
        if star not in view.me.surveys:
            return f"With no escort, each transport runs a {percent(RISK)} risk in exploring {place}."
        return f"No warship goes with them to {place}, where a rival has had a colony."

    def of_battle(self, action: Action) -> Words | None:
        view, outlook = self.view, Outlook(self.view)
        match action:
            case Fight(star, rival):
                chance = self._chance(outlook.of_next_battle(star, rival))
                return f"Fight {self.names[rival]} at {self.star(star)}.", f"Your chance to win there is {chance}."
            case Aim():
                aimed = {unit for shots in action.by_firer.values() for unit in shots}
                targets = self.pieces(summed((unit.type, 1) for unit in view.fight.units if unit.id in aimed))
                return f"Fire at {targets}.", self._if_fought_out(outlook.of_battle())
            case Stay():
                if fatal_hexes(view):
                    chance = self._chance(outlook.of_battle())
                    return "Fight on.", f"Your chance to win is {chance}, and a withdrawal could end out of range."
                return "Fight on.", self._if_fought_out(outlook.of_battle())
            case Withdraw(ships):
                return f"Withdraw {self._ships(ships)}.", self._if_fought_out(outlook.of_battle())
            case PickHex(hex):
                away = view.board.distance(view.me.entry, hex)
                reason = f"That is {away} hexes from your corner, and none that they could go to is farther."
                return f"Send them {self.direction(view.fight.star, hex)}.", reason
            case PlacePost(star):
                return f"Place a command post at {self.star(star)}.", "It keeps your withdrawing ships in range."
            case LiftPost(star):
                reason = f"All {len(view.me.posts)} are in use, and one is needed to save your withdrawing ships."
                return f"Lift the command post at {self.star(star)}.", reason
            case Proceed():
                doomed = "No post that you could place would bring them into range."
                return "Go on with the withdrawal.", doomed if fatal_hexes(view) else "Your ships will be in range."
            case Scuttle():
                if not (count := view.me.colonies[view.asked(Scuttling).planet].factories):
                    return "Go on.", "The colony has no factories to scuttle."
                factories = counted(count, "factory")
                chance = self._chance(outlook.of_battle())
                return "Scuttle nothing.", f"The colony has {factories}, and the chance to hold out is {chance}."
        return None

    def _if_fought_out(self, stage: Stage) -> str:
        lost = f"{sum(stage.losses.values()):.1f} {'bases' if stage.defending and stage.foe.colony else 'ships'}"
        return f"If you fight to the end, your chance to win is {self._chance(stage)}, and you lose {lost} on average."

    def of_planets(self, action: Action) -> Words:
        view, me = self.view, self.view.me
        match action:
            case Attack(star, colonies):
                planet = next(it for it in me.surveys[star].planets if it.id in colonies)
                stage = Outlook(view).of_attack(star, list(colonies))
                bases = self.pieces(stage.foe.forces) if stage.foe.forces else "no bases"
                odds = f"{'if it has' if stage.foe.key else 'with'} {bases} your chance is {self._chance(stage)}"
                return f"Attack {self.planet(planet)}.", f"It is {self._worth(planet)}, and {odds}."
            case Land(planet_id, _, transports):
                planet = planets_in_reach(me)[planet_id]
                reason = f"It is {self._worth(planet)}, and has room for {self._room(planet)} million."
                return f"Land {sum(transports.values())} million on {self.planet(planet)}.", reason
            case Commit() if not accounts.producers(view):
                return "Seal your empty sheet.", "You have no colony, so there is nothing to spend."
            case Commit():
                ledgers = all_ledgers(view)
                output, unspent = sum(it.output for it in ledgers), sum(it.unspent for it in ledgers)
                return "Seal your orders.", f"They spend {output - unspent} of your {output} IP."
        waiting = sum(group.count for group in me.groups if group.type == "transport" and group.hex in me.surveys)
        if waiting:
            return "End your turn.", f"Your {waiting} million in orbit can stay aboard for another planet."
        return "End your turn.", "None of your transports is at a star, so there is nobody to land."

    def _ships(self, ships: Tally) -> str:
        return self.pieces(tally(fleets.picked(self.view.me, ships)))

    def _room(self, planet: Planet) -> int:
        colony = self.view.me.colonies.get(planet.id)
        return max(0, planet.capacity - (colony.population if colony else 0))

    def _worth(self, planet: Planet) -> str:
        kind = f"{'mineral-rich ' * planet.mineral_rich}{PLANET_TYPES[planet.type]}"
        return f"a {kind} planet" + (f" worth {counted(POINTS[planet.type], 'point')}" if POINTS[planet.type] else "")

    def _chance(self, stage: Stage) -> str:
        return chance_of(stage.chance, stage.samples)
