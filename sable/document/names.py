"""The names that painters give, in any script: comparing them, quoting them and making file names."""

import unicodedata
from collections.abc import Sequence

from sable.document.refusal import plain

_LONGEST_STEM_BYTES = 150
"""File systems allow 255, and a browser may add to the name."""
_JOINERS = "\u200c\u200d"
_RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}


def name_key(name: str) -> str:
    """What two names share if they differ only in case, spacing or the encoding of their letters."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def index_of(name: str, names: Sequence[str]) -> int | None:
    """The place of the name that is spelt just so, or else of the first with the same key."""
    if name.strip() in names:
        return names.index(name.strip())
    key = name_key(name)
    return next((i for i, each in enumerate(names) if name_key(each) == key), None)


def loose_index_of(name: str, names: Sequence[str]) -> int | None:
    """The place of the name that fits once punctuation and accents are ignored, if only one does."""
    fitting = [i for i, each in enumerate(names) if plain(each) == plain(name) != ""]
    return fitting[0] if len(fitting) == 1 else None


def isolated(text: str) -> str:
    """A painter's text for the middle of a sentence, so that neither changes the other's direction."""
    turns = any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text)
    return f"\u2068{text}\u2069" if turns else text


def words_of(text: str) -> list[str]:
    """The runs of letters and digits, with the vowel signs, accents and joiners that belong to them."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in _JOINERS else " " for c in text)
    return "".join(kept).split()


def file_name(title: str, extension: str) -> str:
    stem = "-".join(words_of(unicodedata.normalize("NFC", title.lower())))[:60]
    return f"{stem.encode()[:_LONGEST_STEM_BYTES].decode(errors='ignore') or 'painting'}.{extension}"
