"""Sable: a painting studio where a person and an agent paint on one sheet."""

from importlib import import_module
from typing import TYPE_CHECKING

from sable.document.refusal import Refusal

if TYPE_CHECKING:
    from sable.api.studio import Studio

__all__ = ["Refusal", "Studio"]


def __getattr__(name: str) -> object:
    # Studio brings Pillow, which the browser does not have.
    if name == "Studio":
        return import_module("sable.api.studio").Studio
    raise AttributeError(f"module 'sable' has no attribute {name!r}")
