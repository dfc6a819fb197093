"""`sable crew`."""

import json
import shutil
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer
from filelock import FileLock

from sable.document.refusal import Refusal, choose
from sable.hosts.crew.turns import LOG, PAINTING, Crew, Deed

app = typer.Typer(help="Paint as a Director, a Hand and an Eye.", no_args_is_help=True, rich_markup_mode=None)

_KIT = Path(__file__).with_name("kit")
_SUBAGENTS = {
    "hand": ("Paints one stage from its brief.", "mcp__sable"),
    "eye": (
        "Looks at the painting and writes a critique.",
        ", ".join(
            f"mcp__sable__{name}"
            for name in ("look_at_canvas", "squint", "inspect_region", "probe", "assess_painting")
        ),
    ),
}
"""Each one's description and tools, for Claude Code."""


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write the kit. Start a coding agent in the folder, and tell it what to paint."""
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"DIR is {folder}, which has files in it; use a new or empty folder.")
    shutil.copytree(_KIT, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in ("thumbnails", "briefs", "reports", "critiques", ".claude/agents"):
        (folder / name).mkdir(parents=True)
    server = {"command": sys.executable, "args": ["-m", "sable", "mcp", "--headless", PAINTING]}
    written = {
        LOG: "",
        "CLAUDE.md": "@AGENTS.md\n",
        ".mcp.json": json.dumps({"mcpServers": {"sable": server}}, indent=2),
    }
    for role, (description, tools) in _SUBAGENTS.items():
        head = (
            f"---\nname: {role}\ndescription: {description}\ntools: Read, Write, Edit, Bash, {tools}\n---\n"
        )
        written[f".claude/agents/{role}.md"] = f"{head}\nRead roles/{role}.md, and do as it says.\n"
    for name, text in written.items():
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Start a coding agent in {folder}, and tell it what to paint. AGENTS.md makes it the Director.")


@app.command()
def log(
    deed: Annotated[str, typer.Argument(help=", ".join(get_args(Deed)))],
    turn: Annotated[str, typer.Argument(help="Such as 1, 1-2 or final.")] = "",
    folder: Annotated[Path, typer.Option("--dir", help="The crew's folder.")] = Path(),
) -> None:
    """Record a deed, if its file is in order and it is its turn, and say what comes next."""
    chosen: Deed = choose("DEED", deed, {name: name for name in get_args(Deed)})
    Crew(folder)  # So that no lock is left in a folder that is not a crew's.
    with FileLock(folder / f".{LOG}.lock"):
        print(Crew(folder).record(chosen, turn.strip().lower()))


@app.command()
def check(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path()) -> None:
    """Verify the plan, briefs, critiques and log. Exits with 0 only if the painting is finished."""
    crew = Crew(folder)
    crew.verify()
    print(crew.next() if crew.finished else f"All is in order so far, but it is not finished. {crew.next()}")
    raise typer.Exit(0 if crew.finished else 1)
