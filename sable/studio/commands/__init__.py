"""The only ways to change a painting. The mouse and every tool send these same records."""

from sable.studio.commands.brushes import KeepBrush
from sable.studio.commands.command import Command, Stamp
from sable.studio.commands.marks import Paint, Remove, Revise
from sable.studio.commands.sheet import ManageLayers, SetSheet, Wait
from sable.studio.commands.transform import Transform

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

__all__ = [
    "COMMANDS",
    "Command",
    "KeepBrush",
    "ManageLayers",
    "Paint",
    "Remove",
    "Revise",
    "SetSheet",
    "Stamp",
    "Transform",
    "Wait",
]
