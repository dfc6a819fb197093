"""Open the database, SQLite or PostgreSQL, and bring its tables up to date."""

import atexit
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.orm import Session, sessionmaker

from sable.document.refusal import Refusal
from sable.hosts.server.salon.addresses import without_login
from sable.hosts.server.salon.tables import Base, CallRow, PainterRow

Database = sessionmaker[Session]
"""`with database.begin() as db` is one transaction. Each is short: no painting is done inside one."""

_MIGRATION_LOCK = 0x5AB1E


def open_database(address: str) -> Database:
    """Connect to `address`, which is a SQLite file or a URL, and make or migrate the salon's tables."""
    url = _url(address)
    with refusing_failures(address):
        engine = _sqlite(url) if _is_file(url) else create_engine(url, pool_pre_ping=True)
        atexit.register(engine.dispose)  # SQLite then removes the files that it keeps beside the database.
        with engine.begin() as connection:
            _migrate(connection)
    return sessionmaker(engine, expire_on_commit=False)


def holds_salon(address: str) -> bool:
    """Whether a salon's tables are at `address`. Asking makes no file, and changes none."""
    url = _url(address)
    with refusing_failures(address):
        if _is_file(url) and not Path(str(url.database)).exists():
            return False
        tables = inspect(create_engine(url, poolclass=NullPool)).get_table_names()
    return {CallRow.__tablename__, PainterRow.__tablename__} <= set(tables)


def database_name(address: str) -> str:
    """A database as the operator is told of it: a file's whole path, or a URL without its password."""
    url = _url(address)
    if _is_file(url):
        return str(url.database)
    return str(url.set(drivername="postgresql").difference_update_query(["password"]))


@contextmanager
def refusing_failures(address: str) -> Iterator[None]:
    """Turn a failure of the database into a refusal that names it."""
    try:
        yield
    except (SQLAlchemyError, CommandError, UnicodeError) as error:
        reason = getattr(error, "orig", error)
        raise Refusal(f"The database {database_name(address)} cannot be used: {reason}") from None


def _url(address: str) -> URL:
    with suppress(ArgumentError, ValueError):
        url = make_url(address) if "://" in address else URL.create("sqlite", database=address)
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url.set(drivername="postgresql+psycopg")
        if _is_file(url) and url.database:
            return URL.create("sqlite", database=str(Path(url.database).absolute()))
    raise Refusal(
        f"--database is {without_login(address)}; use a file, or a URL like postgresql://user@host/name."
    )


def _is_file(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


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
