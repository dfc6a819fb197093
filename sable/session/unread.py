"""What the person has done that the agent has not yet been told."""

from dataclasses import dataclass, field
from typing import Literal

from sable.session.history import History, Step

Verb = Literal["did", "undid", "redid"]
Deed = tuple[Verb, Step] | str
"""What was done with a step, or a move in a duet in words."""


@dataclass
class UnreadEvents:
    deeds: list[Deed] = field(default_factory=list)
    table: set[str] = field(default_factory=set)
    """The fields of the table that they changed."""
    opened: bool = False
    """Whether they put this painting on the easel in place of one that the agent knew."""
    overruled: bool = False
    """Whether they selected something else after the agent had made a selection."""
    listening: bool = False
    """Whether an agent has called at all."""

    @classmethod
    def of(cls, history: History) -> "UnreadEvents":
        """A file does not record who has looked at it, so: the person's steps since the agent's last."""
        steps: list[Deed] = []
        at = history.at
        while at is not None and (step := history.steps[at]).author == "human":
            steps.append(("did", step))
            at = step.parent
        return cls(steps[::-1])
