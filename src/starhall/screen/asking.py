"""What a page asks of its reader. One who has resigned is asked nothing, since the computer answers for the seat."""

from markupsafe import Markup

from starhall.engine import Question, View


def deciding(view: View) -> Question | None:
    return view.question if view.decision and view.seat not in view.resigned else None


def prompt_line(headline: str, advice: str) -> Markup:
    return Markup("<b>{}</b> {}").format(headline, advice)
