"""The `sable` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock

from sable.api import Studio
from sable.document.reading import decode
from sable.document.refusal import Refusal
from sable.hosts import serve as server
from sable.imaging import pillow
from sable.tools.toolbox import refused

app = typer.Typer(
    help="A watercolour studio where a person and an agent paint on one sheet.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
)

PaintingFile = Annotated[Path, typer.Argument(help="A .sable file.")]


@app.command()
def serve(
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 8000,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open it in a browser.")] = True,
) -> None:
    """Serve the studio on this computer."""
    server.serve(server.installed_site(), port, open_browser)


@app.command()
def render(
    painting: PaintingFile,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG to write.")],
    scale: Annotated[float, typer.Option(help="Pixels to the sheet unit; 1 is 1000 px wide.")] = 1,
) -> None:
    """Write a painting as a PNG."""
    if output.suffix.lower() != ".png":
        raise Refusal(f"--output is {output}; use a name that ends in .png.")
    output.write_bytes(pillow.to_file(Studio.open(painting).pixels(scale), "PNG", compress_level=3))


@app.command()
def call(
    painting: PaintingFile,
    tool: Annotated[str, typer.Argument(help="One of those that `sable tools` lists.")],
    arguments: Annotated[
        str, typer.Argument(help="A JSON object, or - to read one from standard input.")
    ] = "{}",
) -> None:
    """Run a tool on a painting, creating the file if need be, and print the result as JSON."""
    text = sys.stdin.buffer.read().decode(errors="surrogateescape") if arguments == "-" else arguments
    try:
        given = decode(text, "ARGUMENTS")
        painting = painting.resolve()
        # Agents run commands side by side. Without the lock, the last to save would drop the others' marks.
        with FileLock(painting.with_name(f".{painting.name}.lock")):
            studio = Studio.open(painting) if painting.exists() else Studio()
            before = studio.easel.history.at
            result = studio.call(tool, given)
            if not result.get("isError") and (studio.easel.history.at != before or not painting.exists()):
                studio.save(painting)
    except Refusal as refusal:
        result = refused(str(refusal))
    print(json.dumps(result))
    raise typer.Exit(1 if result.get("isError") else 0)


@app.command()
def tools() -> None:
    """Print every tool's name, description and schema as JSON."""
    print(json.dumps(Studio().tools(), indent=2))


def main() -> None:
    try:
        app()
    except (Refusal, OSError) as error:
        sys.exit(f"sable: {error}")
