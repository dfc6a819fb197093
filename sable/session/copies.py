"""A painting as it is kept or handed on without its history: in the gallery, a link, a PNG or a replay."""

from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.painter import GUEST, PERSON
from sable.document.painting import Painting
from sable.session.session import Session


def copy_of(session: Session) -> Painting:
    """The painting, with each mark naming the other painters who changed it, and no earlier duet's claims."""
    painting, history, revised = session.painting, session.history, dict[str, Mark]()
    for step in map(history.steps.__getitem__, history.standing()):
        if step.change.another:
            break
        for each in step.change.marks.revised:
            mark = revised.get(each.id) or painting.marks.get(each.id)
            if mark and step.painter not in (mark.painter, *mark.revised_by) and each.after.keys() - {"note"}:
                revised[mark.id] = replace(mark, revised_by=(*mark.revised_by, step.painter))
    score, duet = painting.sheet.duet, painting.duet
    painting = painting.edited(put=revised.values()).with_sheet(duet=score and replace(score, key=0))
    return painting.with_ledger(claims=(duet.claims,) if duet else ())


def handed_on(painting: Painting) -> Painting:
    """The painting as a stranger gets it: what the person did is now an earlier painter's work."""

    def renamed(key: str) -> str:
        return GUEST.id if key == PERSON.id else key

    def credited(marks: dict[str, Mark]) -> list[Mark]:
        return [
            replace(mark, painter=renamed(mark.painter), revised_by=tuple(map(renamed, mark.revised_by)))
            for mark in marks.values()
            if PERSON.id in (mark.painter, *mark.revised_by)
        ]

    marks, outlines = credited(painting.marks), credited(painting.outlines)
    claims = tuple(
        tuple(replace(claim, holder=claim.holder and renamed(claim.holder)) for claim in each)
        for each in painting.ledger.claims
    )
    if not (marks or outlines or claims != painting.ledger.claims):
        return painting
    painters = {each.id: each for each in (*painting.ledger.painters, GUEST)}
    painting = painting.edited(put=marks, outlines=outlines)
    return painting.with_ledger(painters=tuple(painters.values()), claims=claims)
