"""The media that a sheet can be painted in, each loaded when first used."""

from functools import cache
from importlib import import_module

from sable.document.refusal import choose
from sable.document.sheet import Sheet
from sable.media.medium import Medium

_MODULES = {"watercolour": "sable.media.watercolour"}


def medium_of(sheet: Sheet) -> Medium:
    return _loaded(choose("medium", sheet.medium, _MODULES))


@cache
def _loaded(module: str) -> Medium:
    medium: Medium = import_module(module).MEDIUM
    return medium
