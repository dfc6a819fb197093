"""The media that a sheet can be painted in, each loaded when first used."""

from importlib import import_module

from sable.document.refusal import choose
from sable.document.sheet import Sheet
from sable.media.medium import Medium

_MODULES = {"watercolour": "sable.media.watercolour"}


def medium_of(sheet: Sheet) -> Medium:
    medium: Medium = import_module(choose("medium", sheet.medium, _MODULES)).MEDIUM
    return medium
