"""The only ways to change a painting. The mouse and every tool send these same records."""

from sable.commands.brushes import KeepBrush
from sable.commands.command import Command
from sable.commands.marks import Paint, Remove, Revise
from sable.commands.sheet import ManageLayers, SetSheet, Wait
from sable.commands.transform import Transform
from sable.commands.whole_painting import OpenPainting, SetDuet

COMMANDS: dict[str, type[Command]] = {
    "paint": Paint,
    "revise": Revise,
    "transform": Transform,
    "remove": Remove,
    "wait": Wait,
    "layers": ManageLayers,
    "sheet": SetSheet,
    "keep": KeepBrush,
}
"""The commands that a control in the page can send, by name."""

__all__ = [
    "COMMANDS", "Command", "KeepBrush", "ManageLayers", "OpenPainting", "Paint", "Remove", "Revise",
    "SetDuet", "SetSheet", "Transform", "Wait",
]  # fmt: skip
