"""Comparing the names that painters give, and making file names of titles, in any script."""

import unicodedata

_LONGEST_STEM_BYTES = 150
"""File systems allow 255, and a browser may add to the name."""
_JOINERS = "\u200c\u200d"


def name_key(name: str) -> str:
    """What two names share if they differ only in case, spacing or the encoding of their letters."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def words_of(text: str) -> list[str]:
    """The runs of letters and digits, with the vowel signs, accents and joiners that belong to them."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in _JOINERS else " " for c in text)
    return "".join(kept).split()


def file_name(title: str, extension: str) -> str:
    stem = "-".join(words_of(unicodedata.normalize("NFC", title.lower())))[:60]
    return f"{stem.encode()[:_LONGEST_STEM_BYTES].decode(errors='ignore') or 'painting'}.{extension}"
