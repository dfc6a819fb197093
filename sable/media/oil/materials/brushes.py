"""The brushes, and the other things that oil paint is put on with."""

from typing import NamedTuple

from sable.document.mark import PENCIL


class Brush(NamedTuple):
    width: float
    hair: str
    """The kind of streaks that the brush leaves, as `textures.hairs` names them."""
    taper: float = 0
    """How nearly a stroke's ends come to a point."""
    cap: float = 1
    """The shape of a stroke's ends: 1 is round, 0 square."""
    reach: float = 430
    """How far a middling load goes before it starts to run dry."""
    film: float = 1
    """How thickly the brush lays paint."""
    furrows: float = 1
    """How deeply the hairs plough the paint."""
    parting: float = 0.5
    """How readily the hairs part, and leave gaps."""
    bite: float = 0.85
    """How much the weave decides where the brush skips."""
    dryness: float = 0
    """How much the brush skips even when loaded."""
    soft: float = 0
    """The share of a stroke's half-width over which its edge fades."""
    drag: float = 1
    """How much wet paint the brush takes up."""
    flat: bool = False
    """Whether the brush is narrower when rolled onto its edge."""
    stays_wet: bool = True


BRUSHES = {
    "round": Brush(22, "soft", taper=0.7, furrows=0.7, parting=0.35, drag=0.8),
    "flat": Brush(
        34, "bristle", taper=0.18, cap=0.25, reach=360, furrows=1.15, parting=0.6, drag=1.2, flat=True
    ),
    "filbert": Brush(28, "bristle", taper=0.3, cap=1.15, flat=True),
    "fan": Brush(
        56, "bristle", taper=0.2, cap=0.5, reach=220, film=0.6, parting=2.2, dryness=0.48, flat=True
    ),
    "rigger": Brush(4, "soft", taper=0.85, reach=1100, furrows=0.3, parting=0.2, drag=0.3),
    "badger": Brush(64, "soft", reach=900, film=0.2, furrows=0.12, parting=0.15, soft=0.75, drag=2),
    "stippler": Brush(34, "points", reach=2000, furrows=1.3, parting=2.4, dryness=0.55, soft=0.3, drag=0.5),
    "knife": Brush(
        40, "blade", 0.2, 0.1, reach=190, film=1.5, furrows=0.8, parting=1.1, bite=0.25, drag=2.4, flat=True
    ),
    "rag": Brush(70, "cloth", reach=2000, film=0.09, furrows=0, parting=0.8, dryness=0.2, soft=0.6, drag=0.6),
    "chalk": Brush(
        7, "soft", taper=0.2, cap=0.6, reach=1e9, film=0.3, furrows=0, dryness=0.43, drag=0, stays_wet=False
    ),
    PENCIL: Brush(
        1.6, "soft", taper=0.3, reach=1e9, film=0.08, furrows=0, dryness=0.3, drag=0, stays_wet=False
    ),
}

OTHER_NAMES = {"hog": "flat", "hog flat": "flat", "palette knife": "knife", "blender": "badger"}
OTHER_NAMES |= {"charcoal": "chalk", "liner": "rigger", "mop": "filbert", "dry": "flat", "rake": "fan"}
"""The last four are watercolour's brushes, so that a score or a scene can be painted in either medium."""
