"""A person at the page, without the page: it sends what the page would send, by way of JSON."""

import json
import operator
from functools import reduce

import msgspec

from sable.commands import COMMANDS
from sable.document.parsing import read
from sable.session.session import Session
from sable.storage import files
from sable.ui.actions import Action

ACTIONS = reduce(operator.or_, Action.__subclasses__())
BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True}
BAR = {"path": "M 200 350 H 800", "layer": "Detail"}


def flattened(controls):
    for control in controls:
        yield control
        yield from flattened(control.get("controls", ()))


class Person:
    def __init__(self, ui):
        self.ui, self.editor = ui, ui.editor

    @property
    def session(self):
        return self.editor.session

    @property
    def marks(self):
        return list(self.session.painting.marks.values())

    @property
    def selected(self):
        return [mark.id for mark in self.editor.selected]

    def do(self, action, **given):
        return self.ui.do(msgspec.json.decode(json.dumps(given | {"action": action}), type=ACTIONS))

    def open(self, discard, text=None):
        return self.editor.put_up(files.from_text(text) if text else Session(), discard)

    def agent(self, command, **arguments):
        self.session.do(read(arguments, COMMANDS[command]), "agent")

    def view(self):
        return json.loads(json.dumps(self.ui.view()))

    def controls(self):
        view = self.view()
        lists = view["paint"]["controls"], view["sheet"], view["duet"]["controls"], view["dock"]["buttons"]
        return list(
            flattened([view["bar"]["wet"]["dry"], *(each for controls in lists for each in controls)])
        )

    def control(self, label):
        return next(
            each
            for each in self.controls()
            if label == each.get("name", each["label"]) and each.keys() & {"given", "request"}
        )

    def press(self, label):
        self.use(self.control(label))

    def set(self, label, value, done=True):
        self.use(self.control(label), value, done)

    def use(self, control, value=None, done=True):
        if control["kind"] == "button":
            return self.do(**control["request"])
        value = control["values"][value] if "values" in control else value
        arguments = control["given"] | {control["field"]: value}
        return self.do("change", command=control["command"], arguments=arguments, done=done)

    def stroke(self, *points, done=True, pointer="mouse"):
        self.do("touch", pointer=pointer, pixel=1)
        self.do(
            "draw",
            samples=[(*point, 0.5, 0)[:4] if len(point) == 2 else point for point in points],
            done=done,
        )

    def drag(self, start, end, handle="", add=False, done=True):
        self.do("press", drags=True, x=start[0], y=start[1], pixel=1, handle=handle, add=add)
        self.do("drag", x=end[0], y=end[1], done=done)

    def click(self, x, y, add=False):
        self.do("press", x=x, y=y, pixel=1, add=add)

    def pixels(self):
        canvas = self.ui.shown()[0]
        while canvas.work():
            pass
        return canvas.pixels(canvas.window)
