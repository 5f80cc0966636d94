"""The `normal` bot's move, with a reason."""

from collections.abc import Mapping

from msgspec.structs import replace

from starhall.engine import Commit, Order, Rewrite, Seat, redraft
from starhall.games.starfall.advisor import building, fighting, moving
from starhall.games.starfall.bot import temperament
from starhall.games.starfall.bot.player import Player
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.naming import Names
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.movement import Emerged, Movement
from starhall.games.starfall.view import View
from starhall.screen import Advice

BOT = Player(temperament.normal(0))


def advise(view: View, names: Mapping[Seat, str]) -> Advice:
    say = Names(view, names)
    if view.draft:
        return _outfit(say)
    action = BOT.choose(view)
    if isinstance(view.question, Building):
        return Advice(*building.words(say, action), [action])
    if isinstance(view.question, Movement | Emerged):
        return Advice(*moving.words(say, Staff(view, BOT.temperament), action), [action])
    return Advice(*fighting.words(say, action), [action])


def _outfit(say: Names) -> Advice:
    """What the player has written stays, and the bot spends the rest."""
    view, added = say.view, list[Order]()
    assert view.draft is not None
    draft = redraft(view, view.draft.standing_lines)
    while isinstance(line := BOT.choose(so_far := replace(view, draft=draft)), Order):
        added.append(line)
        draft = replace(draft, sheet=line.write(so_far), lines=(*draft.lines, line))
    if draft.lines == view.draft.lines:
        return Advice(
            "Seal your purchases.",
            f"With {draft.sheet.points} RP left, nothing more can be bought.",
            [Commit()],
            "Seal",
        )
    return Advice(*building.opening(say, draft.sheet, added), [Rewrite(draft.lines)], "Fill in my sheet")
