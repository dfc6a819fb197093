"""What a painter's tools may do in the salon."""

from sable.document.painting import Painting
from sable.document.parsing import read
from sable.document.refusal import Refusal, choose
from sable.document.settings import MAX_BATCH
from sable.hosts.server.salon import limits
from sable.hosts.server.salon.http_error import HttpError
from sable.tools import links, reference
from sable.tools.descriptors import TOOLS
from sable.tools.tool import Tool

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


def check_capacity(before: Painting, after: Painting) -> None:
    """Refuse to overfill a canvas. This sees every command, so copies, previews and links count."""
    if len(after.marks) > limits.MARKS:
        raise Refusal(f"That would make {len(after.marks):,} marks; a canvas holds at most {limits.MARKS:,}.")
    if (added := len(after.marks.keys() - before.marks.keys())) > MAX_BATCH:
        raise Refusal(f"That would add {added:,} marks; one request adds at most {MAX_BATCH}.")
