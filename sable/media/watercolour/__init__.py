"""Watercolour: transparent pigment, carried by water, on paper."""

from sable.media.medium import Medium
from sable.media.watercolour.medium import Watercolour

MEDIUM: Medium = Watercolour()
