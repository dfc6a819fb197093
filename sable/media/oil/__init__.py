"""Oil paint on a primed canvas. docs/design.md says how the parts fit."""

from sable.media.oil.medium import Oil

MEDIUM = Oil()
