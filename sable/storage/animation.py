"""A replay as an animated picture."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sable.document.painting import Painting
from sable.document.refusal import Refusal
from sable.imaging import pillow
from sable.media import medium_of
from sable.rendering.drawing import finished
from sable.rendering.replay import after, caption
from sable.session.describing import name_of
from sable.storage import disk

SUFFIXES = ".webp", ".gif", ".png"
_MOST_FRAMES = 150
"""Past this a frame brings several marks. Pillow holds every frame, so this bounds the memory."""
_LAST_FRAME_MS = 2500


def write(
    painting: Painting, output: Path, width_px: int, seconds: float, most_frames: int = _MOST_FRAMES
) -> None:
    if output.suffix.lower() not in SUFFIXES:
        raise Refusal(f"--output is {output}; use a name that ends in {', '.join(SUFFIXES)}.")
    first, *rest = _frames(painting, width_px, min(most_frames, max(1, int(seconds * 25))))
    each_ms = round(1000 * seconds / max(len(rest), 1))
    durations = [each_ms] * len(rest) + [_LAST_FRAME_MS]
    file, image_format = io.BytesIO(), output.suffix[1:]
    first.save(file, image_format, save_all=True, append_images=rest, duration=durations, loop=0, quality=80)
    disk.write_whole(output, [file.getvalue()])


def _frames(painting: Painting, width_px: int, most: int) -> Iterator[Image.Image]:
    marks, bar_px = list(painting.marks.values()), max(18, width_px // 26)
    canvas = medium_of(painting.sheet).canvas(painting.sheet, 1 if width_px <= painting.sheet.size[0] else 2)
    name = partial(name_of, painting, reader="")
    font = ImageFont.load_default(0.55 * bar_px)
    for count in np.linspace(0, len(marks), min(len(marks), most) + 1).round().astype(int).tolist():
        canvas.show(after(painting, count))
        sheet = Image.fromarray(pillow.resized(finished(canvas), width_px))
        frame = Image.new("RGB", (width_px, sheet.height + bar_px), "#2a2824")
        frame.paste(sheet)
        words = caption(marks[count - 1], name) if count else painting.sheet.title
        line = " ".join(f"{count} / {len(marks)}   {words}".splitlines())
        ImageDraw.Draw(frame).text((bar_px / 2, sheet.height + bar_px / 2), line, "#f4f1ea", font, "lm")
        yield frame
