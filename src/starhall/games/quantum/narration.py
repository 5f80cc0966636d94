"""Events as sentences, for the race that heard them. A game master hears every race's, each under its name."""

from collections.abc import Mapping

from starhall.engine import AnsweredFor, Event, GameEnded, Resigned, TimeRanOut
from starhall.games.quantum import events as e
from starhall.games.quantum import naming, orders
from starhall.games.quantum.citations import rule_of
from starhall.games.quantum.language import spell
from starhall.games.quantum.naming import BILLS, FAULTS, MISSIONS, PACTS, POPULATIONS, Names, people
from starhall.games.quantum.view import View
from starhall.screen.telling import Line, Tone
from starhall.screen.words import counted, listed, opening

Phrases = Mapping[str, tuple[str, Tone]]  # By an event's `how`.

GAINS: Phrases = {
    "ordered": ("was ordered", ""),
    "captured": ("was taken as a prize", "good"),
    "returned": ("was handed back to you", "good"),
    "salvaged": ("was salvaged", "good"),
    "found": ("was in service", ""),
    "game master": ("was given to you by the game master", ""),
}
LOSSES: Phrases = {
    "destroyed": ("was destroyed", "bad"),
    "captured": ("was captured", "bad"),
    "black hole": ("was lost in the black hole", "bad"),
    "yard lost": ("was lost with its yard", "bad"),
    "destroyed in the yard": ("was destroyed in the yard", "bad"),
    "unpaid": ("was lost, its transport unpaid,", "bad"),
    "cancelled": ("was cancelled", ""),
    "scrapped": ("was scrapped", ""),
    "scuttled": ("was scuttled", ""),
    "returned": ("was handed back to its owners", ""),
    "game master": ("was removed by the game master", ""),
}
CHANGES: Phrases = {
    "completed": ("was completed", "good"),
    "repaired": ("was repaired", "good"),
    "renovating": ("went in for renovation", ""),
    "mothballed": ("was mothballed", ""),
    "out of supply": ("was out of supply", "bad"),
}
OWN_POPULATIONS: Phrases = {
    "founded": ("was founded", "good"),
    "producing": ("has finished settling in", "good"),
    "upgraded": ("was upgraded to a Colony", "good"),
    "terraformed": ("is terraformed, and now a Colony", "good"),
    "conquered": ("was conquered from {race}", "good"),
    "retaken": ("was retaken from {race}", "good"),
    "freed": ("is yours again, now that {race} is gone", "good"),
    "cleared": ("is clear of enemy troops", "good"),
    "relieved": ("is no longer blockaded", "good"),
    "pacified": ("has stopped resisting", "good"),
    "evacuated": ("was evacuated", ""),
    "abandoned": ("was abandoned", ""),
    "changed": ("was changed by the game master", ""),
    "game master": ("was removed by the game master", ""),
    "forestalled": ("was not founded, since another race had the site", "bad"),
    "lost": ("was lost to {race}", "bad"),
    "invaded": ("was invaded", "bad"),
    "blockaded": ("is blockaded", "bad"),
    "resisting": ("is resisting your occupation", "bad"),
    "reduced": ("was bombarded down to a Colony", "bad"),
    "being eradicated": ("is being eradicated", "bad"),
    "not put to work": ("is not put to work by Xenophobes", ""),
    "ecosystem destroyed": ("perished with its ecosystem", "bad"),
    "plague": ("died of the plague", "bad"),
}
TROOPS: Phrases = {
    "raised": ("were raised", ""),
    "lifted": ("boarded transports", ""),
    "landed": ("landed", ""),
    "disbanded": ("were disbanded", ""),
    "surrendered": ("surrendered", "bad"),
    "risen": ("rose against the occupier", "good"),
    "game master": ("were changed by the game master", ""),
    "unpaid": ("were lost for want of pay", "bad"),
    "stranded": ("disbanded, out of supply,", "bad"),
    "black hole": ("were lost in the black hole", "bad"),
    "recruits bombarded": ("still in training were bombarded", "bad"),
}
NATIVES: Phrases = {
    "war": ("are at war with you", "bad"),
    "indifferent": ("are indifferent to you", ""),
    "alliance": ("are your allies", "good"),
    "conquered": ("were conquered", "good"),
    "lost": ("are no longer under your rule", "bad"),
    "gone": ("are no more", ""),
    "resisting": ("are resisting", "bad"),
    "pacified": ("have stopped resisting", "good"),
}
COMMANDERS: Phrases = {
    "promoted": ("was promoted to {rank}", "good"),
    "appointed": ("was appointed {rank} by the game master", ""),
    "removed": ("was removed by the game master", ""),
    "taken prisoner": ("of {race} was taken prisoner", "good"),
    "returned": ("was sent home by {race}", "good"),
    "released": ("was sent home to {race}", ""),
}
RACE_NEWS: Phrases = {
    "no sheet": ("No sheet came from you. Three missed in a row drop a race from the game.", "bad"),
    "alien": ("Only one race is human in this campaign, and the lot fell to another: yours is alien.", ""),
    "dropped": ("Your race is dropped, and its seat is open to a newcomer.", "bad"),
    "taken over": ("The seat has been taken over, and the race plays on.", ""),
    "out": ("Your race has no free population and no colony ship left. It is out of the game.", "bad"),
}
HINDRANCES = {
    "waits": "{fleet} waited at {at}",
    "dropped": "{fleet} dropped its task at {at}",
    "stopped": "{fleet} stopped at {at}, and dropped its queue",
    "replaced": "{fleet} was given other orders at {at}",
    "left behind": "{fleet} left ships behind at {at}",
}
LAPSES = {
    "navy": "The navy's logistics could not be met, so {subject} is mothballed.",
    "allied supply": "You could not pay to supply your allies' ships.",
    "transport": "The transport fee of {subject} could not be paid.",
    "repairs": "Repairs to {subject} could not be paid for.",
    "research": "Research into {subject} could not be paid for, and must start again.",
    "terraforming": "Terraforming at {subject} could not be paid for, and must start again.",
}
OUTCOMES: Phrases = {
    "won": ("won", "good"),
    "lost": ("lost", "bad"),
    "withdrew": ("withdrew from", "bad"),
    "draw": ("drew", ""),
}
DEEDS = {
    "shield up": "raises its shield",
    "shield down": "has its shield down",
    "destroyed": "is destroyed",
    "demands": "demands surrender",
    "executed": "is fired on after surrendering, and destroyed",
    "captured": "is captured",
}
SOURCES = {"gift": "a gift", "prize": "a prize", "passage": "right of passage"}


