"""The database as it is today. Each change needs a migration too, and a test compares the two."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

component_sets = Table(
    "component_sets",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("game", String, nullable=False),
    Column("components", LargeBinary, ForeignKey("component_sets.digest"), nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("moved_at", DateTime(timezone=True), nullable=False),
    Column("step", Integer, nullable=False),
    Column("whole_step", Integer, nullable=False),  # The latest move whose state is stored whole.
    Column("computer_to_move", Boolean, nullable=False),
    Column("shared_screen", Boolean, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("seat", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("bot", String),
    Column("unclaimed", Boolean, nullable=False),
)

deadlines = Table(
    "deadlines",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("seat", String, primary_key=True),
    Column("decision", String, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("due", Double, nullable=False),  # Seconds since the epoch.
)

links = Table(
    "links",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("role", String, nullable=False),
    Column("table_key", Integer, ForeignKey("tables.key"), nullable=False),
    Column("seat", String),
)

moves = Table(
    "moves",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("seat", String),
    Column("decision", String),
    Column("command", LargeBinary),
    Column("whole", Boolean, nullable=False),  # Otherwise `state` is a delta against the step before.
    Column("action", LargeBinary),
    Column("events", LargeBinary),
    Column("state", LargeBinary, nullable=False),
    Index("ix_moves_decision", "table_key", "seat", "decision"),
)

# An index of each viewer's log: the moves of which it heard, by the number of the last event that each gave it.
hearings = Table(
    "hearings",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("viewer", String, primary_key=True),  # A seat, or "" for spectators.
    Column("number", Integer, primary_key=True),
    Column("step", Integer, nullable=False),
    sqlite_with_rowid=False,
)
