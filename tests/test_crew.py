"""The crew's kit, and what its log and its check let through."""

import json

import pytest
from typer.testing import CliRunner

from sable.api.file_studio import FileStudio
from sable.hosts.cli.commands import app
from tests.measuring import line, painted

PLAN = """# Plan
## Concept
A jug in a window.
## Value thumbnails
`thumbnails/a.sable` reads better than thumbnails/b.sable.
## Palette
- **French Ultramarine**: shadows
- burnt-sienna - the jug
## Stages
| Stage | Work | Strokes |
|---|---|---|
| 1 | Washes | 3 |
| 2 | Darks | 2 |
"""
SEEN = "## Seen\nA blue line.\n"
PASS = "## Faults\n- Minor (10, 20): thin.\n\n**Verdict: PASS**\n"
FIX = "## Faults\n- major (x=10, y=20) - lost.\n\nVerdict: fix\n"


class Crew:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *words):
        """Whether it succeeded, and what it said."""
        result = CliRunner().invoke(app, ["crew", *map(str, words)])
        return result.exit_code == 0, result.output or str(result.exception)

    def log(self, deed, turn, name, text):
        (self.folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
        return self.run("log", deed, turn, "--dir", self.folder)

    def paint(self, count=1):
        FileStudio(self.folder / "painting.sable").call(
            "paint", {"strokes": [line("M 9 9 h 90")] * count, "picture": False}
        )

    def stage(self, turn, count=1):
        assert self.log("briefed", turn, f"briefs/{turn}.md", "A wash.")[0]
        self.paint(count)
        return self.log("painted", turn, f"reports/{turn}.md", "I laid it.")

    def review(self, turn, rest=PASS):
        assert self.log("looked", turn, f"critiques/{turn}.md", SEEN)[0]
        return self.log("reviewed", turn, f"critiques/{turn}.md", SEEN + rest)

    def check(self):
        return self.run("check", self.folder)


@pytest.fixture
def crew(tmp_path):
    crew = Crew(tmp_path / "crew")
    assert crew.run("init", crew.folder)[0]
    assert "nothing under" in crew.run("log", "planned", "--dir", crew.folder)[1]
    for name in "ab":
        painted(line("M 9 9 h 90")).save(crew.folder / "thumbnails" / f"{name}.sable")
    assert crew.log("planned", "", "plan.md", PLAN)[0]
    return crew


def test_the_kit_has_the_roles_and_a_server_and_overwrites_nothing(crew):
    assert (
        json.loads((crew.folder / ".mcp.json").read_text())["mcpServers"]["sable"]["args"][-1]
        == "painting.sable"
    )
    assert "mcp__sable__paint" not in (crew.folder / ".claude/agents/eye.md").read_text()
    for name in ("AGENTS.md", "roles/hand.md", "roles/eye.md"):
        assert "poll" in (crew.folder / name).read_text()
    assert not crew.run("init", crew.folder)[0]


def test_a_painting_is_finished_only_by_a_final_review_of_it_as_it_is(crew):
    for turn, rest in (("1", FIX), ("1-2", PASS), ("2", PASS)):
        assert crew.stage(turn)[0]
        assert crew.review(turn, rest)[0]
        assert not crew.check()[0]
    assert "Next: the Director chooses" in crew.check()[1]
    assert crew.review("final")[0]
    assert crew.check()[0]
    crew.paint()
    finished, words = crew.check()
    assert (finished, "briefs/2-2.md" in words) == (False, True)
    assert all(done for done, _ in (crew.stage("2-2", 0), crew.review("2-2"), crew.review("final-2")))
    assert crew.check()[0]
    (crew.folder / "critiques/1.md").write_text(SEEN + PASS)
    assert "has changed" in crew.check()[1]


def test_the_final_review_is_undone_by_a_hidden_layer_or_a_new_stage(crew):
    assert all(crew.stage(turn)[0] and crew.review(turn)[0] for turn in "12")
    assert crew.review("final")[0]
    studio = FileStudio(crew.folder / "painting.sable")
    studio.call("manage_layers", {"action": "change", "layer": "mid", "opacity": 0.3})
    assert not crew.check()[0]
    studio.call("undo", {})
    assert crew.check()[0]
    assert "briefs/3.md" in crew.log("planned", "", "plan.md", PLAN + "| 3 | Lights | 2 |\n")[1]
    assert not crew.check()[0]


def test_the_eye_is_handed_the_report_only_after_it_has_said_what_it_sees(crew):
    crew.stage("1")
    assert "not the time" in crew.log("reviewed", "1", "critiques/1.md", SEEN + PASS)[1]
    assert "I laid it." in crew.log("looked", "1", "critiques/1.md", SEEN)[1]
    assert "has changed" in crew.log("reviewed", "1", "critiques/1.md", "## Seen\nA wash.\n" + PASS)[1]


def test_a_stage_keeps_to_its_budget_and_a_fix_cannot_be_skipped(crew):
    assert "4 strokes, and a budget of 3" in crew.stage("1", 4)[1]
    assert crew.log("planned", "", "plan.md", PLAN.replace("| 3 |", "| 5 |"))[0]
    assert crew.log("painted", "1", "reports/1.md", "Done.")[0]
    crew.review("1", FIX)
    assert "briefs/1-2.md (1 strokes left)" in crew.log("briefed", "2", "briefs/2.md", "On.")[1]


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("## Faults\n- major: too pale\nVerdict: FIX", "write each like"),
        (FIX.replace("y=20", "y=900"), "the sheet ends at (1000, 700)"),
        (FIX.replace("fix", "PASS"), "with a major fault"),
        ("## Faults\n- none\n", "Verdict: PASS"),
    ],
)
def test_a_critique_needs_places_severities_and_a_verdict_that_follows_from_them(crew, rest, words):
    crew.stage("1")
    assert words in crew.review("1", rest)[1]


def test_a_plan_that_loses_a_stage_and_a_damaged_log_are_refused(crew):
    assert all(crew.stage(turn)[0] and crew.review(turn, rest)[0] for turn, rest in (("1", PASS), ("2", FIX)))
    assert "has lost stage 2" in crew.log("planned", "", "plan.md", PLAN.replace("| 2 | Darks | 2 |", ""))[1]
    plan, rest = (log := crew.folder / "log.jsonl").read_bytes().split(b"\n", 1)
    for damaged in (rest, plan.replace(b'"turn":"', b'"turn":"\xff')):
        log.write_bytes(damaged)
        assert "log.jsonl is damaged" in crew.check()[1]
