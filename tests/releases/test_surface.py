"""Nothing public is ever removed or changed. A line may be added to surface.txt, and never taken out."""

import pytest

from tests.releases.surface import pinned, surface


@pytest.fixture(scope="module")
def present():
    return surface()


def test_nothing_public_has_been_removed_or_changed(present):
    assert sorted(pinned() - present) == []


def test_all_that_is_public_is_pinned(present):
    assert sorted(present - pinned()) == [], "If these are meant to stay for good: python -m tests.releases.record"
