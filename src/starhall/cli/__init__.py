"""The `starhall` command. Each subcommand imports what it needs when it runs, so that the others start fast."""

import sys

import typer

from starhall.cli import archives
from starhall.cli.components import components
from starhall.cli.dice import dice
from starhall.cli.games import games
from starhall.cli.join import join
from starhall.cli.orders import orders
from starhall.cli.serve import serve
from starhall.cli.simulate import reproduce, simulate, tournament
from starhall.engine import BadSetup

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(games)
app.command()(simulate)
app.command()(tournament)
app.command()(reproduce)
app.command()(join)
app.command()(dice)
app.add_typer(orders, name="orders")
app.add_typer(components, name="components")
for command in (archives.tables, archives.backup, archives.restore, archives.export, archives.import_):
    app.command(command.__name__.rstrip("_"))(command)


@app.callback()
def starhall() -> None:
    """A referee for space-empire board games. With no command, it serves on this machine and opens the browser."""


def main() -> None:
    """Bad input gets one line on stderr, and a status that is not 0."""
    try:
        sys.exit(app(sys.argv[1:] or ["serve"], prog_name="starhall", standalone_mode=False))
    except typer.TyperException as error:
        message, status = error.format_message(), error.exit_code
    except BadSetup as error:
        message, status = str(error), 2
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    print("starhall:", *message.split(), file=sys.stderr)
    sys.exit(status)
