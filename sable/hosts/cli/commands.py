"""The commands of `sable`."""

import asyncio
import base64
import json
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from sable.api.file_studio import FileStudio
from sable.api.studio import Studio
from sable.document.parsing import decode
from sable.document.refusal import Refusal, choose
from sable.hosts.crew import cli as crew
from sable.hosts.server import static as server
from sable.hosts.server.salon import cli as salon
from sable.imaging import pillow
from sable.session.copies import copy_of
from sable.storage import animation, disk, links
from sable.tools.descriptors import TOOLS, descriptor
from sable.tools.toolbox import only_reads, refused

app = typer.Typer(
    help="A studio for watercolour and oil, where a person and an agent paint on one sheet.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
)

app.add_typer(salon.app, name="salon")
app.add_typer(crew.app, name="crew")

PaintingFile = Annotated[Path, typer.Argument(help="A .sable file.")]
FileOrLink = Annotated[str, typer.Argument(help="A .sable file, a link, or a PNG that Sable saved.")]
_ARGUMENTS = typer.Argument(help="A JSON object, or - to read one from standard input.")
_PICTURE = typer.Option(
    metavar="FILE", help="Write any picture to this .png, .jpg or .webp. Print only text."
)
_HEADLESS = typer.Option(metavar="FILE", help="Paint into this file, with no page.")
_PORT = typer.Option(help=f"The studio's port: {server.PORT} if it can be. 0 picks any free one.")
_OPEN = typer.Option("--open/--no-open", help="Open a tab when the agent needs one, or wait for yours.")
_TOOLS_FOR = typer.Argument(help="List those that apply to it, not to a blank sheet.")


def _opened(painting: str) -> Studio:
    if not os.access(painting, os.F_OK) and ("://" in painting or links.holds_painting(painting)):
        return Studio.from_link(painting)
    return Studio.from_png(painting) if painting.lower().endswith(".png") else Studio.open(painting)


def _check_output(option: str, output: Path, source: Path) -> None:
    """Refuse, before any work is done, an output that cannot be written or that is the command's input."""
    disk.check_writable(output)
    if disk.same_file(output, source):
        raise Refusal(f"{option} is {output}, which is the painting itself; use another name.")


def _standard_input() -> str:
    """The text on standard input, in UTF-8 or, as Windows PowerShell may send it, in UTF-16."""
    data = sys.stdin.buffer.read()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise Refusal("ARGUMENTS is not Unicode text; send standard input as UTF-8.") from None


@app.command()
def serve(
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = server.PORT,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open it in a browser.")] = True,
) -> None:
    """Serve the studio on this computer."""
    server.serve(server.installed_site(), port, open_browser)


@app.command()
def render(
    painting: FileOrLink,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG to write.")],
    scale: Annotated[float, typer.Option(help="Pixels to the sheet unit; 1 is 1000 px wide.")] = 1,
) -> None:
    """Write a painting as a PNG, with its marks inside."""
    if output.suffix.lower() != ".png":
        raise Refusal(f"--output is {output}; use a name that ends in .png.")
    _check_output("--output", output, Path(painting))
    _opened(painting).save_png(output, scale)


@app.command()
def replay(
    painting: FileOrLink,
    output: Annotated[Path, typer.Option("--output", "-o", help="An animated .webp, .gif or .png to write.")],
    width: Annotated[int, typer.Option(min=200, max=1600, help="In pixels.")] = 720,
    seconds: Annotated[float, typer.Option(min=1, max=600, help="How long the painting takes.")] = 15,
) -> None:
    """Write an animation of a painting, mark by mark, with each one's author and note."""
    _check_output("--output", output, Path(painting))
    animation.write(copy_of(_opened(painting).session), output, width, seconds)


@app.command()
def call(
    painting: PaintingFile,
    tool: Annotated[str, typer.Argument(help="One of those that `sable tools` lists.")],
    arguments: Annotated[str, _ARGUMENTS] = "{}",
    picture: Annotated[Path | None, _PICTURE] = None,
) -> None:
    """Run a tool on a painting, and print the result as JSON. A change creates the file if need be."""
    if picture:
        if picture.suffix.lower() not in pillow.BY_SUFFIX:
            raise Refusal(f"--picture is {picture}; use a name that ends in .png, .jpg or .webp.")
        _check_output("--picture", picture, painting)
    try:
        given = decode(_standard_input() if arguments == "-" else arguments, "ARGUMENTS")
        if not os.access(painting, os.F_OK) and only_reads(tool, given):
            raise Refusal(f"{painting} does not exist; check the name, or paint on it to create it.")
        result = (studio := FileStudio(painting, sees_images=bool(picture))).call(tool, given)
        studio.keep_pixels()
    except Refusal as refusal:
        result = refused(str(refusal))
    words, *images = result["content"]
    try:
        if picture and images:
            disk.write_whole(picture, [pillow.converted(base64.b64decode(images[0]["data"]), picture.suffix)])
        elif picture and picture.exists():
            print(f"There was no picture, so {picture} is an earlier one.", file=sys.stderr)
    finally:  # The call has happened, even if its picture cannot be written.
        print(words["text"] if picture else json.dumps(result))
    raise typer.Exit(1 if result.get("isError") else 0)


@app.command()
def reference(painting: PaintingFile, photo: Annotated[Path, typer.Argument(help="A picture file.")]) -> None:
    """Put a photo beside a painting as its reference, creating the painting if need be."""
    image = base64.b64encode(photo.read_bytes()).decode()
    result = FileStudio(painting).call("set_reference", {"image": image})
    if result.get("isError"):
        raise Refusal(f"{photo}: {result['content'][0]['text']}")


@app.command()
def mcp(
    headless: Annotated[Path | None, _HEADLESS] = None,
    port: Annotated[int | None, _PORT] = None,
    open_browser: Annotated[bool, _OPEN] = True,
) -> None:
    """Serve the tools to an MCP client over stdio, on a sheet that you share with it in the browser."""
    # The SDK takes half a second to import, which no other command should pay.
    from sable.hosts.mcp import server as mcp_server
    from sable.hosts.mcp.headless import in_file
    from sable.hosts.mcp.relay import in_tab

    # The SDK reads its input in a thread that cannot be interrupted, so Ctrl+C would wait for a line.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if headless:
        studio = FileStudio(headless, sees_images=True)
        studio.tools()  # A file that will not open is reported now, and plainly.
        asyncio.run(mcp_server.serve(in_file(studio)))
    else:
        ports = (server.PORT, *server.SPARE_PORTS) if port is None else (port,)
        with server.serving(server.installed_site(), *ports) as url:
            asyncio.run(mcp_server.serve(in_tab(url, open_browser=open_browser)))


@app.command()
def tools(
    painting: Annotated[Path | None, _TOOLS_FOR] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Print only a line for each tool.")] = False,
    only: Annotated[str | None, typer.Option(metavar="TOOL", help="Print only this one.")] = None,
) -> None:
    """Print each tool's name, description and schema as JSON."""
    studio = Studio.open(painting) if painting else Studio()
    listed = [descriptor(choose("--only", only, TOOLS), studio.session.medium)] if only else studio.tools()
    if not brief:
        print(json.dumps(listed, indent=None if only else 2))
        return
    for each in listed:
        arguments = ", ".join(each["inputSchema"]["properties"])
        print(f"{each['name']}({arguments}): {each['description'].partition('. ')[0].rstrip('.')}.")
