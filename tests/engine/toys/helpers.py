import pytest

from starhall import IllegalAction, dumps, to_json

TEAL, ROSE, AMBER, VIOLET = "teal", "rose", "amber", "violet"


def refused(game, seat, action):
    """The rule that refuses an action, which must leave the game as it was."""
    before = dumps(game), seen(game, seat) if seat in game.seats else None
    with pytest.raises(IllegalAction) as caught:
        game.apply(seat, action)
    assert (dumps(game), seen(game, seat) if seat in game.seats else None) == before
    return caught.value.rule


def seen(game, seat):
    """A seat's view as JSON, built afresh."""
    return to_json(game.clone().view(seat))
