"""The database as it is today. Each change needs a migration too, and a test compares the two."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

# Times are seconds since the epoch, by the hall's clock.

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
    Column("created_at", Double, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("step", Integer, nullable=False),
    Column("whole_step", Integer, nullable=False),  # The latest move whose state is stored whole.
    Column("heard", LargeBinary, nullable=False),  # JSON: the length of the spectators' log, then of each seat's.
    Column("affairs", LargeBinary, nullable=False),  # JSON.
    Column("finished", Boolean, nullable=False),
    Column("alarm", Double),
    Column("lost", Double, nullable=False),
    Index("ix_tables_alarm", "alarm"),
)

links = Table(
    "links",
    metadata,
    Column("token_hash", LargeBinary, primary_key=True),
    Column("role", String, nullable=False),
    Column("table_key", Integer, ForeignKey("tables.key"), nullable=False),
    Column("seat", String),
    Index("ix_links_seat", "table_key", "seat"),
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
    Column("withdrawn", Boolean, nullable=False),  # By a rollback.
    Column("milestone", String),  # The game's progress, if this move changed it.
    Column("action", LargeBinary),
    Column("events", LargeBinary),
    Column("rolls", LargeBinary),  # JSON.
    Column("state", LargeBinary, nullable=False),
    Index("ix_moves_decision", "table_key", "seat", "decision"),
    Index(
        "ix_moves_milestone",
        "table_key",
        "step",
        sqlite_where=text("milestone IS NOT NULL"),
        postgresql_where=text("milestone IS NOT NULL"),
    ),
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

# Table talk, and the hall's own record of pauses, caretakers and the like.
remarks = Table(
    "remarks",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("table_key", Integer, ForeignKey("tables.key"), nullable=False),
    Column("at", Double, nullable=False),
    Column("speaker", String),  # A seat or "host". None: the hall.
    Column("hearer", String),  # None: all.
    Column("text", String, nullable=False),
    Index("ix_remarks_table", "table_key"),
)

notes = Table(
    "notes",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("seat", String, primary_key=True),
    Column("text", String, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("table_key", Integer, ForeignKey("tables.key"), nullable=False),
    Column("seat", String, nullable=False),
    Column("channel", String, nullable=False),
    Column("address", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("notice", LargeBinary, nullable=False),  # JSON.
    Column("created_at", Double, nullable=False),
    Column("due", Double),  # The next attempt. None: it has been delivered.
    Column("attempts", Integer, nullable=False),
    Column("failure", String),
    Index("ix_outbox_due", "due"),
    Index("ix_outbox_address", "address"),
    Index("ix_outbox_table", "table_key"),
)

# The mails that have been acted on.
letters = Table(
    "letters",
    metadata,
    Column("table_key", Integer, ForeignKey("tables.key"), primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
)

# When any server was last running, the mailbox last read to its end, and the database last probed.
pulses = Table(
    "pulses",
    metadata,
    Column("name", String, primary_key=True),
    Column("at", Double, nullable=False),
)
