"""A table's page at a hall in this process, without a browser: it sends what the page's script would."""

import json
from urllib.parse import parse_qs, urlsplit

from lxml import html

from starhall.web import replay_page, table_page


def parsed(frame):
    layers = "".join(f'<g id="{name}">{markup}</g>' for name, markup in frame["overlay"].items())
    parts = f'<div id="chrome">{frame["chrome"]}{frame["band"]}</div><div id="map"><svg>{layers}</svg></div>'
    return html.fromstring(f"<main>{parts}</main>")


def rules_linked(page):
    queries = (parse_qs(urlsplit(link.get("href")).query) for link in page.cssselect("a[href^='/rules/']"))
    return {rule for query in queries for rule in query.get("rule", ())}


def replayed(hall, table_id, holder=None, **asked):
    return json.loads(replay_page.redraw(table_id, holder, replay_page.Redraw(**asked), hall).body)


class Visitor:
    def __init__(self, hall, table_id, seat):
        self.hall, self.table_id, self.seat = hall, table_id, seat
        self.frame = {"ui": {}, "heard": None, "decision": None, "anytime": None}
        self.send()

    def send(self, gesture=None):
        """Then it waits for the bots, and for the page's automatic answers."""
        paused = None
        while True:
            shown = {name: self.frame[name] for name in ("ui", "heard", "decision", "anytime")}
            asked = table_page.Redraw(**shown, gesture=gesture, paused=paused)
            self.frame = json.loads(table_page.redraw(self.table_id, self.seat, asked, self.hall).body)
            self.hall.settle()
            gesture, paused = None, self.frame["pause"] is not None and self.frame["decision"]
            if not paused and self.frame["version"] == self.hall.look(self.table_id, self.seat).version:
                break
            paused = paused or None
        self.page = parsed(self.frame)

    def find(self, selector):
        return next(iter(self.page.cssselect(selector)), None)

    def within_reach(self):
        """The controls that no dialog or sheet covers."""
        cover = next((it for it in ("#dialog", ".veil") if self.find(it) is not None), None)
        areas = {"#dialog": ("#dialog", ".band"), ".veil": (".veil", ".band", "#bar"), None: ("#chrome", "#map")}[cover]
        controls = ("[data-step]", "[data-do]:not(input):not(select):not(textarea):not(form)")
        found = self.page.cssselect(", ".join(f"{area} {control}" for area in areas for control in controls))
        return [control for control in found if control.get("disabled") is None]

    def click(self, control):
        control = self.find(control) if isinstance(control, str) else control
        assert control in self.within_reach(), control is not None and html.tostring(control)
        if step := control.get("data-step"):
            field = control.getparent().find("input")
            value = max(0, min(int(field.get("max")), int(field.get("value")) + int(step)))
            self.send(json.loads(field.get("data-do")) | {"value": value})
        else:
            self.send(json.loads(control.get("data-do")))
