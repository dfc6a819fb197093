"""The `sable crew` commands."""

import json
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer
from filelock import FileLock

from sable.document.refusal import Refusal, choose
from sable.hosts.crew.turns import LOG, PAINTING, Action, Crew
from sable.session.session import Session
from sable.storage import disk

app = typer.Typer(help="Paint as a Director, a Hand and an Eye.", no_args_is_help=True, rich_markup_mode=None)

_KIT = Path(__file__).with_name("kit")
_EYE_TOOLS = "look_at_canvas", "squint", "inspect_region", "probe", "assess_painting"
_SUBAGENTS = {
    "hand": ("Paints one stage from its brief.", "mcp__sable"),
    "eye": (
        "Looks at the painting and writes a critique.",
        ", ".join(f"mcp__sable__{name}" for name in _EYE_TOOLS),
    ),
}
"""The description and the tools of each Claude Code subagent."""


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write the kit. Start a coding agent in the folder, and tell it what to paint."""
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"DIR is {folder}, which has files in it; use a new or empty folder.")
    for name in ("thumbnails", "briefs", "reports", "critiques", "roles", ".claude/agents"):
        (folder / name).mkdir(parents=True)
    server = {"command": sys.executable, "args": ["-m", "sable", "mcp", "--headless", PAINTING]}
    kit = {str(file.relative_to(_KIT)): file.read_text(encoding="utf-8") for file in _KIT.rglob("*.md")}
    written = kit | {
        LOG: "",
        "CLAUDE.md": "@AGENTS.md\n",
        ".mcp.json": json.dumps({"mcpServers": {"sable": server}}, indent=2),
    }
    for role, (description, tools) in _SUBAGENTS.items():
        head = f"name: {role}\ndescription: {description}\ntools: Read, Write, Edit, Bash, {tools}"
        written[f".claude/agents/{role}.md"] = (
            f"---\n{head}\n---\n\nRead roles/{role}.md, and do as it says.\n"
        )
    for name, text in written.items():
        (folder / name).write_text(text, encoding="utf-8")
    disk.save(Session(), folder / PAINTING)  # The guides are read from it before anyone may paint.
    print(f"Start a coding agent in {folder}, and tell it what to paint. AGENTS.md makes it the Director.")


@app.command()
def log(
    action: Annotated[str, typer.Argument(metavar="DEED", help=", ".join(get_args(Action)))],
    turn: Annotated[str, typer.Argument(help="Such as 1, 1-2 or final.")] = "",
    folder: Annotated[Path, typer.Option("--dir", help="The crew's folder.")] = Path(),
) -> None:
    """Record a deed, if its file is in order and it is its turn, and say what comes next."""
    chosen: Action = choose("DEED", action, {name: name for name in get_args(Action)})
    Crew(folder)  # Refuses a folder that is not a crew's, before a lock file is left in it.
    disk.check_writable(folder / LOG)
    with FileLock(folder / f".{LOG}.lock"):
        print(Crew(folder).record(chosen, turn.strip().lower()))


@app.command()
def check(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path()) -> None:
    """Verify the plan, briefs, critiques and log. Exits with 0 only if the painting is finished."""
    crew = Crew(folder)
    crew.verify()
    print(crew.next() if crew.finished else f"All is in order so far, but it is not finished. {crew.next()}")
    raise typer.Exit(0 if crew.finished else 1)
