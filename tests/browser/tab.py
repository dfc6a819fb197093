"""One open studio, driven as a person and an agent would drive it."""

import base64
import io

import numpy as np
from PIL import Image

ACROSS = [(200, 350), (400, 300), (600, 400), (800, 350)]
ON_THE_WAY = 400, 300


def decoded(data):
    return Image.open(io.BytesIO(base64.b64decode(data)))


class Tab:
    """Places are in sheet units. With `native`, the agent calls from outside the page, over WebMCP."""

    def __init__(self, page, native=False):
        self.page, self.native = page, native

    def call(self, name, /, **arguments):
        if self.native:
            return self.page.webmcp.call_tool(name, input=arguments)
        return self.page.evaluate("([name, input]) => sable.call(name, input)", [name, arguments])

    def do(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert not result.get("isError"), result
        return result["structuredContent"]

    def stop_clock(self):
        """Stop the page's timers and animation frames, which then move only with `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def count_work_as_time(self):
        """Move the worker's clock only by 1 ms at each reading, which makes it alike on every machine."""
        self.page.workers[0].evaluate("() => { let now = performance.now(); performance.now = () => ++now }")

    def marks(self, **filters):
        return self.do("read_painting", limit=500, **filters)["strokes"]

    def pixels(self):
        """The canvas at this moment, as height x width x 3."""
        url = self.page.evaluate("document.getElementById('sheet').toDataURL()")
        return np.asarray(decoded(url.partition(",")[2]).convert("RGB"))

    def finished_pixels(self):
        self.do("look_at_canvas")
        return self.pixels()

    def wait_for_paint(self, x, y, there=True):
        """Wait until the canvas itself, not the trail over it, is coloured (or bare) at a place."""
        self.page.wait_for_function(
            """([x, y, there]) => {
              const sheet = document.getElementById("sheet"), scale = sheet.width / 1000;
              const [red, , , alpha] = sheet.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data;
              return alpha > 0 && red < 200 === there;
            }""",
            arg=[x, y, there],
        )

    def screenshot(self):
        """The paper as the person sees it, with all that lies over the canvas, at a pixel to the unit."""
        image = Image.open(io.BytesIO(self.page.locator("#frame").screenshot())).convert("RGB")
        return np.asarray(image.resize((1000, round(1000 * image.height / image.width))), int)

    def on_screen(self, x, y):
        box = self.page.locator("#sheet").bounding_box()
        return box["x"] + x * box["width"] / 1000, box["y"] + y * box["width"] / 1000

    def press(self, first, *rest):
        self.page.mouse.move(*self.on_screen(*first))
        self.page.mouse.down()
        self.move(*rest)

    def move(self, *places):
        for place in places:
            self.page.mouse.move(*self.on_screen(*place), steps=5)

    def drag(self, *places):
        self.press(*places)
        self.page.mouse.up()

    def choose(self, name):
        """A tool, a tab, a chip or a pan."""
        self.page.get_by_role("radio", name=name, exact=True).or_(self.button(name)).click()

    def from_menu(self, name):
        self.button("Menu").click()
        self.page.locator("#menu").get_by_role("button", name=name, exact=True).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def select(self, x, y):
        self.choose("Select")
        self.drag((x, y))

    def save(self, button, folder):
        with self.page.expect_download() as download:
            (self.from_menu if button in ("Save", "Save PNG") else self.choose)(button)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path
