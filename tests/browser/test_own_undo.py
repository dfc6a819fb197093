"""In the page, each painter has their own undo, selection and brush, and a reload forgets none of it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.tab import ACROSS
from tests.test_formats import FORMATS
from tests.waiting import eventually

POOL = {"path": "M 100 500 H 400 V 650 H 100 Z", "fill": True, "pigment": "viridian"}
HIGH = (100, 100), (400, 120)

STORED = """async () => {
  const storage = await import("./storage/database.js");
  const { head } = await storage.readAll(history.state?.sheet ?? "");
  return head && JSON.parse(head);
}"""


def reload(tab, once=lambda head: True):
    eventually(lambda: (head := tab.page.evaluate(STORED)) and once(head), tab.page)
    tab.page.reload()
    tab.page.evaluate("sable.ready")


def pigments(tab):
    return {mark["id"]: mark["pigment"] for mark in tab.marks()}


def test_the_person_undoes_under_the_agents_work_and_is_told_what_stays(tab):
    page = tab.page
    tab.drag(*HIGH)
    tab.drag(*ACROSS)
    tab.do("revise_stroke", ids=["m1"], pigment="sepia")
    page.keyboard.press("Control+z")
    assert pigments(tab) == {"m1": "sepia"}
    assert tab.call("redo")["isError"]
    page.keyboard.press("Control+z")
    expect(page.locator("#notice")).to_contain_text("The agent later changed a stroke")
    reload(tab, lambda head: len(head.get("undone", ())) == 2)
    tab.do("undo")
    for _ in range(2):
        page.keyboard.press("Control+y")
    assert pigments(tab) == {"m1": "ultramarine", "m2": "ultramarine"}


def test_any_step_in_the_log_is_taken_back_by_itself_and_a_double_click_does_not_bring_it_back(tab):
    for _ in range(3):
        tab.do("paint", strokes=[POOL])
    tab.choose("Log")
    tab.button("Undo step 2").dblclick(delay=0)
    tab.button("Redo step 2").wait_for()
    tab.button("Redo step 2").dispatch_event("click", {"detail": 2})
    assert list(pigments(tab)) == ["m1", "m3"]
    tab.button("Redo step 2").click()
    assert list(pigments(tab)) == ["m1", "m2", "m3"]


def test_the_agent_points_without_taking_the_persons_selection(tab):
    tab.do("paint", strokes=[POOL, {"path": "M 100 100 H 400"}])
    tab.select(250, 575)
    tab.do("select_strokes", ids=["m2"])
    expect(tab.page.get_by_role("status")).to_contain_text("The agent is pointing at 1 mark")
    expect(tab.page.locator("#pointed path").first).to_have_attribute("d", re.compile("^M"))
    tab.page.keyboard.press("Delete")
    assert list(pigments(tab)) == ["m2"]


def test_a_reload_keeps_the_hand_the_tool_the_selection_and_the_news(tab):
    page = tab.page
    tab.do("paint", strokes=[POOL])
    tab.drag(*HIGH)
    tab.select(250, 575)
    reload(tab, lambda head: head["workspace"].get("painters"))
    expect(page.get_by_role("heading", name="Wash m1, by the agent")).to_be_visible()
    expect(page.get_by_role("radio", name="Select", exact=True)).to_be_checked()
    assert [clause.split()[0] for clause in tab.do("read_painting")["person"]] == ["painted", "selected"]

    tab.choose("Stroke")
    tab.button("Hand the brush to the agent").click()
    tab.button("Take the brush back").wait_for()
    reload(tab)
    tab.drag(*ACROSS)
    assert [mark["author"] for mark in tab.marks()] == ["agent", "human", "agent"]


def test_after_a_reload_the_agent_is_stopped_from_changing_a_painting_that_it_has_not_seen(tab):
    tab.do("paint", strokes=[POOL])
    reload(tab)
    tab.choose("Examples")
    tab.choose("Last Boat Home")
    expect(tab.page).to_have_title(re.compile("Last Boat Home"))
    reload(tab)
    assert "opened another painting" in tab.call("lift_strokes", ids=["m1"])["content"][0]["text"]
    assert tab.marks(ids=["m1"])


def test_a_duets_end_is_undone_a_double_click_takes_a_part_and_its_link_credits_no_stranger(tab, visit):
    page = tab.page
    tab.choose("Duet")
    tab.choose("Begin Blossom and a bird")
    assert tab.call("duet_start", score="lake")["isError"]
    tab.button("Take Branch").click()
    tab.choose("Duet")
    tab.button("Release Branch").dispatch_event("click", {"detail": 2})
    tab.drag(*ACROSS)
    tab.choose("Finish Branch")
    tab.choose("End the duet")
    tab.button("Undo your step: end the duet").click()
    expect(page.get_by_text("Finished by you · 1 mark")).to_be_visible()

    stranger = visit()
    stranger.page.goto(tab.do("share_painting")["url"])
    stranger.choose("Duet")
    expect(stranger.page.get_by_text("Finished by an earlier painter · 1 mark")).to_be_visible()


def test_a_sheet_and_a_gallery_that_version_1_stored_open_and_go_on(tab):
    parts = json.loads((FORMATS / "version-1-tree.autosave.json").read_text("utf-8"))
    entries = [[["old", name], text] for name, text in parts.items()]
    entries += [[["gallery", path.name], path.read_text("utf-8")] for path in FORMATS.glob("*.gallery/*")]
    tab.page.evaluate(
        """async (entries) => {
          await (await import("./storage/database.js")).writeAll(entries);
          history.replaceState({ sheet: "old" }, "");
        }""",
        entries,
    )
    reload(tab)
    assert tab.do("manage_versions", action="look", version="Square")["total"] == 7
    tab.page.keyboard.press("Control+z")
    tab.do("redo")
    left = pigments(tab)
    reload(tab, lambda head: head.get("version") == 2 and len(head["undone"]) == 1)
    assert (pigments(tab), len(left), tab.marks()[0]["opacity"]) == (left, 7, 0.8)
    assert [part["state"] for part in tab.do("duet_status")["duet"]["parts"]][:2] == ["finished", "taken"]
    tab.from_menu("Gallery")
    tab.page.get_by_role("button", name=re.compile("^Open Version 1")).click()
    expect(tab.page).to_have_title(re.compile("^Version 1"))
