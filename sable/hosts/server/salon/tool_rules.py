"""What a painter's tools may do in the salon."""

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.document.settings import MAX_BATCH
from sable.hosts.server.salon import limits
from sable.hosts.server.salon.http_error import HttpError
from sable.media import medium_of
from sable.tools import links, reference
from sable.tools.tool import Tool
from sable.tools.toolbox import TOOLS

OFFERED = {
    name: tool
    for name, tool in TOOLS.items()
    if name != "gallery" and not ("duet" in name or "select" in name)
}
"""The salon's tools. Those left out are for sharing a sheet, or a computer, with a person."""
FOR_PRACTICE = links.open_painting.name


def tool_named(name: str) -> Tool:
    try:
        return choose("The tool's name", name, OFFERED)
    except Refusal as refusal:
        raise HttpError(404, str(refusal)) from None


def admit_to_entry(tool: Tool, arguments: object) -> None:
    if tool.name == FOR_PRACTICE:
        raise HttpError(403, "An entry cannot import marks. Paint them here.")
    if tool is reference.set_reference and read(arguments, reference.SetReference).image is not None:
        raise HttpError(403, "An entry cannot be painted from a photo. Give set_reference a stand instead.")


class Capacity:
    """Refuses to overfill a canvas. It sees every command, so copies, previews and links count."""

    def __init__(self) -> None:
        self._efforts: dict[Mark, float] = {}
        self._sheet_kind: object = None

    def __call__(self, before: Painting, after: Painting) -> None:
        if len(after.marks) > limits.MARKS:
            raise Refusal(
                f"That would make {len(after.marks):,} marks; a canvas holds at most {limits.MARKS:,}."
            )
        if (added := len(after.marks.keys() - before.marks.keys())) > MAX_BATCH:
            raise Refusal(f"That would add {added:,} marks; one request adds at most {MAX_BATCH}.")
        sheet_kind, effort = after.sheet.ground, medium_of(after.sheet).effort
        known = self._efforts if sheet_kind == self._sheet_kind else {}
        efforts = {mark: known.get(mark) or effort(mark, after.sheet) for mark in after.marks.values()}
        if (total := sum(efforts.values())) > limits.EFFORT:
            raise Refusal(
                f"That would take as long to draw as {total:,.0f} washes over the whole sheet; "
                f"a canvas holds at most {limits.EFFORT}. Use smaller marks, or remove some."
            )
        self._efforts, self._sheet_kind = efforts, sheet_kind
