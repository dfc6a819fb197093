"""A photo to paint from."""

import base64
import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms

from sable import Studio
from sable.session.pictures import MAX_REFERENCE_BYTES
from tests.calling import as_base64, data, seen, text
from tests.measuring import disc, painted, rect, wash


def photo(size=(500, 350)):
    """White, with a dark block in its top left quarter."""
    image = Image.new("RGB", size, "white")
    image.paste((30, 30, 60), (size[0] // 10, size[1] // 10, size[0] * 2 // 5, size[1] * 2 // 5))
    return image


def from_a_phone():
    """Stored on its side, with where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "at home"
    return as_base64(photo((4000, 2800)).rotate(90, expand=True), "JPEG", exif=exif)


def dark_box(image):
    return (image.convert("L").point(lambda level: level < 128)).getbbox()


def test_a_phone_photo_stands_upright_loses_its_metadata_and_leaves_the_painting_alone(tmp_path):
    studio = Studio()
    assert data(studio, "set_reference", image=from_a_phone())["reference"]["box"] == [0, 0, 1000, 700]
    studio.save(tmp_path / "p.sable")
    studio = Studio.open(tmp_path / "p.sable")
    assert dark_box(seen(studio, view="reference")) == pytest.approx((100, 70, 400, 280), abs=2)
    assert b"at home" not in studio.session.workspace.reference.file
    assert (studio.session.painting, studio.session.history.steps) == (Studio().session.painting, [])
    assert np.array_equal(studio.pixels(), Studio().pixels())


def test_any_usual_way_of_sending_a_picture_gives_the_same_one():
    plain, grey = as_base64(photo()), np.array(photo().convert("L"))
    see_through = Image.fromarray(np.dstack([np.zeros_like(grey), 255 - grey]))
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for image in (
        f" DATA:image/png;base64,{plain}\n",
        base64.encodebytes(base64.b64decode(plain)).decode(),
        plain.replace("+", "-").replace("/", "_").rstrip("="),
        as_base64(see_through),
        as_base64(Image.fromarray(grey.astype(np.uint16) * 257)),
        as_base64(photo(), "JPEG", icc_profile=profile),
        as_base64(photo().convert("CMYK"), "JPEG"),
        *(as_base64(photo(), name) for name in ("WEBP", "GIF", "BMP", "AVIF")),
    ):
        data(studio := Studio(), "set_reference", image=image)
        assert dark_box(seen(studio, view="reference")) == pytest.approx((100, 70, 400, 280), abs=2)


def test_the_comparison_says_where_the_painting_is_too_light_and_too_dark():
    studio = painted(wash(disc(750, 500, 90), "sepia", 0.3, 0.9))
    data(studio, "set_reference", image=as_base64(photo()))
    found = data(studio, "look_at_canvas", view="compare")
    light, dark = found["misses"]
    assert (light["fault"], dark["fault"]) == ("too light", "too dark")
    assert light["box"] + dark["box"] == pytest.approx([100, 70, 400, 280, 660, 410, 840, 590], abs=22)
    assert (light["painted"], light["wanted"]) == pytest.approx((96, 13), abs=2)
    assert data(studio, "probe", points=[[250, 170]])["points"][0]["reference"]["lightness"] == pytest.approx(
        13, abs=1
    )

    studio.call(
        "revise_stroke", {"ids": "m1", "path": rect(100, 70, 300, 210), "opacity": 1, "pigment": "indigo"}
    )
    better = data(studio, "look_at_canvas", view="compare")
    assert found["matched"] < 0.05 < 0.9 < better["matched"]
    both = seen(studio, view="side_by_side")
    left, right = both.crop((0, 0, 695, both.height)), both.crop((705, 0, both.width, both.height))
    assert dark_box(left) == pytest.approx(dark_box(right), abs=6)


def test_a_watercolour_in_a_lighter_key_matches_its_photo_but_one_wrong_value_does_not():
    loads = 0.1, 0.2, 0.35, 0.5, 0.65
    studio = painted(
        *(wash(rect(200 * i, -9, 200, 720), "lamp-black", 0.3, x, wait=999) for i, x in enumerate(loads))
    )
    darker = Image.fromarray((255 * (studio.pixels() / 255) ** 1.7).astype("uint8"))
    data(studio, "set_reference", image=as_base64(darker))
    assert "lighter key" in text(studio, "look_at_canvas", view="compare")
    assert data(studio, "look_at_canvas", view="compare")["matched"] > 0.95
    data(studio, "revise_stroke", ids=["m4"], opacity=0.1)
    miss = data(studio, "look_at_canvas", view="compare")["misses"][0]
    assert (miss["fault"], miss["box"][::2]) == ("too light", pytest.approx([600, 800], abs=25))


def test_a_crop_fills_the_sheet_and_can_be_taken_back():
    studio = Studio()
    assert "portrait sheet" in text(studio, "set_reference", image=as_base64(photo((350, 500))))
    whole = dark_box(seen(studio, view="reference"))
    left, top, right, bottom = whole
    box = data(studio, "set_reference", crop=[left, top, right - left, bottom - top])["reference"]["box"]
    assert dark_box(seen(studio, view="reference")) == pytest.approx(box, abs=8)
    data(studio, "set_reference", crop=[-9000, -9000, 19000, 19000])
    assert dark_box(seen(studio, view="reference")) == whole
    assert "take in more of the reference" in text(studio, "set_reference", crop=[0, 0, 50, 50])
    assert data(studio, "inspect_region", x=0, y=0, width=50, height=50, view="compare")["misses"] == []
    data(studio, "set_reference", remove=True)
    assert "no reference" in text(studio, "look_at_canvas", view="reference")


def test_a_cut_or_huge_picture_is_refused_and_the_old_reference_stays():
    studio, huge = Studio(), io.BytesIO()
    data(studio, "set_reference", image=as_base64(photo()))
    kept = studio.session.workspace
    Image.new("1", (12_000, 12_000)).save(huge, "PNG")
    for image, cause in [
        (from_a_phone()[:20_000], "not a picture that can be read"),
        (base64.b64encode(huge.getvalue()).decode(), "too many pixels"),
        ("A" * (MAX_REFERENCE_BYTES * 4 // 3 + 8), "use at most 30,000,000"),
    ]:
        assert cause in text(studio, "set_reference", image=image)
    assert studio.session.workspace is kept
