"""A seat's view as numbers. Seats are listed from the viewer's own, and all else in the order of the components."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import get_args

from starhall.bots.features import Features, own_first
from starhall.games.stelcon import fuel, odds
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.rules import aftermath, crews, retreat, warriors_fate
from starhall.games.stelcon.rules.berths import MOVES
from starhall.games.stelcon.rules.endings import FIRST_ASKED, POINTS_TO_WIN, PlayingOn
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.operations import Operations
from starhall.games.stelcon.rules.plays import Aiming
from starhall.games.stelcon.rules.polls import CardPoll
from starhall.games.stelcon.rules.scouting import Scouting
from starhall.games.stelcon.rules.setup import DEALT, ChoosingRace
from starhall.games.stelcon.rules.star_dock import StarDock
from starhall.games.stelcon.rules.verbs.cosmic import Resettling
from starhall.games.stelcon.rules.verbs.skills import Peeking
from starhall.games.stelcon.state import DECKS, MILITIA, ROLES, Berth, CraftType, ModType, TurnStep
from starhall.games.stelcon.tally import sector_terms, tally
from starhall.games.stelcon.view import View

QUESTIONS = (
    ChoosingRace, StarDock, Movement, Operations, CardPoll, Aiming, Scouting, Peeking, Resettling, PlayingOn,
    aftermath.Claiming, aftermath.ChoosingCasualty, warriors_fate.Paying, retreat.Retreating, retreat.Sheltering,
    crews.Storing, crews.Reinfiltrating,
)  # fmt: skip
FUEL, FIREPOWER, PIECES, DIE = 20, 20, 5, 6  # What counts as 1.


def _places(items: Iterable[str]) -> Mapping[str, int]:
    return {item: place for place, item in enumerate(items)}


BERTHS, CRAFT, MODS = (_places(get_args(kinds)) for kinds in (Berth, CraftType, ModType))


def observe(view: View, features: Features) -> None:
    observer = Observer(view, features)
    observer.turn()
    observer.empires()
    observer.hands()
    observer.map()
    observer.pieces()
    observer.cards_in_play()
    observer.battle()
    observer.chain()


class Observer:
    def __init__(self, view: View, features: Features) -> None:
        self.view, self.features = view, features
        self.s = view.situation  # The seat's draft shows in where its pieces stand.
        self.seats, self.locations = _places(own_first(view)), _places(self.s.layout.locations)
        self.hulls, self.cards = _places(view.components.hulls), _places(view.components.cards)
        self.sectors = _places(view.components.sectors)

    @cached_property
    def ships(self) -> Mapping[str, tuple[int, int]]:
        return {ship.id: (self.seats[ship.seat], self.hulls[ship.hull]) for ship in self.s.galaxy.ships.values()}

    def turn(self) -> None:
        view, features, turn = self.view, self.features, self.s.turn
        question, draft = view.question, view.draft
        features.numbers("round", [turn.round / (view.options.round_limit or FIRST_ASKED)])
        features.one_of("step", turn.step, get_args(TurnStep))
        features.one_of("question", type(question), QUESTIONS)
        features.one_of("window", question.window if isinstance(question, CardPoll) else None, get_args(Window))
        about = question.at if isinstance(question, Scouting | Resettling | retreat.Retreating) else None
        if isinstance(question, retreat.Sheltering):
            about = view.galaxy.craft[question.craft].at
        features.one_of("question_at", about, self.locations)
        features.numbers("status", [view.decision_id is not None, view.can_undo, view.result is not None])
        planned = [len(draft.lines) / PIECES, len(draft.struck) / PIECES, bool(draft.confirmed)] if draft else [0] * 3
        features.numbers("draft", planned)
        features.numbers("decks", (view.deck_sizes[deck] / self._deck_size(deck) for deck in DECKS))

    def _deck_size(self, deck: str) -> int:
        components = self.view.components
        return sum(it.copies for it in (components.cards if deck == "conquest" else components.sectors).values())

    def empires(self) -> None:
        view, features, s, seats = self.view, self.features, self.s, self.seats
        empires, side = s.galaxy.empires, s.sides.get(view.seat or "", ())
        groups = {
            "own_side": side,
            "active": s.turn.seats,
            "lead": s.turn.seats[:1],
            "waiting": view.waiting,
            "resigned": view.resigned,
            "offers_draw": view.draw_offers,
            "winners": view.result.winners if view.result else (),
        }
        for name, group in groups.items():
            features.numbers(name, (seat in group for seat in seats))
        features.numbers("out", (empires[seat].out for seat in seats))
        features.numbers("points", (empires[seat].points / POINTS_TO_WIN for seat in seats))
        features.numbers("hand_sizes", (view.hand_sizes[seat] / DEALT for seat in seats))
        features.numbers("production", (fuel.production(s, seat) / FUEL for seat in seats))
        features.numbers("consumption", (fuel.consumption(s, seat) / FUEL for seat in seats))
        budgets = s.turn.budgets
        features.numbers("surplus", (fuel.surplus(s, seat) / FUEL if seat in budgets else 0 for seat in seats))
        features.numbers("doubles", (budgets[seat].doubles / PIECES if seat in budgets else 0 for seat in seats))
        features.numbers("flares", (sum(it.fuel for it in s.galaxy.flares if seat in it.owed) for seat in seats))
        features.numbers("scrambled", (s.turn.scrambled.get(seat, 0) for seat in seats))
        races = _places(view.components.races)
        race = features.block("race", len(seats), len(races))
        home = features.block("home", len(seats), len(self.locations))
        docked = features.block("docked", len(seats), len(self.hulls), len(BERTHS))
        may_move = features.block("dock_moves", len(seats), len(self.hulls))
        for seat, place in seats.items():
            empire = empires[seat]
            home.add(place, self.locations[empire.home])
            if empire.race:
                race.add(place, races[empire.race])
            for hull, berth in empire.docked.items():
                docked.add(place, self.hulls[hull], BERTHS[berth])
            for hull in budgets[seat].must_move + budgets[seat].may_move if seat in budgets else ():
                may_move.add(place, self.hulls[hull])

    def hands(self) -> None:
        view, features, discards = self.view, self.features, self.s.galaxy.discards
        hands = features.block("hands", len(self.seats), len(self.cards))
        for seat, hand in view.hands.items():
            for card in hand:
                hands.add(self.seats[seat], self.cards[card])
        for deck, names in zip(DECKS, (self.cards, self.sectors), strict=True):
            features.one_of(f"top_{deck}_card", view.foreseen.get(deck), names)
            pile = features.block(f"{deck}_discards", len(names))
            for card in discards[deck]:
                pile.add(names[card], value=1 / PIECES)

    def map(self) -> None:
        view, features, s, locations = self.view, self.features, self.s, self.locations
        holder = features.block("holder", len(locations), len(self.seats))
        scouts = features.block("scouted_by", len(locations), len(self.seats))
        card = features.block("sector_card", len(locations), len(self.sectors))
        guns, yields, sensors, explored, face_down = (
            features.block(name, len(locations)) for name in ("guns", "yield", "sensors", "explored", "face_down")
        )
        for at, sector in s.galaxy.sectors.items():
            place = locations[at]
            if sector.holder:
                holder.add(place, self.seats[sector.holder])
            for seat in sector.scouted_by:
                scouts.add(place, self.seats[seat])
            if name := sector.card or view.scouted.get(at):
                card.add(place, self.sectors[name])
                sensors.add(place, value=view.components.sectors[name].sensors / DIE)
            if s.known(at):
                guns.add(place, value=sum(term.firepower for term in sector_terms(s, at)) / FIREPOWER)
                yields.add(place, value=fuel.yield_of(s, at) / FUEL)
            elif name:
                guns.add(place, value=view.components.sectors[name].guns / FIREPOWER)
                yields.add(place, value=view.components.sectors[name].fuel / FUEL)
            explored.add(place, value=sector.explored)
            face_down.add(place, value=sector.face_down)
        bridges = features.block("bridges", len(locations), len(locations))
        for a, b in dict.fromkeys(ends for link in s.bridges for ends in ((link.a, link.b), (link.b, link.a))):
            bridges.add(locations[a], locations[b])
        for name, group in (("attacks", s.attacks), ("scoutings", s.scoutings), ("explored_again", s.turn.used)):
            features.numbers(name, (at in group for at in locations))

    def pieces(self) -> None:
        features, s, seats, locations = self.features, self.s, self.seats, self.locations
        fleets = (len(seats), len(self.hulls))
        ships, jumps = features.block("ships", *fleets, len(locations)), features.block("range_left", *fleets)
        for ship in s.galaxy.ships.values():
            ships.add(*self.ships[ship.id], locations[ship.at])
            jumps.add(*self.ships[ship.id], value=max(0, s.range(ship) - ship.moved) / PIECES)
        craft = features.block("craft", len(locations), len(seats), len(CRAFT))
        moves = features.block("craft_moves_left", len(locations), len(seats))
        for it in s.galaxy.craft.values():
            craft.add(locations[it.at], seats[it.seat], CRAFT[it.type], value=1 / PIECES)
            moves.add(locations[it.at], seats[it.seat], value=(MOVES + len(it.boosts) - it.moved) / MOVES / PIECES)
        aboard = features.block("ship_mods", *fleets, len(MODS), 2)  # Working, then disabled.
        ashore = features.block("sector_mods", len(locations), len(MODS), 2)
        for mod in s.galaxy.mods:
            if mod.host in self.ships:
                aboard.add(*self.ships[mod.host], MODS[mod.type], mod.disabled, value=1 / PIECES)
            else:
                ashore.add(locations[s.place_of(mod.host)], MODS[mod.type], mod.disabled, value=1 / PIECES)

    def cards_in_play(self) -> None:
        """A stored crew counts with its sector's cards."""
        features, s = self.features, self.s
        aboard = features.block("ship_cards", len(self.seats), len(self.hulls), len(self.cards))
        ashore = features.block("sector_cards", len(self.locations), len(self.cards))
        infiltrators = features.block("infiltrators", len(self.seats), len(self.hulls), len(self.seats))
        adrift, used = (features.block(name, len(self.cards)) for name in ("crews_adrift", "cards_used"))
        for card in s.galaxy.cards.values():
            design = self.cards[card.design]
            if card.host in self.ships:
                aboard.add(*self.ships[card.host], design)
                if card.owner:
                    infiltrators.add(*self.ships[card.host], self.seats[card.owner])
            elif (at := s.place_of(card.host)) in self.locations:
                ashore.add(self.locations[at], design)
            else:
                adrift.add(design)
            if card.id in s.turn.used:
                used.add(design)

    def battle(self) -> None:
        features, s = self.features, self.view.table
        battle, roll = s.galaxy.battle, s.galaxy.exploration
        features.one_of("battle_at", battle and battle.at, self.locations)
        for role in ROLES:
            features.numbers(role, (battle is not None and battle.role_of(seat) == role for seat in self.seats))
            sums = features.block(f"{role}_sums", 4)  # Score, wins-ties, latest die and debts.
            if battle:
                total, force = tally(s, battle, role), battle.force(role)
                values = (total.score / FIREPOWER, total.wins_ties / DIE, sum(force.dice[-1:]) / DIE, len(force.debts))
                for place, value in enumerate(values):
                    sums.add(place, value=value)
        standing = [odds.chance(s, battle), battle.no_rolls, battle.outcome is not None] if battle else [0] * 3
        features.numbers("battle", standing)
        features.one_of("exploration_at", roll and roll.at, self.locations)
        features.numbers("exploration", [roll.die / DIE, roll.total / DIE] if roll else [0] * 2)

    def chain(self) -> None:
        """The first card of a chain, and the newest, which may be answered or has yet to be aimed."""
        features, s, galaxy = self.features, self.view.table, self.view.galaxy
        chain = (*galaxy.pending, galaxy.offered) if galaxy.offered else galaxy.pending
        features.numbers("chain", [len(chain) / PIECES, len(galaxy.copies) / PIECES])
        modes = [(mode.card, mode.mode) for mode in s.components.modes]
        for name, played in (("first", chain[0] if chain else None), ("newest", chain[-1] if chain else None)):
            host = played.target.split()[0] if played and played.target else ""
            features.one_of(f"{name}_card", played and played.design, self.cards)
            features.one_of(f"{name}_mode", played and (played.design, played.mode), modes)
            features.one_of(f"{name}_player", played and played.player, self.seats)
            features.one_of(f"{name}_beneficiary", played and played.beneficiary, (*self.seats, MILITIA))
            features.one_of(f"{name}_target_at", s.place_of(host), self.locations)
            features.one_of(f"{name}_target_holder", s.holder_of(host), self.seats)
