"""The only ways to change a painting. The mouse and every tool send these same records."""

from sable.commands.brushes import KeepBrush
from sable.commands.command import Command, Stamp
from sable.commands.marks import Paint, Remove, Revise
from sable.commands.sheet import ManageLayers, SetSheet, Wait
from sable.commands.transform import Transform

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
