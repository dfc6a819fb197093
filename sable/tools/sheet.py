"""Tools for the sheet and its layers."""

from typing import Any

import msgspec

from sable.commands import Command, ManageLayers, SetSheet
from sable.document.refusal import shown
from sable.document.sheet import Sheet
from sable.session.describing import holds
from sable.session.pictures import Pictures
from sable.session.session import Session
from sable.tools.change_reply import answer
from sable.tools.tool import Reply, tool


def sheet_in_words(sheet: Sheet) -> str:
    layers = ", ".join(
        f"{shown(layer.name)} (id {layer.id}{'' if layer.visible else ', hidden'})" for layer in sheet.layers
    )
    width, height = sheet.size
    size = f"{width} x {height}, {sheet.medium} on {sheet.paper}"
    return f"{shown(sheet.title)}: {size}. Layers from the bottom: {layers}."


def kept_in_words(sheet: Sheet) -> str:
    return " ".join(f"The kept {b.brush} {shown(b.name)} holds {holds(b)}." for b in sheet.brushes)


def sheet_as_data(sheet: Sheet) -> dict[str, Any]:
    asdict = msgspec.structs.asdict
    layers = [{k: v for k, v in asdict(layer).items() if k != "skipped"} for layer in sheet.layers]
    width, height = sheet.size
    return asdict(sheet) | {"width": width, "height": height, "board": asdict(sheet.board), "layers": layers}


@tool(quotes_painters=True)
async def set_sheet(session: Session, command: SetSheet, eyes: Pictures) -> Reply:
    """Set the title, paper, shape of sheet, or the slope of the board for marks from now on. Hot-press
    is smooth, cold-press has tooth, rough granulates and breaks dry strokes, toned is buff, xuan bleeds
    along its fibres and blotting soaks up every edge. The marks stay. Or with medium "oil", start a primed
    canvas, and then read how_to_paint again.
    """
    return await _changed(session, command, eyes)


@tool(quotes_painters=True)
async def manage_layers(session: Session, command: ManageLayers, eyes: Pictures) -> Reply:
    """Add, change or delete a layer. A layer is one glaze: its marks mingle while wet, and lie crisp
    over other layers however wet those are. A new sheet has bg, mid and top.
    """
    return await _changed(session, command, eyes)


async def _changed(session: Session, command: Command, eyes: Pictures) -> Reply:
    session.do(command, "agent")
    return await answer(session, eyes, sheet_in_words(session.sheet), sheet=sheet_as_data(session.sheet))
