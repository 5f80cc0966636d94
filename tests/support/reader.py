"""A table's page without a browser: it is drawn by the screen, and its gestures are played on a game."""

import json
import re
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

import msgspec

from starhall import catalog
from starhall.hall.seating import Occupant
from starhall.screen import Scene


class Control(NamedTuple):
    label: str
    gesture: dict
    most: int | None  # For a stepper.


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.open = [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "data-do" in given and "disabled" not in given:
            most = int(given["max"]) if "max" in given else None
            self.found.append(Control(given.get("aria-label", ""), json.loads(given["data-do"]), most))
            self.open = tag if tag == "button" and "aria-label" not in given else None

    def handle_data(self, text):
        if self.open:
            self.found[-1] = self.found[-1]._replace(label=" ".join(f"{self.found[-1].label} {text}".split()))

    def handle_endtag(self, tag):
        if tag == self.open:
            self.open = None


class Reader:
    """`apply(seat, action)` plays an action, and `log` is the growing list of all events."""

    def __init__(self, game, seat, apply, log, names=None, watched=False):
        self.game, self.seat, self.apply, self.log = game, seat, apply, log
        self.screen = catalog.part(game.rules.id, "screen").SCREEN
        self.sitters = {each: Occupant((names or {}).get(each, each.capitalize())) for each in game.seats}
        self.kept, self.watched = {}, watched

    @property
    def view(self):
        return self.game.view(self.seat)

    @property
    def ui(self):
        ui = self.screen.read_ui(self.view, self.kept)
        self.kept = msgspec.to_builtins(ui)
        return ui

    @property
    def automatic(self):
        return self.screen.automatic(self.view, self.ui, self.watched)

    def draw(self):
        heard = [event for event in self.log if event.seen_by(self.seat)]
        scene = Scene(self.game.rules, self.view, self.ui, self.sitters, lambda n: heard[-n:], 5, "table", "hash", None)
        return self.screen.draw(scene)

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.draw().chrome)).split())

    def controls(self):
        drawing, parser = self.draw(), _Controls()
        parser.feed("".join([*drawing.overlay.values(), drawing.chrome]))
        return parser.found

    def control(self, label):
        controls = self.controls()
        matching = [control for control in controls if control.label.startswith(label)]
        assert matching, [control.label for control in controls]
        return matching[0]

    def do(self, **gesture):
        ui, actions = self.screen.read_gesture(gesture).react(self.view, self.ui)
        for action in actions:
            self.apply(self.seat, action)
        self.kept = msgspec.to_builtins(ui)

    def click(self, label):
        self.do(**self.control(label).gesture)

    def set(self, label, value):
        self.do(**self.control(label).gesture, value=value)


class Gathering:
    """Every viewer's page of one game. `clicked` has the kinds of action that were played from them."""

    def __init__(self, game):
        self.game, self.log, self.clicked = game, list(game.events), set()
        self.readers = {seat: Reader(game, seat, self._click, self.log) for seat in (*game.seats, None)}

    def _click(self, seat, action):
        self.apply(seat, action)
        self.clicked.add(action["kind"] if isinstance(action, dict) else action.kind)

    def apply(self, seat, action):
        self.log.extend(self.game.apply(seat, action))

    def let_play(self, bot, actions):
        for _ in range(actions):
            if waiting := self.game.waiting:
                self.apply(waiting[0], bot.choose(self.game.view(waiting[0])))
