"""A duet: one picture in named parts, which either painter takes up in any order."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from sable.document.mark import Mark
from sable.document.painting import Painting
from sable.document.refusal import Refusal, plain, shown
from sable.document.settings import MAX_MARKS, Author, Brush, MarkId, Name, Record
from sable.document.sheet import Title
from sable.geometry.grammar import PathError
from sable.geometry.path import flatten

MAX_PARTS = 16

_WHO: dict[Author, str] = {"human": "the person", "agent": "the agent"}


class PartBrush(Brush, frozen=True):
    """What the person is handed on taking the part."""

    fill: Annotated[bool, Meta(description="true if they are to draw round a wash.")] = False


class Part(Record, frozen=True):
    name: Name
    brief: Annotated[
        str, Meta(min_length=1, max_length=400, description="What to paint, in a sentence or two.")
    ]
    painter: Annotated[Literal["human", "agent", "either"], Meta(description="Only a suggestion.")] = "either"
    guide: Annotated[
        str, Meta(max_length=2_000, description="SVG path data: a faint outline of roughly where it goes.")
    ] = ""
    leans_on: Annotated[
        tuple[Name, ...],
        Meta(max_length=MAX_PARTS, description="Names of parts that are better painted first."),
    ] = ()
    brush: PartBrush | None = None


class Claim(Record, frozen=True):
    holder: Author | None = None
    finished: bool = False
    since: Annotated[int, Meta(ge=0, le=2**31 - 1)] = 0
    """The number of the first mark that can be its holder's work on it."""
    marks: Annotated[tuple[MarkId, ...], Meta(max_length=MAX_MARKS)] = ()
    """Those made for it before it was last put down."""

    @property
    def state(self) -> Literal["free", "taken", "finished"]:
        return "finished" if self.finished else "taken" if self.holder else "free"


Parts = Annotated[tuple[Part, ...], Meta(min_length=2, max_length=MAX_PARTS)]


class Duet(Record, frozen=True):
    title: Title
    parts: Parts
    claims: Annotated[tuple[Claim, ...], Meta(max_length=MAX_PARTS)] = ()
    """One to each part, once `checked`."""

    def checked(self, place: str = "") -> "Duet":
        """Ready to play, with each part named by others as it names itself."""
        for i, part in enumerate(self.parts):
            if not plain(part.name) or self.index(part.name) != i:
                raise Refusal(
                    f"{place}parts[{i}].name is {shown(part.name)}; use words that no other part has."
                )
            try:
                if part.guide:
                    flatten(part.guide)
            except PathError as error:
                raise Refusal(f"{place}parts[{i}].guide {error}.") from None
        if len(self.claims) not in (0, len(self.parts)):
            raise Refusal(f"{place}claims has {len(self.claims)} items; give one to each part.")

        def leaning(i: int, part: Part) -> Part:
            others = (
                self.index(name, f"{place}parts[{i}].leans_on[{j}]") for j, name in enumerate(part.leans_on)
            )
            return replace(part, leans_on=tuple(self.parts[k].name for k in dict.fromkeys(others) if k != i))

        parts = tuple(leaning(i, part) for i, part in enumerate(self.parts))
        return replace(self, parts=parts, claims=self.claims or (Claim(),) * len(parts))

    def index(self, name: str, place: str = "part") -> int:
        """Of the part with this name, or this number counting from 1."""
        for spellings in ([plain(part.name) for part in self.parts], map(str, range(1, len(self.parts) + 1))):
            for i, spelling in enumerate(spellings):
                if spelling == plain(name):
                    return i
        names = ", ".join(shown(part.name) for part in self.parts)
        raise Refusal(f"{place} is {shown(name)}; the parts are {names}.")

    def marks(self, i: int, painting: Painting) -> list[Mark]:
        """What has been painted for a part and is still on the sheet."""
        claim = self.claims[i]
        found = [painting.marks[key] for key in claim.marks if key in painting.marks]
        if claim.state == "taken":
            spoken_for = {key for each in self.claims for key in each.marks}
            found += [
                mark
                for mark in painting.marks.values()
                if mark.number >= claim.since and mark.author == claim.holder and mark.id not in spoken_for
            ]
        return found

    def waits_for(self, i: int) -> list[int]:
        """The unfinished parts that one leans on."""
        return [k for k in map(self.index, self.parts[i].leans_on) if not self.claims[k].finished]

    def taken(self, i: int, author: Author, next_number: int) -> "Duet":
        """A finished part can be taken up again, by either painter."""
        claim = self.claims[i]
        if claim.state != "taken":
            return self._with(i, Claim(holder=author, since=next_number, marks=claim.marks))
        self._must_hold(i, author, "take another")
        return self

    def put_down(self, i: int, author: Author, painting: Painting, *, finished: bool) -> "Duet":
        """Its marks stay on the sheet, and stay its own."""
        self._must_hold(i, author, "only its holder can put it down")
        marks = tuple(mark.id for mark in self.marks(i, painting))
        return self._with(i, Claim(holder=author if finished else None, finished=finished, marks=marks))

    def _must_hold(self, i: int, author: Author, advice: str) -> None:
        claim, name = self.claims[i], shown(self.parts[i].name)
        if claim.state != "taken":
            raise Refusal(f"The part {name} is {claim.state}, and nobody holds it; take it first.")
        if claim.holder and claim.holder != author:
            raise Refusal(f"The part {name} has already been taken by {_WHO[claim.holder]}; {advice}.")

    def _with(self, i: int, claim: Claim) -> "Duet":
        return replace(self, claims=(*self.claims[:i], claim, *self.claims[i + 1 :]))
