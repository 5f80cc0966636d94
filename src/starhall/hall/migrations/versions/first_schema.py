"""Tables with their links, moves, logs, talk and mail."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_TYPES: dict[str, Any] = {
    "int": sa.Integer, "time": sa.Double, "text": sa.String, "bytes": sa.LargeBinary, "bool": sa.Boolean,
}  # fmt: skip


def _create(name: str, primary: str, columns: str, *constraints: Any, **options: Any) -> None:
    """Each column is "name type", with a question mark if it may be null."""
    made = []
    for column, kind in map(str.split, columns.split(",")):
        refers = [sa.ForeignKey("tables.key", name=f"fk_{name}_table_key")] if column == "table_key" else []
        made.append(sa.Column(column, _TYPES[kind.rstrip("?")], *refers, nullable=kind.endswith("?")))
    op.create_table(name, *made, sa.PrimaryKeyConstraint(*primary.split(), name=f"pk_{name}"), *constraints, **options)


def upgrade() -> None:
    _create("component_sets", "digest", "digest bytes, data bytes")
    _create(
        "tables",
        "key",
        "key int, id text, game text, components bytes, created_at time, changed_at time, revision int, step int,"
        "whole_step int, heard bytes, affairs bytes, finished bool, alarm time?, lost time",
        sa.UniqueConstraint("id", name="uq_tables_id"),
        sa.ForeignKeyConstraint(["components"], ["component_sets.digest"], name="fk_tables_components"),
    )
    _create("links", "token_hash", "token_hash bytes, role text, table_key int, seat text?")
    _create(
        "moves",
        "table_key step",
        "table_key int, step int, seat text?, decision text?, command bytes?, whole bool, withdrawn bool,"
        "milestone text?, action bytes?, events bytes?, rolls bytes?, state bytes",
    )
    _create(
        "hearings",
        "table_key viewer number",
        "table_key int, viewer text, number int, step int",
        sqlite_with_rowid=False,
    )
    _create("remarks", "key", "key int, table_key int, at time, speaker text?, hearer text?, text text")
    _create("notes", "table_key seat", "table_key int, seat text, text text")
    _create(
        "outbox",
        "key",
        "key int, table_key int, seat text, channel text, address text, kind text, notice bytes, created_at time,"
        "due time?, attempts int, failure text?",
    )
    _create("letters", "table_key digest", "table_key int, digest bytes")
    _create("pulses", "name", "name text, at time")

    marked = sa.text("milestone IS NOT NULL")
    op.create_index("ix_tables_alarm", "tables", ["alarm"])
    op.create_index("ix_links_seat", "links", ["table_key", "seat"])
    op.create_index("ix_moves_decision", "moves", ["table_key", "seat", "decision"])
    op.create_index("ix_moves_milestone", "moves", ["table_key", "step"], sqlite_where=marked, postgresql_where=marked)
    op.create_index("ix_remarks_table", "remarks", ["table_key"])
    op.create_index("ix_outbox_due", "outbox", ["due"])
    op.create_index("ix_outbox_address", "outbox", ["address"])
    op.create_index("ix_outbox_table", "outbox", ["table_key"])
    op.execute("INSERT INTO pulses (name, at) VALUES ('server', 0), ('mailbox', 0), ('probe', 0)")