class Narrator:
    def __init__(self, view: View) -> None:
        self.view, self.names = view, Names(view.components, view.race)

    def line(self, event: Event) -> Line | None:
        """It gives no date, which the caller has in the event. None: there is nothing to tell."""
        view = self.view
        if isinstance(event, e.Dated) and view.race is None and view.world and event.reader in view.world.races:
            race = view.world.races[event.reader]
            told = _told(event, Names(view.components, race))
            return told and Line(f"{race.name}: {told.text}", told.hex, rule=told.rule)
        match event:
            case e.Dated():
                return _told(event, self.names)
            case GameEnded(winners=winners):
                races = view.world.races if view.world else {}
                names = listed(races[seat].name if seat in races else seat for seat in winners) if winners else "nobody"
                tone: Tone = "good" if view.seat in winners else ""
                return Line(f"The game is over, and won by {names}.", tone=tone, rule="QT-55")
            case Resigned():
                return Line("You have resigned.", rule="QT-58")
            case TimeRanOut():
                return Line("The time ran out, and the year went on without your seal.", tone="bad", rule="Clocks")
            case AnsweredFor(reason=reason):
                return Line(f"The year went on without you: {reason}.", rule="QT-58")
        return None

    def deed(self, deed: e.Deed) -> str:
        """One thing seen in a round of battle."""
        weapon = self.names.technology(deed.weapon) if deed.weapon else ""
        match deed.what:
            case "fires" | "fires early":
                result = f"hit for {deed.damage}" if deed.result == "hit" and deed.damage is not None else deed.result
                target = "the dome" if deed.target == "dome" else deed.target
                return f"{deed.unit} fires {weapon}{' early' * (deed.what != 'fires')} at {target}: {result}"
            case "intercepts":
                return f"{deed.unit} fires {weapon} at a missile from {deed.target}: {deed.result}"
            case "critical":
                return f"{deed.unit} takes a critical hit: {FAULTS.get(deed.result or '', deed.result)}"
            case "wrecks mount":
                return f"{deed.unit} wrecks its {weapon} by intensive fire"
            case "rams":
                return f"{deed.unit} rams {deed.target}: {deed.result}"
        return f"{deed.unit} {DEEDS.get(deed.what, deed.what)}"


