"""The other races: their populations and treaties as the viewer knows them, and the rest as their years allow."""

from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from random import Random

from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.imagination.navies import Navy
from starhall.games.quantum.imagination.rivals import Rival, presence
from starhall.games.quantum.imagination.sky import awake
from starhall.games.quantum.orders.founding import first_weapons
from starhall.games.quantum.reckoning.budget import MOST_SAVED
from starhall.games.quantum.rules import nonplayers, treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.rules.setup import QUICK_START_REACH, new_race
from starhall.games.quantum.state import DIVISION, UNKNOWN, Contact, Label, Natives, Population, Race
from starhall.games.quantum.view import View

# These are near the `normal` bot's, and the non-players'.
CHARTS_A_YEAR, NONPLAYER_CHARTS_A_YEAR = (9, 20), (0.5, 1.5)
MOST_SETTLED, SETTLED_BY = 0.85, 14  # The share of its charted sites that a race settles, and by which year.
YEARS_A_LEVEL = (4.5, 8)


class Empires:
    def __init__(self, ref: Referee, view: View, rivals: Sequence[Rival], random: Random) -> None:
        self.ref, self.viewer, self.rivals, self.random = ref, view.race, rivals, random
        self.watched = presence(view.race)
        self.held = {rival.home for rival in rivals}.union(view.race.populations if view.race else ())
        self.weapons: list[str] = []

    def found(self) -> None:
        viewer = self.viewer
        desks = [self._admit(rival) for rival in self.rivals]
        for rival, desk in zip(self.rivals, desks, strict=True):
            if viewer and rival.label:
                self._acquaint(viewer, rival.label, desk)
                self._place_known(viewer, rival.label, desk)
        for rival, desk in zip(self.rivals, desks, strict=True):
            self._spread(desk)
            if not desk.race.pregame:
                self._arm(desk, rival.label)
        self._introduce(desks)

    def _admit(self, rival: Rival) -> Desk:
        ref, random, viewer = self.ref, self.random, self.viewer
        desk = ref.admit(new_race(ref, rival.id, rival.home, ""))
        race, contact = desk.race, viewer.contacts.get(rival.label or "") if viewer else None
        if viewer and (rival.home in viewer.populations or rival.home in viewer.lost):
            del race.populations[rival.home]
        seen = list(contact.weapons_seen) if contact else []
        if contact and rival.label:
            race.name, race.description = rival.label, contact.description
        dealt = [it for it in first_weapons(desk) if not viewer or it != viewer.weapon]
        self.weapons = self.weapons or random.sample(dealt, len(dealt))
        race.weapon = seen[0] if seen else self.weapons.pop()
        race.tech = {"armor": 1} | dict.fromkeys(seen, 1)
        for tech in ("fusion", "electronics", "gft", race.weapon):
            level = ref.options.start_tech + int((ref.year - 1) / random.uniform(*YEARS_A_LEVEL))
            race.tech[tech] = min(level, ref.charts.systems[tech].top or level)
        race.pregame = ref.year == 1 and ref.is_player(desk)
        race.reserve = ref.options.purse if race.pregame else random.randint(0, MOST_SAVED)
        if not race.pregame:
            race.government = self._government(desk, contact)
        if not ref.is_player(desk):
            for order in nonplayers.doctrine(desk):
                order.perform(desk)
        return desk

    def _government(self, desk: Desk, contact: Contact | None) -> str:
        """C9, less what its species, its being a player or its treaties rule out."""
        ref = self.ref
        friendly = contact is not None and (contact.trade or contact.relation == "alliance")
        barred = {"hive"} if desk.race.species == "human" else set()
        if friendly or (ref.is_player(desk) and not ref.options.xenophobes):
            barred.add("xenophobic")
        rolled = (look_up(ref.charts.tables.government, die) for die in range(1, 7))
        return self.random.choice([government for government in rolled if government not in barred])

    def _acquaint(self, viewer: Race, label: Label, desk: Desk) -> None:
        """Its side of the viewer's treaties, offers and permissions."""
        ref, race = self.ref, desk.race
        own, theirs = ref.world.dossiers[viewer.id], ref.dossier(desk)
        own.seen[race.id] = ref.year - 1
        if (contact := viewer.contacts.get(label)) is None:
            return
        called = unique(viewer.name, (UNKNOWN,))
        own.labels[race.id], theirs.labels[viewer.id], theirs.seen[viewer.id] = label, called, contact.met
        race.contacts[called] = Contact(
            viewer.description,
            contact.met,
            contact.relation,
            contact.trade,
            contact.border,
            bound=contact.trade or contact.relation == "alliance",
            port=contact.their_port or race.home,
            offers=contact.their_offers,
            their_offers=contact.offers,
        )
        race.settings |= dict.fromkeys(contact.grants, "yes")

    def _settle(self, desk: Desk, square: Square, type: str | None = None) -> Population:
        race, chart = desk.race, self.ref.system(square)
        type = type or ("colony" if chart.habitable else "dome")
        name = f"{type.title()} {len(race.populations)}"
        population = race.populations[square] = Population(name, type, habitable=type != "dome" or chart.habitable)
        race.charts[square] = chart
        race.convoys += 1
        self.held.add(square)
        return population

    def _place_known(self, viewer: Race, label: Label, desk: Desk) -> None:
        ref, race, contact = self.ref, desk.race, viewer.contacts.get(label)
        for square, foreign in viewer.foreign.items():
            if foreign.race == label and square not in self.held:
                population = self._settle(desk, square, foreign.type)
                if square in viewer.lost:
                    population.name, population.taken_from = viewer.lost[square], ref.label(desk, ref.desks[viewer.id])
                    ref.world.origins[square] = viewer.id
        if contact and contact.their_port_open and contact.their_port and contact.their_port not in self.held:
            self._settle(desk, contact.their_port, "colony")
        for square in contact.depots if contact else ():
            if square not in self.held:
                self._settle(desk, square)
        for square, population in viewer.populations.items():
            if population.taken_from == label:
                ref.world.origins[square], race.lost[square] = race.id, population.name

    def _spread(self, desk: Desk) -> None:
        """It has charted a diamond about its home, and settled some of the sites that the viewer is not nearer to."""
        ref, race, viewer, random = self.ref, desk.race, self.viewer, self.random
        player = ref.is_player(desk)
        charted = (ref.year - 1) * random.uniform(*(CHARTS_A_YEAR if player else NONPLAYER_CHARTS_A_YEAR))
        reach = max(round(sqrt(charted / 2)), QUICK_START_REACH * (player and ref.options.quick_start))
        settled = min(MOST_SETTLED, ref.year / SETTLED_BY) if ref.year > 1 else 0
        systems, distance = ref.world.systems, ref.galaxy.distance
        for square in ref.galaxy.within(race.home, reach):
            if (chart := systems.get(square)) is None:
                race.charts[square] = ref.system(square)
                continue
            chart = systems[square] = race.charts[square] = awake(chart)
            if chart.natives == "primitive":
                race.natives[square] = Natives()
            if chart.black_hole or square in self.held or square in self.watched or random.random() >= settled:
                continue
            if not (
                viewer and square in viewer.charts and distance(square, viewer.home) <= distance(square, race.home)
            ):
                self._settle(desk, square)
        ref.world.entered.update(dict.fromkeys(race.charts, ref.year))

    def _arm(self, desk: Desk, label: Label | None) -> None:
        ref, race, viewer = self.ref, desk.race, self.viewer
        navy, counted = Navy(ref, desk, self.random), {}
        if viewer and label:
            navy.place_seen(viewer, label)
            counted = next(
                (dict(it.facts) for it in viewer.intelligence if (it.race, it.topic) == (label, "military")), {}
            )
        navy.place_rest(counted, self.watched)
        for square, population in race.populations.items():
            seen = viewer.foreign[square].troops if viewer and square in viewer.foreign else None
            if population.taken_from:
                navy.garrison(square, -(-ref.charts.populations[population.type].garrison // DIVISION))
            elif seen or (seen is None and square == race.home):
                navy.garrison(square, 1 + (square == race.home) * self.random.randint(1, 2))
        if viewer and label and ref.relation(desk, ref.desks[viewer.id]) == "war":
            for square, population in viewer.populations.items():
                invaded = any(square in it.race.armies for it in ref.desks.values() if it.race is not viewer)
                if population.contested and not invaded:
                    navy.garrison(square, self.random.randint(1, 3))

    def _introduce(self, desks: Sequence[Desk]) -> None:
        """Two rivals have met if one has charted the other's home, or is an ally who is at war with the other."""
        ref, contacts = self.ref, self.viewer.contacts if self.viewer else {}

        def at_war(one: Desk, other: Desk) -> bool:
            return one.race.name in contacts and other.race.name in contacts[one.race.name].wars

        for one, other in combinations(desks, 2) if ref.year > 1 else ():
            war = at_war(one, other) or at_war(other, one)
            if war or one.race.home in other.race.charts or other.race.home in one.race.charts:
                treaties.introduce(ref, one, other)
                ref.dossier(one).seen[other.race.id] = ref.dossier(other).seen[one.race.id] = ref.year - 1
                ref.contact(one, other).relation = ref.contact(other, one).relation = "war" if war else "none"
