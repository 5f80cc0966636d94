"""`starhall dice`."""

from pathlib import Path
from typing import Annotated

import typer


def dice(
    file: Annotated[Path, typer.Argument(help="A game that was downloaded or exported.")],
    hashes: Annotated[
        list[str] | None, typer.Option("--hash", help="Each one that the table showed during play.")
    ] = None,
) -> None:
    """Check every roll and shuffle against the secret that was in force. Exit 1 if any fails."""
    from starhall.hall import StoreError, archive, fairness

    try:
        with archive.opened(file) as copy, copy.reading() as db:
            verdicts = {table.id: fairness.check(db, table.id) for table in archive.listing(copy)}
    except StoreError as error:
        raise typer.TyperException(str(error)) from None
    if not verdicts:
        raise typer.TyperException(f"{file} holds no game.")
    faults: list[str] = []
    for table, verdict in verdicts.items():
        print(f"Game {table}: {verdict.rolls:,} rolls and shuffles.")
        for number, commitment in enumerate(verdict.hashes):
            print(f"SHA-256 of the secret {f'after rollback {number}' if number else 'at the start'}: {commitment}")
        if verdict.unplayed:
            print(f"Of {verdict.unplayed:,} moves, only the rolls can be checked: this release cannot play them again.")
        faults += verdict.faults
    used = {commitment for verdict in verdicts.values() for commitment in verdict.hashes}
    noted = {it.strip().lower() for it in hashes or ()}
    faults += [f"A secret was used whose hash you did not give: {it}." for it in sorted(used - noted) if noted]
    faults += [f"No secret here has the hash {it}." for it in sorted(noted - used)]
    print(*faults or ["Every one follows from its secret."], sep="\n")
    if faults:
        raise typer.Exit(1)