def _phrase(phrases: Phrases, how: str, verb: str = "was") -> tuple[str, Tone]:
    """A `how` that needs no phrase of its own is a misfortune, in the passive: "bombarded", "wounded"."""
    return phrases.get(how, (f"{verb} {how}", "bad"))


def _told(event: e.Dated, names: Names) -> Line | None:
    line = (
        _of_money(event, names)
        or _of_ships(event, names)
        or _of_worlds(event, names)
        or _of_war(event, names)
        or _of_races(event, names)
    )
    return line and line._replace(rule=rule_of(event))


def _skipped(event: e.Skipped) -> Line:
    lines = orders.decode(f"[{event.order}]")
    if lines and isinstance(lines[0], orders.Unread):
        return Line(f"Not understood: {lines[0].text} ; {lines[0].reason}", tone="bad")
    fate = "Cut down" if event.cut else "Skipped"
    return Line(f"{fate}: {''.join(map(spell, lines))} ; {event.reason} ({event.rule})", tone="bad")


def _of_money(event: e.Dated, names: Names) -> Line | None:
    match event:
        case e.Skipped():
            return _skipped(event)
        case e.Accounts():
            bills = "" if event.pregame else f", paid {sum(event.bills.values()):,} in bills"
            lost = f" {event.lost:,} RP could not be kept, and were lost." if event.lost else ""
            when = "Before play you" if event.pregame else "You"
            text = f"{when} spent {event.spent:,} RP{bills} and kept {event.kept:,}.{lost}"
            return Line(text, tone="bad" if event.lost else "")
        case e.Lapsed(bill=bill, subject=subject):
            at = subject if bill == "terraforming" else None
            subject = (
                names.technology(subject) if bill == "research" else names.place(at) if at else names.ship(subject)
            )
            text = LAPSES.get(bill, f"The bill for {BILLS.get(bill, bill)} could not be paid.")
            return Line(text.format(subject=subject), at, tone="bad")
        case e.Paid(purpose="game master"):
            return Line(f"The game master changed your reserve by {-event.amount:+,} RP.")
        case e.Paid():
            return Line(f"You paid {event.amount:,} RP from the reserve, for {event.purpose}.")
        case e.Credited():
            giver = f" from {people(event.race)}" if event.race else ""
            return Line(f"{event.amount:,} RP will arrive next year: {event.source}{giver}.", tone="good")
        case e.Discovered():
            return Line(f"Research is complete: {names.technology(event.tech, event.level)} is yours.", tone="good")
        case e.Aided():
            tech = names.technology(event.tech, event.level)
            return Line(f"Research up to {tech} is aided by {SOURCES.get(event.source, event.source)}.", tone="good")
    return None


