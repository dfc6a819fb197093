"""The media that a sheet can be painted in, each loaded when first used."""

from functools import cache
from importlib import import_module

from sable.document.refusal import spelling
from sable.document.sheet import Sheet
from sable.media.medium import Medium

MEDIA = "watercolour", "oil"


def medium_of(sheet: Sheet) -> Medium:
    return _loaded(spelling("medium", sheet.medium, MEDIA))


@cache
def _loaded(name: str) -> Medium:
    medium: Medium = import_module(f"sable.media.{name}").MEDIUM
    return medium
