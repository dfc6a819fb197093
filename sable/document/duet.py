"""A duet: one picture in named parts, which either painter takes up in any order."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.names import index_of, loose_index_of, name_key
from sable.document.painter import Kind, PainterId
from sable.document.refusal import Refusal, plain, shown
from sable.document.settings import MAX_MARKS, BrushSettings, MarkId, Name, Record, Title
from sable.geometry.path import flatten
from sable.geometry.path_parser import PathError

MAX_PARTS = 16
_BRIEF = Meta(min_length=1, max_length=400, description="What to paint, in a sentence or two.")
_GUIDE = Meta(max_length=2_000, description="SVG path data: a faint outline of roughly where it goes.")
_LEANS_ON = Meta(max_length=MAX_PARTS, description="Names of parts that are better painted first.")


class PartBrush(BrushSettings, frozen=True):
    """What the person is handed on taking the part."""

    fill: Annotated[bool, Meta(description="true if they are to draw round a wash.")] = False


class Part(Record, frozen=True):
    name: Name
    brief: Annotated[str, _BRIEF]
    painter: Annotated[Literal["human", "agent", "either"], Meta(description="Only a suggestion.")] = "either"
    guide: Annotated[str, _GUIDE] = ""
    leans_on: Annotated[tuple[Name, ...], _LEANS_ON] = ()
    brush: PartBrush | None = None


class Claim(Record, frozen=True):
    holder: PainterId | None = None
    finished: bool = False
    since: Annotated[int, Meta(ge=0, le=2**31 - 1)] = 0
    """The number of the first mark that can be its holder's work on it."""
    paused: bool = False
    """Whether its holder has since taken another part, which now gets their marks."""
    marks: Annotated[tuple[MarkId, ...], Meta(max_length=MAX_MARKS)] = ()
    """The marks made for it before it was last put down or paused."""

    @property
    def state(self) -> Literal["free", "taken", "finished"]:
        return "finished" if self.finished else "taken" if self.holder else "free"


Parts = Annotated[tuple[Part, ...], Meta(min_length=2, max_length=MAX_PARTS)]
Claims = Annotated[tuple[Claim, ...], Meta(max_length=MAX_PARTS)]


class Score(Record, frozen=True):
    """What a duet is to paint. It is part of the sheet, so that putting one away can be undone."""

    title: Title
    parts: Parts
    begun_by: Kind = "human"
    key: Annotated[int, Meta(ge=0)] = 0
    """Where its claims are in the painting's ledger."""

    def checked(self, place: str = "") -> "Score":
        """The score with every part's name in its one spelling. Refuses a bad name or guide."""
        # Stored scores may hold two names that have one key but differ as plain letters, and must still open.
        keys = [(name_key(part.name), plain(part.name)) for part in self.parts]
        for i, part in enumerate(self.parts):
            if not (name := part.name).strip() or keys.index(keys[i]) != i:
                raise Refusal(f"{place}parts[{i}].name is {shown(name)}; use words that no other part has.")
            try:
                if part.guide:
                    flatten(part.guide)
            except PathError as error:
                raise Refusal(f"{place}parts[{i}].guide {error}.") from None

        def leaning(i: int, part: Part) -> Part:
            where = f"{place}parts[{i}].leans_on"
            others = (self.index(name, f"{where}[{j}]") for j, name in enumerate(part.leans_on))
            return replace(part, leans_on=tuple(self.parts[k].name for k in dict.fromkeys(others) if k != i))

        return replace(self, parts=tuple(leaning(i, part) for i, part in enumerate(self.parts)))

    def index(self, name: str, place: str = "part") -> int:
        """The index of the part with this name, or this number counting from 1."""
        names, numbers = [part.name for part in self.parts], [str(i + 1) for i in range(len(self.parts))]
        for find, among in product((index_of, loose_index_of), (names, numbers)):
            if (i := find(name, among)) is not None:
                return i
        raise Refusal(f"{place} is {shown(name)}; the parts are {', '.join(map(shown, names))}.")


class Duet(Score, frozen=True, kw_only=True):
    """A score, and who has claimed each of its parts."""

    claims: Claims = ()

    @property
    def finished(self) -> bool:
        return all(claim.finished for claim in self.claims)

    @property
    def only_offered(self) -> bool:
        """Whether an agent began it and nobody has taken a part, so that it is no loss to replace."""
        return self.begun_by == "agent" and all(claim.state == "free" for claim in self.claims)

    def marks(self, i: int, marks: Mapping[str, Mark]) -> list[Mark]:
        """The marks, among those given, that were painted for a part."""
        claim = self.claims[i]
        found = [marks[key] for key in claim.marks if key in marks]
        if claim.state == "taken" and not claim.paused:
            spoken_for = {key for each in self.claims for key in each.marks}
            own = (mark for mark in marks.values() if mark.painter == claim.holder)
            found += [mark for mark in own if mark.number >= claim.since and mark.id not in spoken_for]
        return found

    def waits_for(self, i: int) -> list[int]:
        """The unfinished parts that a part leans on."""
        return [k for k in map(self.index, self.parts[i].leans_on) if not self.claims[k].finished]

    def held_by(self, painter: str) -> list[int]:
        """The parts that a painter holds. The last is the one that they are working on."""
        held = (i for i, claim in enumerate(self.claims) if (claim.state, claim.holder) == ("taken", painter))
        return sorted(held, key=lambda i: (not self.claims[i].paused, self.claims[i].since))
