"""window.sable answers as Python does, whatever it is given and whenever it is called."""

import base64

import numpy as np

from sable import Studio
from tests.browser.tab import decoded

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo", "note": "é 🖌"}

NOT_JSON = {
    "{ strokes: [{ path: 'M 1 1', water: NaN }] }": "strokes[0].water is NaN",
    "{ strokes: [{ path: 'M 1 1', width: -Infinity }] }": "strokes[0].width is -Infinity",
    "{ strokes: [{ path: 'M 1 1', pigment: undefined }] }": "strokes[0].pigment is undefined",
    "{ strokes: [, { path: 'M 1 1' }] }": "strokes[0] is undefined",
    "{ strokes: [{ path: 'M 1 1', seed: 1n }] }": "strokes[0].seed is a bigint",
    "{ strokes: new Set() }": "strokes is of type Set",
    "() => {}": "The input is a function",
    "((loop) => (loop.strokes = [loop], loop))({})": "strokes[0] is a circular reference",
    "JSON.parse('['.repeat(500) + ']'.repeat(500))": "is nested over 64 deep",
}


def without_picture(result):
    return result | {"content": [part | {"data": None} for part in result["content"]]}


def test_overlapping_calls_made_before_the_engine_is_ready_get_pythons_answers_in_order(new_page, url):
    calls = [
        ("set_sheet", {"held": True}),
        ("paint", {"strokes": [STROKE] * 20}),
        ("paint", {"strokes": [STROKE | {"water": 70}]}),
        ("no_such_tool", {}),
        ("revise_stroke", {"ids": ["m20"], "pigment": "sepia"}),
        ("paint", [1]),
        ("undo", {}),
        ("wait", {"seconds": 5}),
        ("paint", {"strokes": [STROKE | {"softness": 30}], "preview": True}),
        ("list_palette", {"mood": "dusk"}),
        ("list_palette", {"target": "#7a3b69"}),
        ("how_to_paint", {"topic": "sky"}),
        ("look_at_canvas", {"view": "mirror"}),
    ]
    page = new_page()
    page.goto(url)
    tools, results, order = page.evaluate(
        """async (calls) => {
          const order = [], tools = sable.tools();
          const results = calls.map((call, i) => sable.call(...call).finally(() => order.push(i)));
          return [await tools, await Promise.all(results), order];
        }""",
        [list(call) for call in calls],
    )
    studio = Studio()
    expected = [studio.call(*call) for call in calls]
    assert tools == Studio().tools()
    assert order == list(range(len(calls)))
    # The first reply gives the sheet's clock, which ran in the page until it was held.
    assert list(map(without_picture, results[1:])) == list(map(without_picture, expected[1:]))

    image, pillows = results[-1]["content"][1], decoded(expected[-1]["content"][1]["data"]).convert("L")
    assert (image["mimeType"], decoded(image["data"]).format) == ("image/webp", "WEBP")
    assert len(base64.b64decode(image["data"])) <= 9_000
    ours = np.asarray(decoded(image["data"]).convert("L").resize(pillows.size), float)
    assert np.corrcoef(ours.ravel(), np.ravel(pillows))[0, 1] > 0.98


def test_bad_input_and_unexpected_faults_are_results_and_the_studio_carries_on(tab):
    for source, expected in NOT_JSON.items():
        result = tab.page.evaluate(f"sable.call('paint', {source})")
        assert result["isError"]
        assert expected in result["content"][0]["text"]
    assert tab.marks() == []

    [worker] = tab.page.workers
    worker.evaluate("""() => {
      const real = OffscreenCanvas.prototype.convertToBlob;
      OffscreenCanvas.prototype.convertToBlob = () => {
        // From the next call on, it is a browser that cannot write WebP.
        OffscreenCanvas.prototype.convertToBlob = function (options) {
          return real.call(this, options.type === "image/webp" ? {} : options);
        };
        throw new Error("out of ink");
      };
    }""")
    result = tab.call("look_at_canvas")
    assert result["isError"]
    assert "out of ink" in result["content"][0]["text"]
    image = tab.call("paint", strokes=[STROKE])["content"][1]
    assert (image["mimeType"], decoded(image["data"]).format) == ("image/jpeg", "JPEG")


def test_a_tool_that_webmcp_refuses_does_not_stop_the_others(new_page, visit):
    page = new_page()
    page.add_init_script("""
      window.registered = [];
      document.modelContext = Object.freeze({
        registerTool({ name }) {
          if (name === "paint") throw new Error("taken");
          return name === "wait" ? Promise.reject(new Error("taken")) : void registered.push(name);
        },
      });
    """)
    tab = visit(page)
    assert tab.do("paint", strokes=[STROKE])["ids"] == ["m1"]
    assert page.evaluate("registered")[:3] == ["look_at_canvas", "how_to_paint", "read_painting"]
    assert "set_brush" in page.evaluate("registered")
