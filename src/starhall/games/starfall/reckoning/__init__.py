"""Sums done from a view alone. The rules, the screen and the bots all use these, so they cannot disagree."""
