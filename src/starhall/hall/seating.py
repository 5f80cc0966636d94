"""Who sits where, and the secret links that prove it."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from starhall import catalog
from starhall.engine import BadSetup, Seat
from starhall.hall.affairs import Occupant

HUMAN = "human"  # Whoever makes the table gets this seat's token.
OPEN = "open"  # This seat waits for a friend, who gets an invitation.
LONGEST_NAME = 24

# Controls, and the marks that would turn the rest of a line around.
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

Role = Literal["seat", "host", "invitation", "confirm", "unsubscribe"]


class Link(Struct, frozen=True):
    """What a token opens. The host's link has no seat."""

    role: Role
    table_id: str
    seat: Seat | None


class Place(Struct, frozen=True):
    """A seat of a new table. A bot's has neither a token nor an invitation."""

    seat: Seat
    token: str | None = None
    invitation: str | None = None


class NewTable(Struct, frozen=True):
    id: str
    host_token: str
    places: tuple[Place, ...]  # In the order asked.


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_sheet_key() -> str:
    """48 bits that can be said aloud, and typed on a phone: "kavo-ture-mula-sepo"."""
    syllables = [secrets.choice("bdfghjklmnprstvz") + secrets.choice("aeou") for _ in range(8)]
    return "-".join(syllables[at] + syllables[at + 1] for at in range(0, len(syllables), 2))


def derived_token(parent: str, purpose: str) -> str:
    """A token that the holder of `parent` can be shown again, though only hashes are stored."""
    return urlsafe_b64encode(hmac.digest(parent.encode(), purpose.encode(), "sha256")[:24]).decode()


def hashed(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


def invitation_for(host_token: str, seat: Seat, number: int) -> str:
    return derived_token(host_token, f"{seat} {number}")


def is_fit(line: str) -> bool:
    return not _UNFIT.search(line)


def read_name(text: str | None) -> str:
    """A display name on one line, or "" if none was given."""
    name = " ".join((text or "").split())
    if len(name) > LONGEST_NAME:
        raise BadSetup(f"A name has at most {LONGEST_NAME} characters.")
    if not is_fit(name):
        raise BadSetup("A name cannot hold control characters.")
    return name


def usual_bot(game_id: str) -> str:
    """The bot for quick games, for seats that have resigned, and for the caretaker."""
    bots = list(catalog.bots(game_id))
    return "normal" if "normal" in bots else bots[-1]


def dealt_at_random(seats: Sequence[Seat], teams: Sequence[Sequence[int]], master: Seat | None = None) -> list[Seat]:
    """A seat for each place. Those who were to be teammates still are, and a game master keeps that seat."""
    random = secrets.SystemRandom()
    sides = [*teams, *([place] for place in range(len(seats)) if not any(place in team for team in teams))]
    dealt = {seats.index(master): seats.index(master)} if master else {}
    sides = [side for side in sides if side[0] not in dealt]
    left = random.sample(sides, len(sides))
    for side in sides:
        taken = next(other for other in left if len(other) == len(side))
        left.remove(taken)
        dealt.update(zip(side, random.sample(taken, len(taken)), strict=True))
    return [seats[dealt[place]] for place in range(len(seats))]


def occupants_for(
    game_id: str, seats: Sequence[Seat], asked: Sequence[str], names: Sequence[str | None] | None
) -> dict[Seat, Occupant]:
    if names is not None and len(names) != len(asked):
        raise BadSetup(f"Give one name for each of the {len(asked)} seats, or no names at all.")
    bots = catalog.bots(game_id)
    occupants = {}
    for seat, kind, name in zip(seats, asked, names or [None] * len(asked), strict=True):
        if kind not in (HUMAN, OPEN, *bots):
            raise BadSetup(f"A seat is one of {', '.join((HUMAN, OPEN, *bots))}; not {kind!r}.")
        occupants[seat] = Occupant(read_name(name) or seat.capitalize(), kind if kind in bots else None, kind == OPEN)
    return occupants
