"""The strips round the sheet: wetness, ways of looking, who has the brush, and banners."""

import math
from typing import Any

from sable.commands.command import counted
from sable.document.names import isolated
from sable.document.painter import PERSON
from sable.media.wetness import wet_marks
from sable.ui.actions import Do, HandOver, Select
from sable.ui.editor import BRUSH, OPTIONS, Editor
from sable.ui.panels.controls import Control, button, change, option_controls


def top(editor: Editor) -> dict[str, Any]:
    wet, sheet = wet_marks(editor.session.painting), editor.session.sheet
    wet_layers = {mark.layer for mark in wet}
    names = ", ".join(isolated(layer.name) for layer in sheet.layers if layer.id in wet_layers)
    left_s = math.ceil(max((each.dry_in_s for each in wet.values()), default=0))
    time_left = "held" if sheet.held else f"{left_s} s" if left_s <= 120 else f"{math.ceil(left_s / 60)} min"
    dry = change("Dry now", "wait", {"until": "dry"}, enabled=bool(wet), key="D")
    wetness = {"label": f"Wet: {names}" if wet else "Dry", "timeLeft": time_left if wet else "", "dry": dry}
    return {"title": sheet.title, "unsaved": editor.unsaved, "wet": wetness}


def dock(editor: Editor) -> dict[str, Any]:
    keys, form = {"squint": "Q", "values": "G", "mirror": "M"}, option_controls(editor)
    ways = [form.toggle_button(name.capitalize(), name, key=key) for name, key in keys.items()]
    replay = button("Replay", Do("play_replay"), enabled=bool(editor.session.painting.marks), key="R")
    return {"buttons": [*ways, replay | {"hint": "Watch it being painted, mark by mark"}]}


def hand(editor: Editor) -> list[Control]:
    hint = "For an agent that can only use the mouse: what the pointer paints is then recorded as its work"
    hand_over = button("Hand the brush to the agent", HandOver("agent"), hint=hint)
    return [hand_over] if editor.hand == PERSON.id else []


def banner(heading: str, *buttons: Control, text: str = "", loud: bool = False) -> dict[str, Any]:
    return {"heading": heading, "text": text, "buttons": buttons, "loud": loud}


def banners(editor: Editor) -> list[dict[str, Any]]:
    """The banners over the sheet, for what the person must not miss."""
    found, brush = [], editor.brush
    if editor.hand != PERSON.id:
        back = button("Take the brush back", HandOver("human"))
        text = "Whatever the pointer does is recorded as its work."
        found.append(banner("The agent has the brush.", back, text=text, loud=True))
    if (field := editor.options.picking) != "nothing":
        stop = change("Cancel", OPTIONS, {"picking": "nothing"})
        found.append(banner(f"Click the mark to paint {field}.", stop, loud=True))
    if editor.paints and (why := editor.session.sheet.hides(brush)):
        found.append(banner(f"Your next mark will not show, because {why}.", loud=True))
    if editor.paints and (limits := [field for field in ("within", "around") if getattr(brush, field)]):
        stop = change("Stop", BRUSH, dict.fromkeys(limits, ()))
        found.append(banner(f"Painting only {' and '.join(limits)} what is outlined.", stop))
    for painter, marks in editor.pointed.items() if editor.hand == PERSON.id else ():
        who = editor.name_of(painter)
        take = button("Select", Select("pointed"), name="Select what is pointed at", tool="select")
        heading = f"{who[0].upper()}{who[1:]} is pointing at {counted(len(marks))}."
        found.append(banner(heading, take, button("Hide", Select("hide_pointed"))))
    return found
