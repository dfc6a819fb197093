"""Everything that the person can ask for, as tagged structs. hosts/browser/protocol.py has the rest.

Places are in sheet units, and `pixel` is the size of a screen pixel in those units. While `done` is false, a
change is only shown.
"""

import re
from typing import Any, Literal

from msgspec import Struct

from sable.session.duet.moves import Move

Tool = Literal["stroke", "wash", "erase", "select", "pan"]


def _tag(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Request(
    Struct, frozen=True, tag_field="action", tag=_tag, omit_defaults=True, forbid_unknown_fields=True
):
    """A message from the page. Its `action` is its class's name in snake case."""


class Action(Request, frozen=True):
    """A request that the person's controls and gestures answer at once."""


class Change(Action, frozen=True):
    """A command by its name, or BRUSH, OPTIONS or SELECTED from editor.py."""

    command: str
    arguments: dict[str, Any]
    done: bool = True


class Act(Action, frozen=True):
    """A command on the selected marks."""

    command: str
    arguments: dict[str, Any] = {}
    done: bool = True


class Undo(Action, frozen=True):
    """Undo or redo the step with a number, or else the person's own latest."""

    step: int | None = None
    redo: bool = False


class Do(Action, frozen=True):
    """An action that takes no arguments."""

    what: Literal[
        "cancel", "drop_draft", "start_typing", "stop_typing", "keep_brush", "remove_reference",
        "restore_reference", "uncrop_reference", "save", "link", "play_replay", "end_replay",
    ]  # fmt: skip


class TakeUp(Action, frozen=True):
    tool: Tool


class HandOver(Action, frozen=True):
    to: Literal["human", "agent"]


class Touch(Action, frozen=True):
    """The brush meets the paper."""

    pointer: str
    pixel: float


class Draw(Action, frozen=True):
    """Move the brush. Each sample is x, y, pressure, and degrees from upright."""

    samples: list[list[float]]
    done: bool


class Press(Action, frozen=True):
    """With the select tool: a click, or the start of a drag."""

    x: float
    y: float
    pixel: float
    drags: bool = False
    add: bool = False
    handle: str = ""


class Drag(Action, frozen=True):
    x: float
    y: float
    done: bool
    snap: bool = False


class Select(Action, frozen=True):
    what: Literal["next", "previous", "all", "none", "pointed", "hide_pointed", "copy", "paste"]


class Scrub(Action, frozen=True):
    to: int


class StartDuet(Action, frozen=True):
    """Begin a duet, or with no score, end it."""

    score: str | None = None


class Play(Action, frozen=True):
    move: Move
    part: str


class Versions(Action, frozen=True):
    """Act on a version. `name` is the new name, or for `compare` the other version."""

    what: Literal["compare", "name", "fork", "rename", "forget", "restore", "switch"]
    version: str
    name: str = ""


class SetUpStand(Request, frozen=True):
    """Set up a still life. It takes a while, so the host answers it, and not the controller."""
