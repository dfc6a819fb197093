"""Tools for the sheet and its layers."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from sable.commands import Command, ManageLayers, SetSheet
from sable.document.refusal import shown
from sable.document.sheet import Sheet
from sable.session.describing import holds
from sable.tools.change_reply import answer
from sable.tools.schema import fields_of_a_mark
from sable.tools.tool import Context, Reply, tool


def sheet_in_words(sheet: Sheet) -> str:
    layers = ", ".join(
        f"{shown(layer.name)} (id {layer.id}{'' if layer.visible else ', hidden'})" for layer in sheet.layers
    )
    width, height = sheet.size
    size = f"{width} x {height}, {sheet.medium} on {sheet.paper}"
    return f"{shown(sheet.title)}: {size}. Layers from the bottom: {layers}."


def kept_in_words(sheet: Sheet) -> str:
    return " ".join(f"The kept {b.brush} {shown(b.name)} holds {holds(b)}." for b in sheet.brushes)


def kept_as_data(sheet: Sheet) -> list[dict[str, Any]]:
    return [msgspec.to_builtins(replace(brush, order=0)) for brush in sheet.brushes]


def sheet_as_data(sheet: Sheet) -> dict[str, Any]:
    data = {name: value for name, value in asdict(sheet).items() if name not in ("size", "duet")}
    layers = [{"id": x.id, "name": x.name, "visible": x.visible, "opacity": x.opacity} for x in sheet.layers]
    width, height = sheet.size
    data |= {"shape": sheet.shape, "width": width, "height": height, "board": asdict(sheet.board)}
    return data | {"layers": layers, "brushes": kept_as_data(sheet)}


@tool(quotes_painters=True)
async def set_sheet(context: Context, command: SetSheet) -> Reply:
    """{wording.set_sheet}"""
    return await _changed(context, command)


@tool(quotes_painters=True)
async def manage_layers(context: Context, command: ManageLayers) -> Reply:
    """Add, change or delete a layer. {wording.manage_layers}"""
    return await _changed(context, command)


async def _changed(context: Context, command: Command) -> Reply:
    medium = context.medium
    context.do(command)
    words = sheet_in_words(context.sheet)
    if context.medium is not medium:  # The agent's list of tools may never be read again.
        words += f"\n{context.medium.wording.paint}\n{fields_of_a_mark(context.medium)}"
    return await answer(context, words, sheet=sheet_as_data(context.sheet))
