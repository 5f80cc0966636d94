"""2.1-2.6: treaties, gifts, prisoners and messages."""

from typing import ClassVar

from starhall.engine import Between, Domain, Refusal, Several
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    Named,
    Systems,
    a_text,
    met_races,
    own_populations,
    refuse,
    technologies,
    words,
)
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.phrases import STOCK_PHRASES
from starhall.games.quantum.reckoning import budget, settings
from starhall.games.quantum.state import TREATIES, Contact, Label, Offer

LADDER = ("peace", "nonaggression", "trade", "alliance", "alliance+trade")  # From lowest to highest.
MOST_CHARTS = 100
NO_NEW_RELATIONS = Refusal("7.1", "No new relationship may be made in the year of a change of government.")


def in_force(contact: Contact, treaty: str) -> bool:
    return {
        "peace": contact.relation != "war",
        "nonaggression": contact.relation in TREATIES,
        "trade": contact.trade,
        "alliance": contact.relation == "alliance",
        "alliance+trade": contact.relation == "alliance" and contact.trade,
        "border": contact.border,
    }[treaty]


def _treaties(desk: Desk, contact: Contact, treaties: tuple[str, ...]) -> Named:
    def objection(treaty: str) -> Refusal | None:
        if desk.race.government == "xenophobic" and treaty in LADDER[2:]:
            return Refusal("7.4", "Xenophobes neither trade nor ally.")
        if treaty == "border" and contact.relation == "war":
            return Refusal("QT-56", "No border is agreed in wartime.")
        return refuse(in_force(contact, treaty), "QT-24", "That is already in force.")

    return Named(treaties, words(treaties, "QT-24").refusal, objection)


def _treaty_partners(desk: Desk, treaties: tuple[str, ...]) -> Named:
    reason = "There is nothing more to agree with them."
    return met_races(desk, lambda label, contact: refuse(not _treaties(desk, contact, treaties), "QT-24", reason))


class Propose(Line, frozen=True):
    """`offer <race> peace|nonaggression|trade|alliance|alliance+trade|border`. To accept an offer, make it too."""

    race: Label
    treaty: str

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_NEW_RELATIONS if desk.in_upheaval else None

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return _treaty_partners(desk, (*LADDER, "border"))

    @staticmethod
    def treaty_choices(desk: Desk, race: Label) -> Named:
        return _treaties(desk, desk.race.contacts[race], (*LADDER, "border"))

    def perform(self, desk: Desk) -> None:
        contact = desk.race.contacts[self.race]
        kept = (it for it in contact.offers if (it.treaty == "border") != (self.treaty == "border"))
        contact.offers = (*kept, Offer(self.treaty, desk.year))


class Refuse(Line, frozen=True):
    """`refuse <race>`. A Democracy that refuses peace is billed next year."""

    weight: ClassVar[float] = 0.075
    race: Label

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return met_races(desk, lambda _, it: refuse(not it.their_offers, "QT-24", "They have no offer open."))

    def perform(self, desk: Desk) -> None:
        desk.race.contacts[self.race].their_offers = ()


class Break(Line, frozen=True):
    """`break <race> [trade|alliance|border]`: without a treaty named, all of them."""

    weight: ClassVar[float] = 0.025
    race: Label
    treaty: str | None = None

    @property
    def stage(self) -> Stage:
        return Stage.TREATIES

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        reason = "You have no treaty with them."
        return met_races(desk, lambda _, it: refuse(it.relation not in TREATIES and not it.border, "QT-24", reason))

    @staticmethod
    def treaty_choices(desk: Desk, race: Label) -> Named:
        treaties, contact = words((None, "trade", "alliance", "border"), "QT-24"), desk.race.contacts[race]
        reason = "That is not in force."
        return Named(
            treaties.candidates, treaties.refusal, lambda it: refuse(not in_force(contact, it), "QT-24", reason)
        )

    def perform(self, desk: Desk) -> None:
        contact = desk.race.contacts[self.race]
        contact.trade &= self.treaty not in (None, "trade")
        contact.border &= self.treaty not in (None, "border")
        if self.treaty is None:
            contact.relation = "none"
        elif self.treaty == contact.relation:
            contact.relation = "trade" if contact.trade else "nonaggression"


class War(Line, frozen=True):
    """`war <race>`"""

    weight: ClassVar[float] = 0.125
    race: Label

    @property
    def stage(self) -> Stage:
        return Stage.TREATIES

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_NEW_RELATIONS if desk.in_upheaval else None

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        def objection(label: Label, contact: Contact) -> Refusal | None:
            if desk.race.government == "democracy" and contact.bound:
                return Refusal("7.1", "A Democracy cannot attack a race that was its partner as the year began.")
            return refuse(contact.relation == "war", "2.1", "You are already at war with them.")

        return met_races(desk, objection)

    def perform(self, desk: Desk) -> None:
        contact = desk.race.contacts[self.race]
        contact.relation, contact.trade, contact.border = "war", False, False


class Port(Line, frozen=True):
    """`port <race> <sys>`"""

    weight: ClassVar[float] = 0.025
    race: Label
    at: Square

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse(not cls.at_choices(desk, ""), "QT-8", "None of your populations can be a Trade Port.")

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return met_races(desk)

    @staticmethod
    def at_choices(desk: Desk, race: Label) -> Systems:
        reason = "A Trade Port is a free, producing Homeworld or Colony of your own people."
        return own_populations(desk, lambda at: refuse(not budget.can_be_port(desk, at), "QT-8", reason))

    def perform(self, desk: Desk) -> None:
        desk.race.contacts[self.race].port = self.at


