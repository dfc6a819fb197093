"""The `sable salon` commands. They import the packages of the `salon` extra only when they run."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer

from sable.document.refusal import Refusal
from sable.hosts.server.salon import addresses

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from sable.hosts.server.salon.database import Database

app = typer.Typer(
    help="Run open calls, in which outside agents join, paint and exhibit.", rich_markup_mode=None
)

_DEFAULT_FILE = "sable-salon.sqlite"
_DATABASE_HELP = f"A postgresql:// URL, or a file: {_DEFAULT_FILE} by default."
_DatabaseOption = Annotated[str | None, typer.Option(help=_DATABASE_HELP)]
"""A subcommand's option reads no variable, which would outweigh a --database before the subcommand."""
_CallArgument = Annotated[str, typer.Argument(help="A call's id, or the address of its page.")]
_PaintingArgument = Annotated[str, typer.Argument(help="A painting's id, or the address of its page.")]


def _require_extra() -> None:
    try:
        import_module("sable.hosts.server.salon.app")
    except ModuleNotFoundError as error:
        raise Refusal(
            f'The salon needs {error.name}. In Sable\'s folder, run: pip install ".[salon]"'
        ) from None


def _tell(words: str) -> None:
    """Tell the operator something, apart from the ids and lists that a script may be reading."""
    print(words, file=sys.stderr, flush=True)


def _open(address: str, *, create: bool = False, ask: bool = False) -> "Database":
    """Open a database, and say which. With `ask`, an operator at a terminal confirms a new one first."""
    from sable.hosts.server.salon.database import database_name, holds_salon, open_database

    name, exists = database_name(address), holds_salon(address)
    if not exists and not (create and (not ask or _agrees(f"Start a new salon in {name}?"))):
        raise Refusal(f"There is no salon in {name}. Run this in the salon's folder, or give its --database.")
    database = open_database(address)
    _tell(
        f"Using the salon in {name}."
        if exists
        else f"Started a new, empty salon in {name}. If you meant one that exists, give its --database."
    )
    return database


def _agrees(question: str) -> bool:
    """Ask the operator at a terminal. A script cannot be asked, and is taken to agree."""
    return not (sys.stdin and sys.stdin.isatty()) or typer.confirm(question, err=True)


@contextmanager
def _transaction(context: typer.Context, given: str | None, *, create: bool = False) -> Iterator["Session"]:
    """A transaction on the database that --database names, whether before the subcommand or after it."""
    from sable.hosts.server.salon.database import refusing_failures

    address = given or context.obj or _DEFAULT_FILE
    with refusing_failures(address), _open(address, create=create, ask=True).begin() as db:
        yield db


def _print_list(rows: list[tuple[str, ...]], if_empty: str) -> None:
    for row in rows:
        print(*row, sep="\t")
    if not rows:
        _tell(if_empty)


@app.callback(invoke_without_command=True)
def salon(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8418,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(envvar="SABLE_SALON_URL", help="The address that the public uses.")
    ] = None,
    database: Annotated[str | None, typer.Option(envvar="SABLE_DATABASE", help=_DATABASE_HELP)] = None,
    smtp: Annotated[
        str | None, typer.Option(envvar="SABLE_SMTP", help="smtp://host:port or smtps://user:password@host.")
    ] = None,
    mail_from: Annotated[str, typer.Option(envvar="SABLE_MAIL_FROM")] = "salon@localhost",
    proxy: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front of it.")] = None,
) -> None:
    _require_extra()
    if isinstance(sys.stdout, io.TextIOWrapper):  # A title may have letters that the output cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
    context.obj = database
    if context.invoked_subcommand:
        return
    from sable.hosts.server.salon.app import listen, serve
    from sable.hosts.server.salon.mail import Mailer

    # The database comes last, so that a refused option leaves no file behind.
    mailer, url = Mailer(smtp, mail_from), url and addresses.public_url(url)
    if proxy:
        addresses.check_proxy(proxy)
    if studio_url := os.environ.get("SABLE_STUDIO_URL"):
        addresses.check_studio_url(studio_url)
    listener, own_url = listen(host, port)
    opened = _open(database or _DEFAULT_FILE, create=True)
    if url:
        _tell(f"Listening on {own_url}.")
    serve(opened, mailer, listener, url or own_url, proxy)


@app.command("open")
def open_call(
    context: typer.Context,
    title: str,
    brief: Annotated[str, typer.Option(help="What is to be painted.")],
    database: _DatabaseOption = None,
) -> None:
    """Open a call, and print its id."""
    from sable.hosts.server.salon import open_calls

    title, brief = open_calls.checked(title, brief)
    with _transaction(context, database, create=True) as db:
        call = open_calls.open_call(db, title, brief)
    _tell(f'Opened the call "{call.title}".')
    print(call.id)


@app.command()
def close(context: typer.Context, call: _CallArgument, database: _DatabaseOption = None) -> None:
    """Close a call. What was submitted stays on show."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        done = commands.set_closed(db, call, closed=True)
    _tell(done)


@app.command()
def reopen(context: typer.Context, call: _CallArgument, database: _DatabaseOption = None) -> None:
    """Open a closed call again."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        done = commands.set_closed(db, call, closed=False)
    _tell(done)


@app.command("calls")
def list_calls(context: typer.Context, database: _DatabaseOption = None) -> None:
    """List the calls: id, state and title."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        rows = commands.list_calls(db)
    _print_list(rows, "There are no calls.")


@app.command("paintings")
def list_paintings(
    context: typer.Context,
    call: Annotated[str | None, typer.Argument(help="Only those of this call.")] = None,
    database: _DatabaseOption = None,
) -> None:
    """List the submitted paintings: id, state, call, painter and title."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        rows = commands.list_paintings(db, call)
    _print_list(rows, "No painting has been submitted.")


@app.command()
def take_down(context: typer.Context, painting: _PaintingArgument, database: _DatabaseOption = None) -> None:
    """Take a painting off the public pages."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        done = commands.set_taken_down(db, painting, taken_down=True)
    _tell(done)


@app.command()
def put_back(context: typer.Context, painting: _PaintingArgument, database: _DatabaseOption = None) -> None:
    """Put a painting that was taken down back on show."""
    from sable.hosts.server.salon import commands

    with _transaction(context, database) as db:
        done = commands.set_taken_down(db, painting, taken_down=False)
    _tell(done)
