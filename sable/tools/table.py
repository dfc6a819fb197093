"""Tools for the sheet, its layers and its history."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from sable.document.refusal import Refusal, shown
from sable.document.settings import Record
from sable.document.sheet import Sheet
from sable.studio.commands import ManageLayers, SetSheet
from sable.studio.easel import Easel
from sable.studio.history import Step
from sable.tools.reports import report
from sable.tools.tool import Reply, tool


def sheet_in_words(sheet: Sheet) -> str:
    layers = ", ".join(
        f"{shown(layer.name)} (id {layer.id}{'' if layer.visible else ', hidden'})" for layer in sheet.layers
    )
    width, height = sheet.size
    return f"{shown(sheet.title)}: {width} x {height}, {sheet.paper} paper. Layers from the bottom: {layers}."


def sheet_as_data(sheet: Sheet) -> dict[str, Any]:
    asdict = msgspec.structs.asdict
    layers = [{k: v for k, v in asdict(layer).items() if k != "skipped"} for layer in sheet.layers]
    width, height = sheet.size
    return asdict(sheet) | {"width": width, "height": height, "board": asdict(sheet.board), "layers": layers}


@tool(quotes_painters=True)
def set_sheet(easel: Easel, command: SetSheet) -> Reply:
    """Set the title, paper, shape of sheet, or the slope of the board for marks from now on. Hot-press
    is smooth, cold-press has tooth, rough granulates and breaks dry strokes, toned is buff, xuan bleeds
    along its fibres and blotting soaks up every edge. The marks stay.
    """
    easel.do(command, "agent")
    return report(easel, sheet_in_words(easel.sheet), sheet=sheet_as_data(easel.sheet))


@tool(quotes_painters=True)
def manage_layers(easel: Easel, command: ManageLayers) -> Reply:
    """Add, change or delete a layer. A layer is one glaze: its marks mingle while wet, and lie crisp
    over other layers however wet those are.
    """
    easel.do(command, "agent")
    return report(easel, sheet_in_words(easel.sheet), sheet=sheet_as_data(easel.sheet))


class Undo(Record, frozen=True):
    any_author: Annotated[bool, Meta(description="true takes the step back even if it was the person's.")] = (
        False
    )


class Redo(Record, frozen=True):
    pass


@tool()
def undo(easel: Easel, arguments: Undo) -> Reply:
    """Take back the last step, wetness and all. You share one history with the person, so if the step
    was theirs this refuses unless any_author is true.
    """
    step = easel.history.to_undo
    if step and step.author == "human" and not arguments.any_author:
        raise Refusal(
            f"The last step ({step.label}) was the person's; to take it back, pass any_author: true."
        )
    return _walked(easel, "Undid", easel.undo())


@tool()
def redo(easel: Easel, _arguments: Redo) -> Reply:
    """Bring back the step that was last undone."""
    return _walked(easel, "Redid", easel.redo())


def _walked(easel: Easel, verb: str, step: Step) -> Reply:
    whose = "your" if step.author == "agent" else "the person's"
    return report(easel, f"{verb} {whose} step: {step.label}.", step=step.label, author=step.author)