class GiveRp(Line, frozen=True):
    """`give <race> <n> rp`"""

    weight: ClassVar[float] = 0.05
    race: Label
    amount: int

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse(budget.gift_limit(desk) < 1, "QT-34", "Gifts are limited to a tenth of the year's production.")

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        reason = "RP go only to a trade partner or an ally."
        return met_races(desk, lambda _, it: refuse(not it.trade and it.relation != "alliance", "2.6.1", reason))

    @staticmethod
    def amount_choices(desk: Desk, race: Label) -> Between:
        most = budget.gift_limit(desk)
        return Between(1, most, Refusal("QT-34", f"Gifts are limited to a tenth of production: {most} RP are left."))

    def price(self, desk: Desk) -> int:
        return self.amount

    def perform(self, desk: Desk) -> None:
        desk.note("given", self.amount)


def _held(desk: Desk, optional: bool = False) -> Named:
    def objection(tech: str) -> Refusal | None:
        return refuse(tech not in desk.race.tech, "2.6.2", "You have not developed it.")

    return technologies(desk, objection, (None,) if optional else ())


def _levels(desk: Desk, tech: str | None) -> Between:
    refusal = Refusal("2.6.2", "Name a level that you have developed.")
    return Between(1, desk.race.tech[tech], refusal) if tech else Between(0, 0, refusal)


class GiveTech(Line, frozen=True):
    """`give <race> tech <tech> <level>`"""

    weight: ClassVar[float] = 0.05
    race: Label
    tech: str
    level: int

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return met_races(desk)

    @staticmethod
    def tech_choices(desk: Desk, race: Label) -> Named:
        return _held(desk)

    @staticmethod
    def level_choices(desk: Desk, race: Label, tech: str) -> Between:
        return _levels(desk, tech)


class GiveChart(Line, frozen=True):
    """`give <race> chart <sys> ...`"""

    weight: ClassVar[float] = 0.05
    race: Label
    systems: tuple[Square, ...]

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return met_races(desk)

    @staticmethod
    def systems_choices(desk: Desk, race: Label) -> Several[Square]:
        each = Systems(desk, desk.race.charts, Refusal("QT-25", "You have no chart of that system."))
        return Several(each, 1, MOST_CHARTS, Refusal("QT-25", f"One line gives 1 to {MOST_CHARTS} charts."))


class Petition(Line, frozen=True):
    """`petition <race> <treaty> [with <tech> <level>]`: an offer with a gift, which makes a non-player roll again."""

    weight: ClassVar[float] = 0.075
    race: Label
    treaty: str
    tech: str | None = None
    level: int = 0

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_NEW_RELATIONS if desk.in_upheaval else None

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        partners = _treaty_partners(desk, LADDER)
        once = Refusal("QT-28", "A race may be petitioned once a year.")
        return met_races(desk, lambda it, _: once if f"petition {it}" in desk.tally else partners.objection(it))

    @staticmethod
    def treaty_choices(desk: Desk, race: Label) -> Named:
        return _treaties(desk, desk.race.contacts[race], LADDER)

    @staticmethod
    def tech_choices(desk: Desk, race: Label, treaty: str) -> Named:
        return _held(desk, optional=True)

    @staticmethod
    def level_choices(desk: Desk, race: Label, treaty: str, tech: str | None) -> Between:
        return _levels(desk, tech)

    def price(self, desk: Desk) -> int:
        return 0 if self.tech else desk.charts.prices.petition

    def perform(self, desk: Desk) -> None:
        desk.note(f"petition {self.race}")
        Propose(self.race, self.treaty).perform(desk)


class Sentence(Line, frozen=True):
    """`prisoner <name> return|execute`"""

    prisoner: str
    fate: str

    @staticmethod
    def prisoner_choices(desk: Desk) -> Named:
        return Named(desk.race.prisoners, Refusal("5.11.1", "You hold no such prisoner."))

    @staticmethod
    def fate_choices(desk: Desk, prisoner: str) -> Named:
        def objection(fate: str) -> Refusal | None:
            if fate == "return":
                return None
            if desk.race.government == "democracy":
                return Refusal("7.1", "A Democracy executes no prisoner.")
            restrained = settings.restrained(desk.race, desk.race.prisoners[prisoner].race)
            return refuse(restrained, "2.4", "Restrained warfare forbids that.")

        return Named(("return", "execute"), words(("return", "execute"), "2.4").refusal, objection)

    def perform(self, desk: Desk) -> None:
        desk.sentenced.append((desk.race.prisoners.pop(self.prisoner), self.fate))


class Speech(Line, frozen=True):
    weight: ClassVar[float] = 0.025

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse(desk.options.messages == "none", "QT-36", "This game is played without messages.")

    @staticmethod
    def text_choices(desk: Desk, *earlier: object) -> Domain[str]:
        if desk.options.messages == "stock":
            return Named(STOCK_PHRASES, Refusal("QT-36", "This game allows only the stock phrases."))
        return a_text()


class Message(Speech, frozen=True):
    """`message <race> "<text>"`"""

    race: Label
    text: str

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        return met_races(desk)


class Broadcast(Speech, frozen=True):
    """`broadcast "<text>"`"""

    text: str
