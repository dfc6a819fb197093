"""Commands that open another painting, or begin and end a duet."""

from typing import ClassVar

from msgspec.structs import replace

from sable.commands.command import Command
from sable.document.duet import Claim, Score
from sable.document.painter import MAX_PAINTERS
from sable.document.painting import Painting
from sable.document.refusal import Refusal


class OpenPainting(Command, frozen=True):
    other: Painting
    replaces_painting: ClassVar[bool] = True

    def label(self) -> str:
        return "open a painting"

    def apply(self, painting: Painting, painter: str) -> Painting:
        ours, theirs, score = painting.ledger, self.other.ledger, self.other.sheet.duet
        painters = {each.id: each for each in ours.painters + theirs.painters + ours.painters}
        if (count := len(painters)) > MAX_PAINTERS:
            raise Refusal(f"That would give the sheet {count} painters; it keeps at most {MAX_PAINTERS}.")
        return self.other.with_sheet(duet=score and replace(score, key=len(ours.claims))).with_ledger(
            painters=tuple(painters.values()),
            predates_effort_limit=ours.predates_effort_limit,
            next_number=max(ours.next_number, theirs.next_number),
            claims=(*ours.claims, theirs.claims[score.key]) if score else ours.claims,
        )


class SetDuet(Command, frozen=True):
    score: Score | None
    """None ends the duet. The marks on the sheet are never touched."""

    def label(self) -> str:
        return "begin another duet" if self.score else "end the duet"

    def apply(self, painting: Painting, painter: str) -> Painting:
        if (score := self.score) is None:
            return painting.with_sheet(duet=None)
        claims, kind = painting.ledger.claims, painting.painter(painter).kind
        painting = painting.with_sheet(duet=replace(score, key=len(claims), begun_by=kind))
        return painting.with_ledger(claims=(*claims, (Claim(),) * len(score.parts)))
