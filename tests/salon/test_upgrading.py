"""A database that version 0.2.0 wrote opens whole."""

import json
import sqlite3
from contextlib import closing

from sable import Studio
from tests.salon.world import Painter, World
from tests.test_formats import FORMATS
from tooling.salon import running_salon

_PAINTER_WITH_A_VOWEL_SIGN = "INSERT INTO painters VALUES ('a', 'कोमल', 'कमल', 'b', 'c', 0, 0, NULL, NULL)"


def test_its_canvases_keep_their_marks_histories_and_versions_and_its_painters_their_names(tmp_path):
    known = json.loads((FORMATS / "version-1.salon.json").read_text("utf-8"))
    with closing(sqlite3.connect(file := tmp_path / "salon.sqlite")) as database:
        database.executescript((FORMATS / "version-1.salon.sql").read_text("utf-8"))
        database.execute(_PAINTER_WITH_A_VOWEL_SIGN)
        database.commit()
    for total in (2, 3):  # The second server reads parts of both versions.
        with running_salon("--database", str(file)) as (url, _):
            world, canvas = World([url], (), None, None), known["practice"]
            painter = Painter(world, {"name": "", "key": known["key"], "claim_url": url})
            assert painter.total(known["entry"]) == 2
            link = world.ask("GET", f"/paintings/{known['entry']}/link.txt").raise_for_status().text
            assert len(Studio.from_link(link).session.painting.marks) == 2
            assert painter.total(canvas) == total - 1
            (painter.tool(canvas, "redo") if total == 2 else painter.paint(canvas)).raise_for_status()
            assert painter.total(canvas) == total
            sun = painter.tool(canvas, "manage_versions", action="look", version="Sun").json()
            assert sun["structuredContent"]["total"] == 1
            if total == 2:
                painter.tool(canvas, "set_sheet", title="Later").raise_for_status()
                names = "कोमल", "wren bala", "कमल"
                assert [world.register(name).status_code for name in names] == [409, 409, 201]
