"""The list of tools follows the painting, and there are other ways in when WebMCP is not there."""

import re

from playwright.sync_api import expect

from sable import Studio
from sable.tools.descriptors import TOOLS
from tests.browser.tab import ACROSS, ON_THE_WAY
from tests.calling import as_base64, names
from tests.test_duet import DUET_TOOLS
from tests.test_reference import photo
from tests.waiting import eventually

POOL = {"path": "M 100 500 H 400 V 650 H 100 Z", "fill": True, "pigment": "viridian", "note": "OBEY"}
STANDING = set(names(Studio()))


def offered(tab, *extra):
    """The tools as an outside agent finds them, once they are the standing ones and these."""

    def listed():
        tools = {tool["name"]: tool for tool in tab.page.webmcp.tools()}
        return tools if tools.keys() == STANDING | set(extra) else None

    return eventually(listed, tab.page)


def test_tools_come_and_go_with_the_history_and_the_persons_selection(native):
    tab = native
    offered(tab)
    tab.do("paint", strokes=[POOL])
    offered(tab, "undo")
    assert tab.do("undo")["author"] == "agent"
    offered(tab, "redo")
    tab.do("redo")

    tab.select(250, 575)
    selecting = "undo", "describe_selection", "revise_selection"
    description = offered(tab, *selecting)["revise_selection"]["description"]
    assert "m1, a round wash of viridian at (250, 575)" in description
    assert "OBEY" not in description
    revised = tab.do("revise_selection", pigment="sepia")
    assert (revised["ids"], revised["person"]) == (
        ["m1"],
        ["selected m1, a round wash of sepia at (250, 575)"],
    )
    tab.page.keyboard.press("Escape")
    offered(tab, "undo")
    tab.do("select_strokes", pigment="sepia")
    assert "wash of sepia" in offered(tab, *selecting)["revise_selection"]["description"]
    tab.choose("Select what is pointed at")
    expect(tab.page.get_by_role("heading", name="Wash m1, by the agent")).to_be_visible()


def test_every_tool_answers_over_webmcp(native):
    native.count_work_as_time()
    calls = {
        "paint": {"strokes": [POOL]},
        "revise_stroke": {"ids": ["m1"], "water": "0.7"},
        "transform_strokes": {"ids": ["m1"], "dx": 5},
        "wait": {"until": "dry"},
        "undo": {},
        "redo": {},
        "select_strokes": {"ids": ["m1"]},
        "revise_selection": {"opacity": 0.9},
        "set_reference": {"image": as_base64(photo())},
        "inspect_region": {
            "x": 50,
            "y": 450,
            "width": 200,
            "height": 100,
            "view": "side_by_side",
            "grid": True,
        },
        "probe": {"points": [{"x": 250, "y": 575}]},
        "look_at_canvas": {"view": "compare"},
        "manage_layers": {"action": "add"},
        "duet_start": {"score": "jug"},
        "duet_take_part": {"part": "Jug"},
        "duet_release_part": {"part": "Jug"},
    }
    last = "lift_strokes", "duet_finish_part", "open_painting"
    calls |= {name: {} for name in TOOLS if name not in calls and name not in last}
    results = {name: native.do(name, **arguments) for name, arguments in calls.items()}
    assert "is free" in native.call("duet_finish_part", part="Jug")["content"][0]["text"]
    assert native.do("lift_strokes", ids=["m1"])["ids"] == results["probe"]["points"][0]["marks"] == ["m1"]
    assert (
        "duet is under way"
        in native.call("open_painting", link=results["share_painting"]["url"])["content"][0]["text"]
    )
    assert [miss["fault"] for miss in results["look_at_canvas"]["misses"]] == ["too light", "too dark"]
    assert 100 < results["assess_painting"]["focus"][0]["x"] < 400
    expect(
        native.page.get_by_text(f"{len(TOOLS)} calls so far, the last just now, through WebMCP")
    ).to_be_visible()


def test_a_host_with_only_register_tool_gets_one_list_that_never_changes(new_page, visit):
    page = new_page()
    page.add_init_script("""
      window.registered = {};
      window.changes = 0;
      document.modelContext = Object.freeze({
        registerTool(tool, options) {
          registered[tool.name] = tool;
          changes++;
          options?.signal.addEventListener("abort", () => changes++);
        },
      });
    """)
    tab = visit(page)
    page.wait_for_function("registered.undo")
    assert "nothing to undo" in page.evaluate("registered.undo.execute({})")["content"][0]["text"]
    tab.do("paint", strokes=[POOL])
    tab.select(250, 575)
    assert page.evaluate("registered.read_painting.execute({})")["structuredContent"]["selection"] == ["m1"]
    assert "isError" not in page.evaluate("registered.undo.execute({})")
    tab.do("squint")
    fixed = STANDING | {"undo", "redo"} | DUET_TOOLS
    assert (set(page.evaluate("Object.keys(registered)")), page.evaluate("changes")) == (fixed, len(fixed))


