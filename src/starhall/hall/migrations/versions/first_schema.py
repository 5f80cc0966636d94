"""Tables, seats, deadlines, links, moves and each viewer's log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_key(table: str) -> sa.Column[int]:
    return sa.Column("table_key", sa.Integer, sa.ForeignKey("tables.key", name=f"fk_{table}_table_key"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "component_sets",
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_component_sets"),
    )
    op.create_table(
        "tables",
        sa.Column("key", sa.Integer, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("components", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("moved_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("whole_step", sa.Integer, nullable=False),
        sa.Column("computer_to_move", sa.Boolean, nullable=False),
        sa.Column("shared_screen", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_tables"),
        sa.UniqueConstraint("id", name="uq_tables_id"),
        sa.ForeignKeyConstraint(["components"], ["component_sets.digest"], name="fk_tables_components"),
    )
    op.create_table(
        "seats",
        _table_key("seats"),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("bot", sa.String),
        sa.Column("unclaimed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("table_key", "seat", name="pk_seats"),
    )
    op.create_table(
        "deadlines",
        _table_key("deadlines"),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("decision", sa.String, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("table_key", "seat", name="pk_deadlines"),
    )
    op.create_table(
        "links",
        sa.Column("token_hash", sa.LargeBinary, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        _table_key("links"),
        sa.Column("seat", sa.String),
        sa.PrimaryKeyConstraint("token_hash", name="pk_links"),
    )
    op.create_table(
        "moves",
        _table_key("moves"),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("seat", sa.String),
        sa.Column("decision", sa.String),
        sa.Column("command", sa.LargeBinary),
        sa.Column("whole", sa.Boolean, nullable=False),
        sa.Column("action", sa.LargeBinary),
        sa.Column("events", sa.LargeBinary),
        sa.Column("state", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("table_key", "step", name="pk_moves"),
    )
    op.create_index("ix_moves_decision", "moves", ["table_key", "seat", "decision"])
    op.create_table(
        "hearings",
        _table_key("hearings"),
        sa.Column("viewer", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("table_key", "viewer", "number", name="pk_hearings"),
        sqlite_with_rowid=False,
    )
