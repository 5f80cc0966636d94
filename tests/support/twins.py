"""Twin worlds: two games that differ in one secret, and who can tell them apart.

    twins = Twins(scene_with(factories=0), scene_with(factories=9))
    for scene in twins:
        ...  # Play through whatever might leak it.
    twins.assert_known_to(OWNER)

A scene is anything with a `game`, and a list of `watchers` that it calls with the game after every change.
"""

from itertools import zip_longest
from random import Random

import msgspec

from starhall import IllegalAction, to_json
from starhall.engine import OneOf


class Twins:
    def __init__(self, one, other, probes=()):
        """Each of the `probes` is an action that every seat tries at every moment, on a copy of the game."""
        self.scenes = (one, other)
        self.viewers = (*one.game.seats, None)
        self.transcripts = [_Transcripts(self.viewers, probes) for _ in self.scenes]
        for scene, transcripts in zip(self.scenes, self.transcripts, strict=True):
            scene.watchers.append(transcripts)
            transcripts(scene.game)

    def __iter__(self):
        return iter(self.scenes)

    def assert_known_to(self, *viewers):
        """So far these, and nobody else, have received anything different. None is a spectator."""
        for viewer in self.viewers:
            difference = self._first_difference(viewer)
            if viewer in viewers:
                assert difference, f"{viewer or 'A spectator'} should be able to tell the worlds apart by now."
            else:
                assert not difference, f"The secret has leaked to {viewer or 'a spectator'}:\n{difference}"

    def assert_known_to_all(self):
        self.assert_known_to(*self.viewers)

    def _first_difference(self, viewer):
        for one, other in zip_longest(*(each.received[viewer] for each in self.transcripts), fillvalue=b""):
            if one != other:
                at = next(index for index, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1])
                return "\n".join(text[max(0, at - 200) : at + 100].decode(errors="replace") for text in (one, other))
        return None


class _Transcripts:
    """All that each viewer receives, as bytes. A change of which he receives nothing leaves no mark."""

    def __init__(self, viewers, probes):
        self.probes = probes
        self.received = {viewer: [] for viewer in viewers}
        self.latest = {}

    def __call__(self, game):
        for viewer, received in self.received.items():
            received += [_bytes(event) for event in game.events if event.seen_by(viewer)]
            view = game.view(viewer)
            offers = [_explored(offer) for offer in (view.decision, view.anytime) if offer]
            tried = [_attempt(game.clone().apply, viewer, probe) for probe in self.probes if viewer]
            now = _bytes([view, offers, tried])
            if now != self.latest.get(viewer):
                received.append(now)
                self.latest[viewer] = now


def _bytes(value):
    return msgspec.json.encode(to_json(value))


def _attempt(function, *arguments):
    """The refusal, or None."""
    try:
        function(*arguments)
    except IllegalAction as illegal:
        return illegal.refusal
    return None


def _explored(offer):
    """The choices of every kind of action, on offer or not, along one way of filling it in, and the refusals met."""
    random = Random(0)

    def walk(partial):
        try:
            choice = offer.choices(partial)
        except IllegalAction as illegal:
            return illegal.refusal
        if choice is None:
            return None
        domain, one_of = choice.domain, isinstance(choice.domain, OneOf)
        refusals = list(filter(None, map(domain.objection, domain.candidates))) if one_of else []
        onward = walk(partial | {choice.field: random.choice(domain.values) if one_of else domain.sample(random)})
        return [choice, refusals, domain.refusal, onward]

    return {kind: walk({"kind": kind}) for kind in offer.types}
