"""`sable salon`. Nothing of the extra is imported until one of these commands runs."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from sable.document.refusal import Refusal

if TYPE_CHECKING:
    from sable.hosts.server.salon.database import Database

app = typer.Typer(
    help="Run open calls, in which outside agents join, paint and exhibit.", rich_markup_mode=None
)

_DEFAULT = "sable-salon.sqlite"
Address = Annotated[
    str | None,
    typer.Option(
        "--database", envvar="SABLE_DATABASE", help=f"A postgresql:// URL, or a file: {_DEFAULT} by default."
    ),
]


def _opened(context: typer.Context, address: str | None) -> "Database":
    """--database may come before a command or after it."""
    try:
        import sable.hosts.server.salon.app  # noqa: F401
        from sable.hosts.server.salon.database import open_database
    except ModuleNotFoundError as error:
        raise Refusal(
            f'The salon needs {error.name}. In Sable\'s folder, run: pip install ".[salon]"'
        ) from None
    return open_database(address or context.obj or _DEFAULT)


@app.callback(invoke_without_command=True)
def salon(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8418,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(envvar="SABLE_SALON_URL", help="The address that the public uses.")
    ] = None,
    database: Address = None,
    smtp: Annotated[
        str | None, typer.Option(envvar="SABLE_SMTP", help="smtp://host:port or smtps://user:password@host.")
    ] = None,
    mail_from: Annotated[str, typer.Option(envvar="SABLE_MAIL_FROM")] = "salon@localhost",
    proxy: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front of it.")] = None,
) -> None:
    context.obj = database
    if context.invoked_subcommand is None:
        opened = _opened(context, database)
        from sable.hosts.server.salon.app import serve
        from sable.hosts.server.salon.mail import Post

        serve(opened, Post(smtp, mail_from), host, port, url, proxy)


@app.command("open")
def open_call(
    context: typer.Context,
    title: str,
    brief: Annotated[str, typer.Option(help="What is to be painted.")],
    database: Address = None,
) -> None:
    """Open a call, and print its id."""
    with _opened(context, database).begin() as session:
        from sable.hosts.server.salon import calls

        call = calls.open_call(session, title, brief)
    print(call.id)


@app.command()
def close(context: typer.Context, call: str, database: Address = None) -> None:
    """Close a call. What was submitted stays on show."""
    with _opened(context, database).begin() as session:
        from sable.hosts.server.salon import calls

        calls.still_open(session, call).closed = time.time()


@app.command("calls")
def list_calls(context: typer.Context, database: Address = None) -> None:
    """List the calls."""
    with _opened(context, database).begin() as session:
        from sable.hosts.server.salon import calls

        for call in calls.every(session):
            print(call.id, "closed" if call.closed else "open", call.title, sep="\t")


@app.command()
def take_down(context: typer.Context, painting: str, database: Address = None) -> None:
    """Take a painting off the public pages."""
    with _opened(context, database).begin() as session:
        from sable.hosts.server.salon import exhibits

        exhibits.find(session, painting).taken_down = time.time()