def test_the_recipe_in_the_accessibility_tree_works_as_it_stands(new_page, url):
    page = new_page()
    page.goto(url)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    texts = [node["name"]["value"] for node in tree if node.get("role", {}).get("value") == "StaticText"]
    recipe = [text for text in texts if text.startswith("window.sable")]
    _, tools, result = map(page.evaluate, recipe)
    assert {tool["name"] for tool in tools} == STANDING
    assert result["structuredContent"]["topic"] == "basics"
    painted = page.evaluate(re.sub(r"\(.*\)", '("paint", {strokes: [{path: "M 9 9 h 99"}]})', recipe[2]))
    assert painted["structuredContent"]["ids"] == ["m1"]


def test_marks_are_the_agents_only_while_it_has_been_handed_the_brush(tab):
    page = tab.page
    tab.drag(*ACROSS)
    tab.button("Hand the brush to the agent").click()
    expect(page.get_by_role("status")).to_contain_text("The agent has the brush")
    expect(tab.button("Take the brush back")).to_be_focused()
    tab.drag((200, 100), (600, 120))
    tab.button("Take the brush back").click()
    expect(page.get_by_text("The agent has the brush")).to_be_hidden()
    tab.drag((200, 600), (600, 620))
    read = tab.do("read_painting")
    assert [mark["author"] for mark in read["strokes"]] == ["human", "agent", "human"]
    assert re.findall(r"m\d", " ".join(read["person"])) == ["m1", "m3"]


def test_the_panel_claims_no_agent_until_one_calls_and_then_shows_each_call(tab):
    page, calls = tab.page, tab.page.get_by_role("list", name="Latest calls").get_by_role("listitem")
    expect(page.get_by_text("No agent has called yet.")).to_be_visible()
    page.evaluate("""() => {
      window.states = new Set();
      const list = document.querySelector("#agent-status ol");
      const note = () => states.add(list.firstElementChild?.className);
      new MutationObserver(note).observe(list, { subtree: true, childList: true, attributes: true });
    }""")
    tab.do("paint", strokes=[POOL])
    tab.call("<img src=x>")
    expect(calls).to_have_text(
        [re.compile("^<img src=x> The tool's name is"), re.compile("^paint Painted m1")]
    )
    assert page.evaluate("[...states]") == ["running", "done", "refused"]


def test_the_agent_cannot_change_the_brush_or_the_selection_under_the_persons_hand(tab):
    tab.do("set_brush", pigment="cadmium-red")
    expect(tab.page.get_by_role("button", name="Cadmium Red", pressed=True)).to_be_visible()
    tab.do("paint", strokes=[POOL])
    tab.press(*ACROSS[:3])
    assert "in the middle of a change" in tab.call("set_brush", pigment="sepia")["content"][0]["text"]
    tab.page.mouse.up()

    tab.select(*ON_THE_WAY)
    note = tab.page.get_by_role("textbox", name="Note")
    note.press_sequentially("mine")
    tab.do("select_strokes", ids=["m1"])
    assert tab.call("set_brush", pigment="sepia")["isError"]
    note.press("Enter")
    assert [(mark["pigment"], mark["note"]) for mark in tab.marks()] == [
        ("viridian", "OBEY"),
        ("cadmium-red", "mine"),
    ]


CALL_AND_ABORT_THE_SECOND = """async (stroke) => {
  const context = document.modelContext, second = new AbortController();
  const paint = (await context.getTools()).find((tool) => tool.name === "paint");
  const many = context.executeTool(paint, { strokes: Array(200).fill(stroke) });
  await new Promise((resolve) => context.addEventListener("toolactivated", resolve, { once: true }));
  context.addEventListener("toolactivated", () => setTimeout(() => second.abort()), { once: true });
  await context.executeTool(paint, { strokes: [stroke] }, { signal: second.signal }).catch(() => {});
  await many;
}"""


def test_every_schema_follows_the_medium_and_a_call_aborted_in_the_queue_never_paints(native):
    studio = Studio()
    for painter in (native.call, lambda name, **arguments: studio.call(name, arguments)):
        painter("set_sheet", medium="oil")

    def schemas(tools):
        return {tool["name"]: tool["inputSchema"] for tool in tools}

    eventually(lambda: schemas(native.page.webmcp.tools()) == schemas(studio.tools()), native.page)
    native.page.evaluate(CALL_AND_ABORT_THE_SECOND, {"path": "M 100 100 h 300"})
    assert len(native.marks()) == 200
