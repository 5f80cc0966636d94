"""Playing a scene by sheet, and reading its post."""

from starhall.engine import Rewrite
from starhall.games.quantum import events, report
from starhall.games.quantum.sheets import parse, receipt, spell
from starhall.sheets import Address
from tests.quantum.scenes import DEN, FAR, SOL, TEAL

ADDRESS = Address("Orion", "plum-otter-41")

# Lines whose answers would differ, were a receipt to look past its own race: guesses, and near misses of names.
PROBES = f"""
war Krel
offer Aquitons trade
spy Krell assassinate Rok
spy Krell industry "Krell Prim"
spy Terrans rebellion {FAR}
dome from {SOL} to {FAR}
colony from {SOL} to {DEN}
move S1 to {DEN}
commandeer Krell Fo
"""


def sheet(scene, body, seat=TEAL, header=""):
    view = scene.view(seat)
    return f"quantum Orion {view.race.name} year {view.year} key plum-otter-41 {header}\n{body}\nend\n"


def answer(scene, body, seat=TEAL):
    return receipt(scene.view(seat), parse(sheet(scene, body, seat)), ADDRESS)


def send(scene, body, seat=TEAL):
    answered = answer(scene, body, seat)
    scene.do(Rewrite(answered.draft), seat=seat)
    return answered


def composed(scene, seat=TEAL):
    return report.compose(scene.view(seat), [it for it in scene.log if it.seen_by(seat)], ADDRESS)


def part(scene, number, seat=TEAL):
    """Its text, on one line."""
    whole = composed(scene, seat)
    return " ".join(report.as_text(report.Report(whole.race, whole.year, (whole.parts[number - 1],))).split())


class Mailbag:
    """A scene's watcher. It adds each year's report, and each draft's receipt, to what a viewer has received."""

    def __init__(self, received):
        self.received, self.latest = received, {}

    def __call__(self, game):
        ended = any(isinstance(event, events.YearEnded) for event in game.events)
        for viewer, received in self.received.items():
            view = game.view(viewer)
            if ended or viewer not in self.latest:
                received.append(report.as_text(report.compose(view, game.events, ADDRESS)).encode())
            drafted = view.year, view.draft and view.draft.lines
            if view.draft and drafted != self.latest.get(viewer):
                text = "\n".join(map(spell, view.draft.lines)) + PROBES
                received.append(receipt(view, parse(text, headless=True)).as_text().encode())
            self.latest[viewer] = drafted
