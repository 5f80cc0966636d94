"""What a person does at any table's page."""

import re

from playwright.sync_api import expect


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