def _of_ships(event: e.Dated, names: Names) -> Line | None:
    tone: Tone = ""
    match event:
        case e.ShipGained() | e.ShipChanged():
            words, tone = _phrase(GAINS if isinstance(event, e.ShipGained) else CHANGES, event.how)
            text = f"{names.ship(event.ship)} {words} at {names.place(event.at)}."
        case e.ShipLost():
            words, tone = _phrase(LOSSES, event.how)
            text = f"{names.ship(event.ship, event.name)} {words} at {names.place(event.at)}."
        case e.ConvoyLost():
            words, tone = _phrase(LOSSES, event.how)
            text = f"The convoy {event.fleet} {words} at {names.place(event.at)}."
        case e.Jumped():
            return Line(f"{event.fleet} jumped from {names.place(event.origin)} to {names.place(event.to)}.", event.to)
        case e.Orbited():
            text = f"{event.fleet} reached orbit at {names.place(event.at)}."
        case e.Hindered():
            what = HINDRANCES[event.outcome].format(fleet=event.fleet, at=names.place(event.at))
            text, tone = f"{what}. {event.reason}", "bad"
        case e.FleetLent(borrowed=True):
            return Line(f"The fleet {event.fleet} of {event.race} is under your orders this year.", tone="good")
        case e.FleetLent():
            return Line(f"{event.fleet} is under the orders of {event.race} this year.")
        case e.Sighted():
            count = counted(event.ships, "ship") if event.ships else "no more ships"
            bearing = f", bearing {event.heading}" if event.heading else ""
            text = f"Seen at {names.place(event.at)}: {count} of {people(event.race)}{bearing}."
        case _:
            return None
    return Line(text, event.at, tone=tone)


def _of_worlds(event: e.Dated, names: Names) -> Line | None:
    tone: Tone = ""
    match event:
        case e.Surveyed():
            at, chart = names.place(event.at), event.chart
            source = SOURCES.get(event.source, event.source)
            how = f"The survey of {at}" if source == "survey" else f"A chart of {at}, gained by {source},"
            text = f"{how} shows {naming.survey(chart)}."
            tone = "good" if chart.habitable or chart.planets == "terraformable" else ""
        case e.PopulationSeen():
            text = f"A {POPULATIONS[event.type]} of {people(event.race)} was seen at {names.place(event.at)}."
        case e.NativesNews():
            words, tone = _phrase(NATIVES, event.how, "are")
            text = f"The Primitives of {names.place(event.at)} {words}."
        case e.PopulationNews(name=""):
            words, _ = _phrase(OWN_POPULATIONS, event.how)
            text, tone = f"The population of {people(event.race)} at {names.place(event.at)} {words}.", "good"
        case e.PopulationNews():
            words, tone = _phrase(OWN_POPULATIONS, event.how)
            culprit = f" It was the work of {people(event.race)}." if event.race and "{race}" not in words else ""
            soon = (event.produces_from or 0) > event.year
            income = f" It produces from year {event.produces_from}." if soon else ""
            text = f"{event.name} ({event.at}) {words.format(race=people(event.race))}.{culprit}{income}"
        case e.TroopNews():
            words, tone = _phrase(TROOPS, event.how, "were")
            change = f", with a strength of {abs(event.change)}" if event.change else ""
            text = f"Troops {words} at {names.place(event.at)}{change}."
        case _:
            return None
    return Line(text, event.at, tone=tone)


