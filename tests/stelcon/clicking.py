"""A person at a table's page, who knows only what the page shows and does everything by clicking."""

import re
from collections import Counter

from tests.support import clicking


class Player(clicking.Player):
    def __init__(self, page):
        super().__init__(page)
        self.did = Counter()

    def play(self, card, option):
        self.click(self.page.locator("#hand").get_by_role("button", name=card).first)
        self.click(option)

    def play_to_the_end(self):
        while True:
            self.page.wait_for_selector("body[aria-busy=false] :is(#prompt.mine, #result)", state="attached")
            if self.has("#result"):
                return
            self.decide()

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def first(self, selector):
        self.click(self.page.locator(selector).first)

    def decide(self):
        if self.has("#races"):
            self.click("Play ")
        elif self.has("#panel-dock"):
            self.build()
        elif self.has("#panel-plan"):
            self.move()
        elif self.has("#panel-operations"):
            self.fight()
        elif self.has(".choices.main"):
            self.first(".choices.main button")
        elif self.has("#hand .lit"):
            self.did["answer"] += 1
            self.play_first()
        else:  # The page may pass by itself first, and a button is good only for the poll that it was drawn for.
            self.page.evaluate(
                "[...document.querySelectorAll('button')].find(b => /^(Pass|Skip ahead)$/.test(b.innerText))?.click()"
            )
            self.ready()

    def play_first(self):
        self.did["play"] += 1
        self.first("#hand .lit")
        while self.has("[id^=panel-card] .choices.main button"):
            self.first("[id^=panel-card] .choices.main button")

    def build(self):
        enabled = "#panel-dock button:enabled:visible"
        for wanted in (".urged", ".dock-move", ".danger", ".launch"):
            if self.has(enabled + wanted):
                self.did["build"] += 1
                return self.click(self.page.locator(enabled + wanted).last)
        for wanted in ("production", "a gun"):
            if self.has(selector := f"{enabled}[aria-label*='{wanted}']"):
                return self.first(selector)
        return self.click("Done building")

    def move(self):
        """Each fleet makes the attack with the best odds, if they are good."""
        fleets = self.page.locator("#panel-plan .choices button")
        for index in reversed(range(fleets.count())):
            self.click(fleets.nth(index))
            goals = self.page.locator(".goals button")
            odds = [int("0" + "".join(re.findall(r"(\d+)%", text))) for text in goals.all_inner_texts()]
            if max(odds, default=0) >= 60:
                self.did["move"] += 1
                at = re.search(r'"at":"(\w+)"', goals.nth(odds.index(max(odds))).get_attribute("data-do"))[1]
                self.first(f"#at-{at}")
            else:
                self.click("Close")
        while not self.can("Commit moves") and not self.can("Go on without"):
            self.click("Undo")
        self.first("#actions .grow:visible")

    def fight(self):
        if self.can("Fight at"):
            self.did["fight"] += 1
            self.click("Fight at")
        elif self.has("#hand .lit:not(.in-play)"):
            self.play_first()
        else:
            self.first("#actions .primary:visible")
            if self.has("#dialog"):
                self.click("End turn")
