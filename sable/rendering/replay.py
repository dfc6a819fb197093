"""A painting as it stood, mark by mark."""

from sable.commands.marks import without
from sable.document.mark import Mark
from sable.document.painting import Painting


def after(painting: Painting, count: int) -> Painting:
    """Its first marks only, each as it is now."""
    return without(painting, list(painting.marks.values())[count:])


def caption(mark: Mark, names: dict[str, str]) -> str:
    """`names` has a word for each author."""
    return f"{names[mark.author]}: {' '.join(mark.note.split()) or mark.kind}"
