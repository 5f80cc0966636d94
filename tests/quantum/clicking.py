"""A player of Quantum who does nothing but click."""

from collections import Counter

from tests.support import clicking


class Player(clicking.Player):
    def __init__(self, page):
        super().__init__(page)
        self.did = Counter()

    def turn_to(self, page):
        self.click(self.page.locator(".pages").get_by_role("button", name=page))

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        box.blur()
        self.ready()

    def confirm(self, answer):
        if self.can(answer):
            self.click(answer)

    def seal(self):
        year = self.page.locator("#turn").inner_text()
        self.click("Seal my orders")
        self.confirm("Seal anyway")
        self.page.locator("#turn", has_not_text=year).or_(self.page.locator("#scores")).first.wait_for()
        self.ready()

    def suggested(self):
        self.confirm("Suggest")
        self.confirm("Fill in my")

    @property
    def over(self):
        return bool(self.page.locator("#scores").count())

    def play_to_the_end(self):
        while not self.over:
            if "Your race is out" in self.prompt.inner_text():
                self.page.locator("#scores").wait_for(timeout=120_000)
            elif self.can("Begin year 1"):
                self.suggested()
                self.click("Begin year 1")
                self.confirm("Begin anyway")
            else:
                self.suggested()
                self.seal()
