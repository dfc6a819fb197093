"""The `sable salon` commands. They import the packages of the `salon` extra only when they run."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from sable.document.refusal import Refusal

if TYPE_CHECKING:
    from sable.hosts.server.salon.database import Database

app = typer.Typer(
    help="Run open calls, in which outside agents join, paint and exhibit.", rich_markup_mode=None
)

_DEFAULT_FILE = "sable-salon.sqlite"
_DATABASE_HELP = f"A postgresql:// URL, or a file: {_DEFAULT_FILE} by default."
_DatabaseOption = Annotated[str | None, typer.Option(envvar="SABLE_DATABASE", help=_DATABASE_HELP)]


def _database(context: typer.Context, address: str | None) -> "Database":
    """Open the database that --database names, whether that came before the subcommand or after it."""
    try:
        import sable.hosts.server.salon.app  # noqa: F401
        from sable.hosts.server.salon.database import open_database
    except ModuleNotFoundError as error:
        raise Refusal(
            f'The salon needs {error.name}. In Sable\'s folder, run: pip install ".[salon]"'
        ) from None
    return open_database(address or context.obj or _DEFAULT_FILE)


@app.callback(invoke_without_command=True)
def salon(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8418,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(envvar="SABLE_SALON_URL", help="The address that the public uses.")
    ] = None,
    database: _DatabaseOption = None,
    smtp: Annotated[
        str | None, typer.Option(envvar="SABLE_SMTP", help="smtp://host:port or smtps://user:password@host.")
    ] = None,
    mail_from: Annotated[str, typer.Option(envvar="SABLE_MAIL_FROM")] = "salon@localhost",
    proxy: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front of it.")] = None,
) -> None:
    context.obj = database
    if context.invoked_subcommand is None:
        opened = _database(context, database)
        from sable.hosts.server.salon.app import serve
        from sable.hosts.server.salon.mail import Mailer

        serve(opened, Mailer(smtp, mail_from), host, port, url, proxy)


@app.command("open")
def open_call(
    context: typer.Context,
    title: str,
    brief: Annotated[str, typer.Option(help="What is to be painted.")],
    database: _DatabaseOption = None,
) -> None:
    """Open a call, and print its id."""
    with _database(context, database).begin() as db:
        from sable.hosts.server.salon import calls

        call = calls.open_call(db, title, brief)
    print(call.id)


@app.command()
def close(context: typer.Context, call: str, database: _DatabaseOption = None) -> None:
    """Close a call. What was submitted stays on show."""
    with _database(context, database).begin() as db:
        from sable.hosts.server.salon import calls

        calls.still_open(db, call).closed = time.time()


@app.command("calls")
def list_calls(context: typer.Context, database: _DatabaseOption = None) -> None:
    """List the calls."""
    with _database(context, database).begin() as db:
        from sable.hosts.server.salon import calls

        for call in calls.listed(db):
            print(call.id, "closed" if call.closed else "open", call.title, sep="\t")


@app.command()
def take_down(context: typer.Context, painting: str, database: _DatabaseOption = None) -> None:
    """Take a painting off the public pages."""
    with _database(context, database).begin() as db:
        from sable.hosts.server.salon import exhibits

        exhibits.find(db, painting).taken_down = time.time()
