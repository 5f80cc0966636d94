"""A person at a table's page, who knows only what the page shows and does everything by clicking."""

import re
from collections import Counter

from tests.support import clicking


class Player(clicking.Player):
    def __init__(self, page):
        super().__init__(page)
        self.did = Counter()

    @property
    def turn(self):
        return int("0" + "".join(re.findall(r"Turn (\d+)", self.page.locator("#turn").inner_text())))

    def wait_for_move(self):
        self.page.wait_for_selector("body[aria-busy=false] :is(#prompt.mine, #scores)", state="attached")

    def outfit(self):
        self.click("Fill that in")
        self.click("Seal orders")

    def send_to(self, star):
        self.click(f"Send to {star}")
        if (confirm := self.page.locator("#send")).count():
            self.click(confirm)

    def end_turn(self):
        self.click("End turn")
        if self.can("Hold them and end turn"):
            self.click("End turn anyway")

    def play_to_the_end(self):
        while self.wait_for_move() or not self.page.locator("#scores").count():
            self.decide()

    def decide(self):
        page = self.page
        if page.locator("#production").count():
            self.outfit() if self.turn == 0 else self.produce()
        elif page.locator("#panel-battle").count():
            self.did["fight"] += page.locator("#panel-battle .die").count() > 0
            self.click(page.locator("#actions .primary:visible, #actions .danger, #panel-battle .choices button").last)
        elif page.locator("#panel-planets").count():
            self.attack_and_land()
        else:
            self.move()

    def produce(self):
        for colony in self.page.locator(".colonies button").all():
            self.click(colony)
            post = self.page.get_by_role("switch", name="Command post")
            if post.count() and not post.is_checked() and not self.page.locator(".works .caution").count():
                self.click(post)
            for order in ("Load", "Corvette to build: max"):
                if self.can(order):
                    self.click(order)
                    self.did["produce"] += 1
        self.click("Seal orders")
        while self.page.locator("#dialog .choices button").count():
            self.click(self.page.locator("#dialog .choices button").first)
        if self.can("Seal anyway"):
            self.click("Seal anyway")

    def attack_and_land(self):
        if self.can("Attack "):
            self.click("Attack ")
        elif (land := self.page.locator("#panel-planets button.primary:enabled").first).count():
            self.click(land)
            self.did["settle"] += 1
        else:
            self.stay_in_orbit()

    def stay_in_orbit(self):
        if self.page.locator("#panel-planets").count():
            self.click("End turn")
            if self.can("Leave them in orbit"):
                self.click("Leave them in orbit")

    def move(self):
        for _ in range(3):
            if not self.can("Next idle"):
                break
            self.click("Next idle")
            if self.turn == 1 and not self.did["move"]:
                self.click("One scout")
            self.click("Show the whole map")
            if star := self.pick_a_star():
                self.send_to(star)
                self.did["move"] += 1
        if self.page.locator("#panel-hex").count() and self.turn > 1:
            self.page.keyboard.press("Escape")
        self.end_turn()

    def pick_a_star(self):
        """The nearest in range, by preference one with enemy ships for a war fleet, or else a new one."""
        stars = self.page.locator(".target:not(.barred, .beyond)").evaluate_all("""(stars) => stars.map((star) => {
            const hex = star.id.replace("target-", "");
            const [, name, turns] = star.getAttribute("aria-label").match(/Send to (.*): (\\d+)/);
            const enemy = !!document.querySelector(`.stack:not(.open)[id$="-${hex}"]`);
            const yellow = !!document.querySelector(`#star-${hex} [href="#star-yellow"]`);
            return { name, turns: +turns, enemy, yellow, known: !!document.querySelector(`#system-${hex}`) };
        })""")
        picked = " ".join(self.page.locator(".ships.picked").all_inner_texts())
        hunting = "transport" not in picked
        stars.sort(key=lambda s: (s["enemy"] != hunting, s["known"], s["turns"], not s["yellow"]))
        return stars[0]["name"] if stars else None