def _of_war(event: e.Dated, names: Names) -> Line | None:
    match event:
        case e.BattleReport():
            words, tone = OUTCOMES[event.outcome]
            enemies = listed(dict.fromkeys(people(it.race) for it in event.enemy))
            who = f"By its telemetry, {event.source}" if event.source else "You"
            size = f"{counted(len(event.own), 'unit')} against {len(event.enemy)}"
            text = f"{who} {words} a battle with {enemies} at {names.place(event.at)}"
            text += f": {size}, in {counted(len(event.rounds), 'round')}."
            return Line(text, event.at, tone="" if event.source else tone)
        case e.TelemetryCensored():
            return Line(f"Your ally {event.race} fought a battle, and censored its telemetry.")
        case e.ConvoyTaken():
            prey = "destroyed a troop transport" if event.cargo == "troops" else "took a colony ship"
            return Line(f"You {prey} of {people(event.race)} at {names.place(event.at)}.", event.at, tone="good")
        case e.YardRaided():
            units = counted(event.ships, "unfinished unit")
            text = f"You destroyed {units} of {people(event.race)} at {names.place(event.at)}."
            return Line(text, event.at, tone="good")
        case e.GroundBattle():
            enemy = people(event.enemy) if event.enemy else "the Primitives"
            ending = {"overrun": " The weaker side was overrun.", "surrender": " The weaker side surrendered."}
            text = (
                f"At {names.place(event.at)} you {'attacked' if event.attacking else 'were attacked by'} {enemy}: "
                f"{naming.troops(event.own)} against a strength of {event.enemy_strength}. "
                f"You lost {event.own_losses}, and they lost {event.enemy_losses}.{ending.get(event.outcome, '')}"
            )
            return Line(text, event.at, tone="good" if event.enemy_losses > event.own_losses else "bad")
        case e.GroundFire():
            verb, weapon = "destroyed" if event.destroyed else "hit", names.technology(event.weapon)
            if event.ship is None:
                text = f"Your troops at {names.place(event.at)} {verb} a ship of {people(event.race)} ({weapon})."
                return Line(text, event.at, tone="good")
            shot = f"{verb} {names.ship(event.ship)} ({weapon}, {event.damage or 0} damage)"
            return Line(f"Troops of {people(event.race)} at {names.place(event.at)} {shot}.", event.at, tone="bad")
        case e.CommanderNews(how="executed"):
            return Line(f"The prisoner {event.name} was executed, in the war with {people(event.race)}.")
        case e.CommanderNews():
            words, tone = _phrase(COMMANDERS, event.how)
            words = words.format(rank=names.rank(event.level), race=people(event.race))
            return Line(f"The commander {event.name} {words}.", tone=tone)
    return None


def _of_races(event: e.Dated, names: Names) -> Line | None:
    match event:
        case e.Met():
            return Line(f"First contact with {event.race}." + f' "{event.description}"' * bool(event.description))
        case e.RelationChanged(relation="war"):
            return Line(f"You are at war with {event.race}.", tone="bad")
        case e.RelationChanged():
            return Line(f"With {event.race} you now have {naming.relation(event.relation, event.trade, event.border)}.")
        case e.Offered():
            return Line(f"An offer came from {event.race}: {PACTS[event.treaty]}.")
        case e.OfferRefused():
            return Line(f"Your offer was refused by {event.race}.", tone="bad")
        case e.MessageHeard():
            return Line(f"Intercepted: {event}" if event.intercepted else str(event))
        case e.SpyReported():
            result = {"success": "succeeded", "failure": "failed", "backfire": "backfired"}[event.outcome]
            facts = "; ".join(f"{_subject(names, event.mission, it)}: {fact}" for it, fact in event.facts)
            text = f"{opening(MISSIONS[event.mission])} against {event.race} {result}." + f" {facts}." * bool(facts)
            return Line(text, tone="good" if event.outcome == "success" else "bad")
        case e.SpyDetected():
            source = f"Agents of {event.source}" if event.source else "Unknown agents"
            aim = f" Their target: {_subject(names, event.mission, event.subject)}." if event.subject else ""
            return Line(f"{source} were found at work against you: {MISSIONS[event.mission]}.{aim}", tone="bad")
        case e.RaceNews(how=how) if how in naming.GOVERNMENTS:
            return Line(f"Your government has changed: {naming.GOVERNMENTS[how]}.")
        case e.RaceNews():
            text, tone = _phrase(RACE_NEWS, event.how, "Your race is")
            return Line(text, tone=tone)
        case e.Plague():
            return Line(f"A plague has wiped out {event.race}.")
        case e.Intervened():
            return Line(f"The game master stepped in. {event.summary}")
        case e.FinalStandings():
            best = sorted(event.standings.values(), key=lambda it: -it.points)
            return Line(f"Final points: {', '.join(f'{it.race} {it.points}' for it in best)}.")
        case e.YearEnded():
            return Line(f"Year {event.year} ended.")
    return None


def _subject(names: Names, mission: str, subject: str) -> str:
    if mission in ("steal", "sabotage"):
        return names.technology(subject) if subject in names.charts.systems else "all research"
    return names.place(subject) if mission in ("navigation", "rebellion") else subject
