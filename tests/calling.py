"""Calling a tool, and taking the part of its result that a test is about."""

import base64
import io

from PIL import Image


def names(studio):
    return [tool["name"] for tool in studio.tools()]


def data(studio, name, /, **arguments):
    result = studio.call(name, arguments)
    assert not result.get("isError"), result
    return result["structuredContent"]


def text(studio, name, /, **arguments):
    return studio.call(name, arguments)["content"][0]["text"]


def picture(result):
    _, image = result["content"]
    return Image.open(io.BytesIO(base64.b64decode(image["data"])))


def seen(studio, name="look_at_canvas", /, **arguments):
    """The sharp picture, at a pixel to the unit if it is of the whole sheet."""
    return picture(studio.call(name, arguments | {"detail": "high"})).convert("RGB")


def as_base64(image, image_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return base64.b64encode(file.getvalue()).decode()
