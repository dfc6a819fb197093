"""A painting as it stood, mark by mark."""

from collections.abc import Callable

from sable.document.mark import Mark
from sable.document.painting import Painting


def after(painting: Painting, count: int) -> Painting:
    """A painting's first marks only, each as it is now."""
    return painting.edited(drop=list(painting.marks)[count:])


def caption(mark: Mark, name_of: Callable[[str], str]) -> str:
    """A caption such as "You, changed by the agent: sail". `name_of` gives the words for a painter's id."""
    who = name_of(mark.painter)
    if mark.revised_by:
        who += f", changed by {' and '.join(map(name_of, mark.revised_by))}"
    return f"{who[0].upper()}{who[1:]}: {' '.join(mark.note.split()) or mark.kind}"
