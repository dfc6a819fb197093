"""A whole painting in the fragment of a URL. docs/files.md describes the format."""

import base64
import os
import re
import zlib
from urllib.parse import unquote, urldefrag

import msgspec

from sable.document.painting import Painting
from sable.document.parsing import decode, read_decoded
from sable.document.refusal import Refusal, shown
from sable.media.effort import MAX_EFFORT, Effort
from sable.session.copies import handed_on
from sable.session.history import History
from sable.session.session import Session
from sable.storage.files import check_version
from sable.storage.links import columns, original_sable
from sable.storage.links.dictionary import DICTIONARIES
from sable.storage.migrations.version_1 import Painting1
from sable.storage.schema import VERSION, StoredPainting
from sable.storage.validation import checked_painting

MAX_CHARACTERS = 2_000_000
"""Chromium opens no longer URL."""
MAX_PASTED = 2 * MAX_CHARACTERS
"""The longest link with the line breaks and words that may come with it."""
MAX_UNPACKED_BYTES = 8_000_000
_ROOM_FOR_VERSION_1 = 3
"""Its links were weighed more lightly, and all that were let through are to go on opening."""

_DEFAULT_STUDIO = "http://127.0.0.1:8000/"
_TOKEN = re.compile(r"(?:^<?|[#&])(?:[sS](?P<version>[0-9]{1,9})=|p=(?P<flag>.?))(?P<data>[\w-]*)", re.ASCII)
_SMALL_SECTION = 200
"""A section of fewer bytes does not repay a Huffman table of its own."""


def to_link(painting: Painting) -> str:
    sections = columns.to_sections(handed_on(painting))
    packer, packed = zlib.compressobj(9, zdict=DICTIONARIES[VERSION]), b""
    for section in sections:
        own_table = len(section) >= _SMALL_SECTION
        packed += packer.compress(section) + (packer.flush(zlib.Z_BLOCK) if own_table else b"")
    token = base64.urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")
    # Chat apps leave a last - or _ out of a link. Whatever follows the end of the stream is ignored.
    token += "AAAA" * (token[-1] in "-_")
    link = f"{urldefrag(os.environ.get('SABLE_STUDIO_URL') or _DEFAULT_STUDIO).url}#s{VERSION}={token}"
    too_long = len(link) > MAX_CHARACTERS or sum(map(len, sections)) > MAX_UNPACKED_BYTES
    if too_long or Effort().of(painting, MAX_EFFORT) > MAX_EFFORT:
        raise Refusal("This painting is too large for a link. Save it as a .sable file.")
    return link


def holds_painting(text: str) -> bool:
    return _token(text) is not None


def session_of(link: str) -> Session:
    effort = Effort()
    session = Session(History(from_link(link, effort=effort)))
    session.effort.take_over(effort)
    return session


def from_link(link: str, first: int | None = None, effort: Effort | None = None) -> Painting:
    """The painting in a link. With `first`, no more than so many marks need be read."""
    if len(link) > MAX_PASTED:
        raise Refusal(f"The link has {len(link):,} characters; the longest has {MAX_CHARACTERS:,}.")
    if not (token := _token(link)):
        raise Refusal(
            f"The link is {shown(link)}, which holds no painting or was cut short; "
            f"use the whole of one that has #s{VERSION}= in it."
        )
    version = check_version(int(token["version"] or 1), "The link's")
    data = _unpacked(token["data"], version, packed=token["flag"] != "r")
    try:
        if token["version"]:
            fields = columns.from_sections(data, first)
        else:
            fields = original_sable.from_scene(decode(data.decode(), "its scene"))
        old = version == 1
        stored = read_decoded(fields, Painting1).upgraded() if old else read_decoded(fields, StoredPainting)
        # Weighing stops at the limit, so it comes before the check of every mark.
        limit, unchecked = MAX_EFFORT * (_ROOM_FOR_VERSION_1 if old else 1), {m.id: m for m in stored.marks}
        if (effort or Effort()).of(Painting(stored.sheet, unchecked), limit) <= limit:
            return handed_on(checked_painting(stored))
    except Refusal as refusal:
        raise Refusal(f"The link is damaged: {refusal}") from None
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, msgspec.MsgspecError):
        why = "what it unpacks to is not a painting"
        raise Refusal(f"The link is damaged: {why}. Ask for it again.") from None
    raise Refusal(f"The link would take too long to draw: more than {MAX_EFFORT:,} full-sheet washes would.")


def _token(text: str) -> re.Match[str] | None:
    """Mail wraps a long link and quotes each line with >. Markdown escapes it, and may show a piece first."""
    joined = re.sub(r"\\[nr]|[\s>\\\u200b\ufeff\xad]", "", unquote(text))
    return max(_TOKEN.finditer(joined), key=lambda token: len(token["data"]), default=None)


def _unpacked(token: str, version: int, *, packed: bool) -> bytes:
    data = base64.urlsafe_b64decode(token[: len(token) - (len(token) % 4 == 1)] + "==")
    if not packed:
        return data
    # 32 accepts either header: zlib's on ours, and gzip's on the original's.
    unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS, zdict=DICTIONARIES[version])
    try:
        data = unpacker.decompress(data, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise Refusal("The link is damaged: some of it was changed or lost. Ask for it again.") from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise Refusal(f"The link unpacks to over {MAX_UNPACKED_BYTES:,} bytes, the most allowed.")
    if not unpacker.eof:
        raise Refusal(
            f"The link was cut short, {len(token):,} characters after its #. "
            "Chat apps do that to long links: ask for it as plain text, or for a .sable file."
        )
    return data
