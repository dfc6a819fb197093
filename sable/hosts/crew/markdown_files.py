"""Read and check the crew's Markdown files: the plan and the critiques."""

import re
from pathlib import Path

from sable.document.refusal import Refusal, shown
from sable.document.sheet import Sheet
from sable.media import medium_of
from sable.storage import disk

PLAN = "plan.md"

_LEAST_THUMBNAILS = 2
_NUMBER = r"\s*(?:[xy]\s*=?\s*)?(-?\d+(?:\.\d+)?)\s*"
_FAULT = re.compile(rf"(?i)(major|minor):? *(?:at *)?\({_NUMBER},{_NUMBER}\)\W*\w")


def text_of(folder: Path, name: str) -> str:
    """A file's text, without emphasis and without its comments, which are the kit's prompts."""
    try:
        text = (folder / name).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise Refusal(f"{name} is missing; write it first.") from None
    except UnicodeError:
        raise Refusal(f"{name} is not UTF-8 text.") from None
    if not (text := re.sub(r"(?s)<!--.*?-->|\*\*|`", "", text).strip()):
        raise Refusal(f"{name} is empty; write it first.")
    return text


def section(text: str, heading: str, name: str) -> str:
    found = re.search(rf"(?ims)^(?:##?|(###)) *{heading}:? *$(.*?)(?=^(?(1)###?|##?) |\Z)", text)
    if not (found and found[2].strip()):
        raise Refusal(f'{name} has nothing under a heading "## {heading}"; write that part.')
    return found[2].strip()


def _items(text: str) -> list[str]:
    return re.findall(r"(?m)^(?:[-*+]|\d+\.) +(.+)", text)


def budgets(folder: Path, sheet: Sheet) -> list[int]:
    """Check that the plan is complete, and give each stage's budget of strokes."""
    text = text_of(folder, PLAN)
    section(text, "Concept", PLAN)
    thumbnails = set(re.findall(r"thumbnails/[\w-]+\.sable", section(text, "Value thumbnails", PLAN)))
    if len(thumbnails) < _LEAST_THUMBNAILS:
        raise Refusal(
            f"{PLAN} names {len(thumbnails)} of thumbnails/NAME.sable; paint and compare at least two."
        )
    for name in sorted(thumbnails):
        if not ((folder / name).exists() and disk.load(folder / name).painting.marks):
            raise Refusal(f"{name}, which {PLAN} names, is missing or blank; paint it.")
    if not (palette := _items(section(text, "Palette", PLAN))):
        raise Refusal(
            f'{PLAN} lists no tubes under Palette; give each a line, such as "- ultramarine: shadows".'
        )
    for line in palette:
        medium_of(sheet).pigment(re.split(r":| [-–—(]", line)[0].strip(), f"A tube in {PLAN}")
    rows = re.findall(r"(?m)^\| *(\d{1,9}) *\|.*\| *(\d[\d,]{0,11}) *\| *$", section(text, "Stages", PLAN))
    if not rows or [int(number) for number, _ in rows] != list(range(1, len(rows) + 1)):
        raise Refusal(
            f'{PLAN} needs a row for each stage, counting from 1, such as "| 1 | Big washes | 12 |".'
        )
    return [int(budget.replace(",", "")) for _, budget in rows]


def passes(folder: Path, name: str, sheet: Sheet) -> bool:
    """Check that a critique is complete, and say whether its verdict is PASS."""
    text, (width, height), major = text_of(folder, name), sheet.size, False
    for line in _items(section(text, "Faults", name)):
        if line.strip(" .").lower() == "none":
            continue
        if not (fault := _FAULT.match(line)):
            raise Refusal(
                f'{name} has the fault {shown(line)}; write each like "- major (420, 310): what and why".'
            )
        if not (0 <= float(fault[2]) <= width and 0 <= float(fault[3]) <= height):
            raise Refusal(
                f"{name} has a fault at ({fault[2]}, {fault[3]}); the sheet ends at ({width}, {height})."
            )
        major |= fault[1].lower() == "major"
    verdicts = re.findall(r"(?im)^(?:#+ *)?verdict:?\s*(pass|fix)\b", text)
    if len(verdicts) != 1:
        raise Refusal(f'{name} needs one last line, "Verdict: PASS" or "Verdict: FIX".')
    if (passed := verdicts[0].lower() == "pass") == major:
        raise Refusal(
            f"{name} says {verdicts[0]} with {'a' if major else 'no'} major fault; FIX goes with those, and "
            "only those."
        )
    return bool(passed)
