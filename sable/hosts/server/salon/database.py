"""Open the database, SQLite or PostgreSQL, and bring its tables up to date."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from sable.document.refusal import Refusal
from sable.hosts.server.salon.tables import Base

Database = sessionmaker[Session]
"""`with database.begin() as db` is one transaction. Each is short: no painting is done inside one."""

_MIGRATION_LOCK = 0x5AB1E


def open_database(address: str) -> Database:
    """Connect to `address`, which is a SQLite file or a URL, and run any migrations."""
    try:
        url = make_url(address) if "://" in address else URL.create("sqlite", database=address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        engine = create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True)
    elif url.get_backend_name() == "sqlite" and url.database:
        engine = _sqlite(url)
    else:
        raise Refusal(
            "--database is neither a file nor a URL like postgresql://user@host/name; use one of those."
        )
    try:
        with engine.begin() as connection:
            _migrate(connection)
    except (DBAPIError, CommandError) as error:
        raise Refusal(f"The database {url} cannot be used: {getattr(error, 'orig', error)}") from None
    return sessionmaker(engine, expire_on_commit=False)


def insert(db: Session, table: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT in the database's own dialect, which can be told what to do on a conflict."""
    return sqlite.insert(table) if db.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def _sqlite(url: URL) -> Engine:
    # Threads queue for one connection, because waiting for SQLite's own lock means sleeping and retrying.
    options = {"timeout": 30, "isolation_level": None}
    engine = create_engine(url, pool_size=1, max_overflow=0, connect_args=options)

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        # If two processes set WAL at once, one fails without waiting. The file keeps the mode for both.
        with suppress(sqlite3.OperationalError):
            connection.executescript("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def lock(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # SQLite has no FOR UPDATE.

    return engine


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":  # Several processes may be starting at once.
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
