"""Reading the name of a tube, a colour or a mixture."""

import re
from collections.abc import Mapping
from functools import lru_cache

from sable.document.mark import WATER
from sable.document.refusal import Refusal, nearest, plain, shown
from sable.imaging.colour import spelled
from sable.media.medium import MAX_TUBES, mixture


class PigmentParser:
    def __init__(self, labels: Mapping[str, str], others: Mapping[str, str], no_white: str = "") -> None:
        """`labels` has each tube's name by its id, and `others` has ids by their other names."""
        self._ids, self._no_white = list(labels), no_white
        self._spellings = {plain(name): key for key, label in labels.items() for name in (key, label)}
        self._spellings |= {plain(name): key for name, key in {WATER: WATER, **others}.items()}
        self.parts = lru_cache(maxsize=1024)(self._parts)

    def spelling(self, text: str, place: str) -> str:
        try:
            return mixture(self.parts(text))
        except Refusal as refusal:
            raise Refusal(f"{place} is {shown(text)}; {refusal}") from None

    def _parts(self, text: str) -> dict[str, float]:
        """Each ingredient of a mixture, with its parts. A Refusal completes "pigment is ...; "."""
        parts: dict[str, float] = {}
        for term in re.split(r"[,+;]", text.strip(" ,")):
            name, colon, amount = (word.strip() for word in term.partition(":"))
            if colon and not (re.fullmatch(r"[0-9]*\.?[0-9]+", amount) and 0.001 <= float(amount) <= 1000):
                example = '"indigo:3, sepia:1"'
                raise Refusal(f"parts are numbers from 0.001 to 1000, as in {example}, not {shown(amount)}.")
            key = self._ingredient(name)
            parts[key] = parts.get(key, 0) + float(amount or 1)
        if len(parts) > MAX_TUBES:
            raise Refusal(f"mix at most {MAX_TUBES} pigments.")
        return parts

    def _ingredient(self, name: str) -> str:
        if key := spelled(name) or self._spellings.get(plain(name)):
            return key
        hint = ("white" in name.lower() and self._no_white) or nearest(name, self._ids)
        tubes = ", ".join(self._ids)
        raise Refusal(f'{shown(name)} is no tube. Use #rrggbb, "water", or any of {tubes}.{hint}')
