"""A player of Starfall who does nothing but click."""

from collections import Counter

from starhall.games.starfall.mapboard import distance
from tests.support import clicking


class Player(clicking.Player):
    """Explores, settles what looks easy, and sends its warships after the nearest rival."""

    def __init__(self, page):
        super().__init__(page)
        self.did = Counter()

    def labels(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(it => it.ariaLabel)")

    def on_map(self, selector):
        """The camera may be elsewhere, so the click is sent to the piece itself."""
        self.page.locator(selector).first.dispatch_event("click")
        self.ready()

    def play_to_the_end(self):
        while True:
            self.page.wait_for_selector("#prompt.mine, #scores", state="attached")
            self.ready()
            if self.page.locator("#scores").count():
                return
            self.step()

    def step(self):
        prompt = self.prompt.inner_text()
        if self.can("Enter "):
            self.did["find"] += 1
            self.click("Enter ")
        elif prompt.startswith("Build."):
            self.build()
        elif prompt.startswith("Move."):
            self.move()
        elif "mine" in self.prompt.get_attribute("class"):
            self.main_button()

    def main_button(self):
        button = self.page.locator("#actions [data-key=e]")
        self.did[button.inner_text().split()[0].lower()] += 1
        self.click(button)

    def outfit(self):
        self.click("Military ship: more")
        aims = self.page.get_by_role("button", name="Aim ")
        for diagonal in range(0, aims.count(), 4):
            self.click(aims.nth(diagonal))
        self.click("Seal my purchases")
        self.click("Let them go")

    def build(self):
        while self.can("Buy Development ship"):
            self.did["buy"] += 1
            self.click("Buy Development ship")
        self.click("Done")
        if self.can("Let them go"):
            self.click("Let them go")

    def move(self):
        self.hunt()
        self.settle()
        self.explore()
        while self.can("Enter "):
            self.step()
        if self.prompt.inner_text().startswith("Move."):
            self.click("End movement")
            for answer in ("Let them search", "End anyway"):
                if self.can(answer):
                    self.did[answer] += 1
                    self.click(answer)

    def go(self, hex, fall=False):
        self.on_map(f"#step-{hex}")
        if fall and self.can("Fall through"):
            self.did["fall"] += 1
            self.click("Fall through")
            if self.can("Stop here"):
                self.click("Stop here")
        for answer in ("Go there", "Stop on it"):
            if self.can(answer):
                self.click(answer)

    def hunt(self):
        prey = [label[-4:] for label in self.labels("#stacks .stack:not([aria-label^='You:'])")]
        self.click("Log sheet")
        fleets = self.page.locator(".entry-line", has=self.page.locator("[aria-label*='Military']"))
        if self.did["fight"] or not prey or not fleets.count():
            return self.click("Log sheet")
        self.click(fleets.first)
        self.click(self.page.locator("button.kind", has_text="Military"))
        if steps := [label[8:12] for label in self.labels("#reach .step")]:
            self.go(min(steps, key=lambda step: min(distance(step, hex) for hex in prey)))
        return None

    def settle(self):
        """Send idle development ships to the first system on the log sheet that needs them."""
        self.click("Log sheet")
        rows = self.page.locator("#panel-empire tr", has_text="to develop").or_(
            self.page.locator("#panel-empire section", has_text="Other surveyed").locator("tr:has(td)")
        )
        if not rows.count():
            return self.click("Log sheet")
        self.click(rows.first.get_by_role("button"))
        if self.can("Send "):
            self.click(self.page.get_by_role("button", name="Send ").first)
            if self.can("Stop here"):
                self.did["fall"] += 1
                self.click("Stop here")
        return None

    def explore(self):
        """By hand at first, and through a point once. After that the Explorers are left to search."""
        for _ in range(6):
            if self.did["search"] >= 4 or not self.can("Next idle") or self.can("Enter "):
                return
            self.click("Next idle")
            if not self.can("Seek a system"):
                continue
            self.click("Seek a system")
            steps = {label[8:12]: label.partition("search: ")[2] for label in self.labels("#reach .step")}
            points = [label[-4:] for label in self.labels(".feature[aria-label^='Starfall']") if label[-4:] in steps]
            if points and not self.did["fall"]:
                self.go(points[0], fall=True)
            else:
                self.did["search"] += 1
                self.go(max(steps, key=lambda hex: int(steps[hex].rstrip("%") or 0)))
