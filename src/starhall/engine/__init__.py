"""The kernel that every game stands on. It does no I/O and keeps no clock."""

from starhall.engine.actions import Action
from starhall.engine.anytime import YES_OR_NO, Delegate, OffTurn, Reopen, Resign, StandingOrder, Undo
from starhall.engine.domains import Between, Counts, Domain, OneOf, Path, Several, Text
from starhall.engine.drafts import EDITS, Commit, Draft, Drafting, Order, RemoveLine, Rewrite, redraft
from starhall.engine.errors import BadSave, BadSetup, IllegalAction, Refusal
from starhall.engine.events import EVERYONE, AnsweredFor, Audience, Echo, Event, GameEnded, Resigned, TimeRanOut, Undone
from starhall.engine.game import Game
from starhall.engine.imagining import Imagination
from starhall.engine.offers import Choice, Decision, Offer
from starhall.engine.records import Seat, to_json, without
from starhall.engine.rules import Rules
from starhall.engine.steps import Ask, Jointly, Poll, Question, Step, Task, Terms
from starhall.engine.upgrades import Upgrade
from starhall.engine.view import Result, View

__all__ = [
    "EDITS", "EVERYONE", "YES_OR_NO", "Action", "AnsweredFor", "Ask", "Audience", "BadSave", "BadSetup", "Between",
    "Choice", "Commit", "Counts", "Decision", "Delegate", "Domain", "Draft", "Drafting", "Echo", "Event", "Game",
    "GameEnded", "IllegalAction", "Imagination", "Jointly", "OffTurn", "Offer", "OneOf", "Order", "Path", "Poll",
    "Question", "Refusal", "RemoveLine", "Reopen", "Resign", "Resigned", "Result", "Rewrite", "Rules", "Seat",
    "Several", "StandingOrder", "Step", "Task", "Terms", "Text", "TimeRanOut", "Undo", "Undone",
    "Upgrade", "View", "redraft", "to_json", "without",
]  # fmt: skip
