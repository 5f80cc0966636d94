"""What a person does at any table's page."""

import re

from playwright.sync_api import expect

PRECEDING = 2  # A bit of what compareDocumentPosition gives.


class Player:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("body.ready[aria-busy=false]", state="attached")
        return self

    def button(self, name):
        """The topmost one whose name begins so."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).last

    def can(self, name):
        return self.button(name).count() and self.button(name).is_enabled()

    def click(self, target):
        (self.button(target) if isinstance(target, str) else target).click()
        self.ready()

    @property
    def prompt(self):
        return self.page.locator("#prompt")

    def sees(self, text):
        expect(self.page.locator("#chrome")).to_contain_text(text)


class Typist(Player):
    """Never touches the mouse."""

    def click(self, target, most_tabs=250):
        control = (self.button(target) if isinstance(target, str) else target).element_handle()
        for _ in range(most_tabs):
            place = control.evaluate("it => it.matches(':focus') || document.activeElement.compareDocumentPosition(it)")
            if place is True:
                self.page.keyboard.press("Enter")
                self.ready()
                return
            self.page.keyboard.press("Shift+Tab" if place & PRECEDING else "Tab")
        raise AssertionError(f"The keyboard does not reach {target}.")


class Toucher(Player):
    """For a page that was opened with `has_touch`."""

    def click(self, target):
        (self.button(target) if isinstance(target, str) else target).tap()
        self.ready()
