"""Results as a picture: a point for each bot, with a bar for its uncertainty."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from starhall.engine import BadSetup

SUFFIXES = (".png", ".svg", ".pdf")
INK = "#1f6f8b"


class Row(NamedTuple):
    bot: str
    value: float
    low: float
    high: float


def check(path: Path) -> None:
    """Called before the games, so that a slip costs none."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadSetup(f"A plot's name ends in one of {', '.join(SUFFIXES)}, unlike {str(path)!r}.")
    if not path.parent.is_dir():
        raise BadSetup(f"There is no folder {str(path.parent)!r} for the plot.")


def draw(path: Path, title: str, measure: str, rows: Sequence[Row], fair_share: float | None = None) -> None:
    """With a `fair_share`, the values are shares of 1."""
    figure = Figure(figsize=(7, 1.4 + 0.45 * len(rows)), dpi=150, layout="constrained")
    axes = figure.subplots()
    for place, row in enumerate(rows):
        axes.plot([row.low, row.high], [place, place], color=INK, linewidth=5, alpha=0.35, solid_capstyle="butt")
        axes.plot(row.value, place, "o", color=INK, clip_on=False)
    axes.set_yticks(range(len(rows)), [row.bot for row in rows], parse_math=False)
    axes.set(xlabel=measure, ylim=(len(rows) - 0.5, -0.5))
    axes.set_title(title, loc="left", parse_math=False)
    axes.grid(axis="x", alpha=0.25)
    axes.tick_params(left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    if fair_share is not None:
        axes.axvline(fair_share, color="grey", linestyle="--", linewidth=1)
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    try:
        figure.savefig(path)
    except OSError as error:
        raise BadSetup(f"{path} cannot be written: {error.strerror}.") from None
