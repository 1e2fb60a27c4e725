from io import BytesIO

import pytest
from PIL import Image

from rules_core.refusal import Refusal
from sitekit.pictures import reencoded
from tests.limits.files import jpeg_claiming, picture


def size_kept(upload):
    return Image.open(BytesIO(reencoded(upload))).size


def test_a_cameras_jpeg_with_a_second_image_has_the_limit_of_any_other_and_is_turned_upright():
    note = Image.Exif()
    note[274] = 6
    upload = picture((6000, 4500), "MPO", "L", save_all=True, append_images=[Image.new("L", (16, 12))], exif=note)

    assert Image.open(BytesIO(upload)).format == "MPO"
    assert size_kept(upload) == (900, 1200)


@pytest.mark.parametrize(("size", "kept"), [((29_000, 1000), (1200, 42)), ((1, 30_000), (1, 1200))])
def test_a_panorama_is_taken(size, kept):
    assert size_kept(picture(size, "JPEG", "L")) == kept


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: picture((30_001, 1), "PNG", "1"), "30,001 × 1 pixels, and a side may have at most 30,000"),
        (lambda: picture((30_001, 8), "JPEG", "L"), "a side may have at most 30,000"),
        (lambda: jpeg_claiming(14_000), "a baseline JPEG may have at most 178 megapixels"),
        (lambda: jpeg_claiming(5001, progressive=True), "a progressive JPEG may have at most 25 megapixels"),
    ],
)
def test_a_refusal_names_the_limit_that_was_passed(make, cause):
    with pytest.raises(Refusal, match=cause):
        reencoded(make())
