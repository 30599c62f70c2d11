"""What becomes of a picture's file."""

import asyncio
import json
import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageCms

from domain.refusal import Refusal
from server.formats.importers.formats import read_creatures
from server.formats.pictures import child_process
from server.formats.pictures.embedding import MOST_BYTES, embedded
from server.formats.pictures.files import BACKDROP, FORMATS, PORTRAIT, Crop, id_of
from server.formats.pictures.scaling import scaled
from tests.support.pictures import BLUE, GREEN, RED, bands, is_colour, opened, plain, saved
from tests.support.server import ROOT

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


def portrait(content, **crop):
    return scaled(content, PORTRAIT, Crop(**crop))


def refusal(content):
    with pytest.raises(Refusal) as caught:
        portrait(content)
    return caught.value


def noise(size, mode="RGB"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def claiming(width, height):
    """A PNG of a few bytes, whose header claims this size."""
    content = plain()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_becomes_a_square_webp(kind):
    picture = portrait(plain(RED, (900, 600), kind))
    assert (opened(picture).format, opened(picture).size) == ("WEBP", (512, 512))
    assert is_colour(picture, RED)


@pytest.mark.parametrize(
    ("size", "frame", "kept"),
    [
        ((90, 60), PORTRAIT, (60, 60)),
        ((1, 1), PORTRAIT, (1, 1)),
        ((20_000, 1), PORTRAIT, (1, 1)),
        ((3000, 3000), BACKDROP, (1920, 1080)),
        ((1, 900), BACKDROP, (1, 1)),
    ],
)
def test_a_picture_takes_its_frames_shape_and_is_never_enlarged(size, frame, kept):
    assert opened(scaled(plain(size=size), frame, Crop())).size == kept


def test_the_crop_is_where_it_was_asked_for():
    wide, tall = saved(bands(RED, GREEN, BLUE)), saved(bands(RED, GREEN, BLUE, tall=True))
    for x, colour in ((0, RED), (50, GREEN), (100, BLUE)):
        assert is_colour(portrait(wide, x=x), colour)
    assert is_colour(portrait(tall), RED, y=0.2)
    assert opened(portrait(wide, zoom=200)).size == (20, 20)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize(("orientation", "top"), [(6, RED), (8, BLUE)])
def test_a_photo_is_turned_upright_before_it_is_cropped(kind, orientation, top):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    assert is_colour(portrait(saved(bands(RED, GREEN, BLUE), kind, exif=exif), y=0), top)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_no_metadata_is_kept(kind):
    exif = Image.Exif()
    exif[MAKE], exif[GPS] = "Private camera", {1: "N", 2: (51.0, 30.0, 0.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    content = saved(bands(RED), kind, exif=exif, xmp=b"<Private/>", comment="Private", icc_profile=profile)
    assert b"Private" in content
    picture = portrait(content)
    assert b"Private" not in picture
    assert not opened(picture).getexif()
    assert not {"exif", "xmp", "icc_profile"} & opened(picture).info.keys()


def test_broken_metadata_does_not_spoil_a_picture():
    content = saved(bands(RED), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xff", icc_profile=b"no profile")
    assert is_colour(portrait(content), RED)


@pytest.mark.parametrize("image", [bands(RED), noise((600, 600), "RGBA")], ids=["plain", "transparent"])
def test_a_stored_picture_stays_as_it_is_but_nothing_rides_along_with_it(image):
    stored = portrait(saved(image))
    assert portrait(stored) == stored
    assert b"<script>" not in portrait(stored + b"<script>")


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (saved(bands(RED).convert("CMYK"), "JPEG"), RED),
        (saved(bands(RED), "JPEG", progressive=True), RED),
        (saved(bands(RED).quantize()), RED),
        (saved(Image.new("1", (9, 9), 1)), (255, 255, 255)),
        (saved(Image.new("LA", (9, 9), (100, 255))), (100, 100, 100)),
        (saved(Image.new("I;16", (9, 9), 100 * 256)), (100, 100, 100)),
        *(
            (saved(bands(RED), kind, save_all=True, append_images=[bands(BLUE)]), RED)
            for kind in ("GIF", "PNG", "WEBP", "MPO")
        ),
    ],
    ids=["cmyk", "progressive", "palette", "1 bit", "grey", "16 bits", "gif", "apng", "webp", "mpo"],
)
def test_colours_are_kept_in_every_mode_and_an_animation_gives_its_first_frame(content, colour):
    assert is_colour(portrait(content), colour)


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_a_transparent_background_stays_transparent(kind):
    assert opened(portrait(saved(Image.new("RGBA", (9, 9)), kind))).getpixel((4, 4))[3] == 0


def test_even_noise_fits_the_bytes_of_a_portrait():
    picture = portrait(saved(noise((512, 512), "RGBA")))
    assert len(picture) <= PORTRAIT.most_bytes
    assert len(embedded({}, bytes(PORTRAIT.most_bytes))["portrait"]) <= MOST_BYTES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- A drawing -->\r\n<svg/>', "SVG"),
        (b"%PDF-1.7\n", "PDF"),
        (b"<html>Not found</html>", "Use a JPEG"),
        (plain(kind="TIFF"), "Use a JPEG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "Use a JPEG"),
    ],
    ids=["empty", "heic", "svg", "svg with a prolog", "pdf", "html", "tiff", "eps"],
)
def test_another_kind_of_file_is_refused_by_name(content, words):
    assert (refusal(content).code, words in refusal(content).message) == ("invalid", True)


@pytest.mark.parametrize("kind", FORMATS)
def test_half_a_file_is_refused_as_cut_short(kind):
    content = saved(noise((99, 99)), kind)
    assert "cut short" in refusal(content[: len(content) // 2]).message


@pytest.mark.parametrize("side", [8_001, 12_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    assert refusal(claiming(side, side)).code == "too-large"


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_with_wrong_bytes_is_read_or_refused(kind):
    chance, content = random.Random(kind), saved(noise((16, 16)), kind)
    for _ in range(60):
        bent = bytearray(content)
        bent[chance.randrange(min(300, len(bent)))] = chance.randrange(256)
        try:
            picture = portrait(bytes(bent))
        except Refusal:
            continue
        assert opened(picture).format == "WEBP"


def test_a_file_of_creatures_may_embed_portraits_and_a_bad_one_loses_only_its_creature():
    owl = {"name": "Owl", "hit_points": 1}
    bad = ["data:image/png;base64,AAAA", "data:image/png;base64,A", "owl.png"]
    creatures = [embedded(owl, plain(RED)), *(owl | {"portrait": written} for written in bad)]
    good, *others = read_creatures(json.dumps(creatures)).creatures
    assert is_colour(good.picture, RED)
    assert good.arrival.creature.portrait == id_of(good.picture)
    assert read_creatures(json.dumps(good.document)).creatures == (good,)
    assert ["portrait" in one.error for one in others] == [True] * 3


def test_a_files_pictures_are_not_read_for_ever(monkeypatch):
    monkeypatch.setattr("server.formats.pictures.embedding.MAX_SECONDS", -1)
    owl = {"name": "Owl", "hit_points": 1}
    late, bare = read_creatures(json.dumps([embedded(owl, plain()), owl])).creatures
    assert ("seconds" in late.error, bare.error) == (True, "")


def test_the_server_does_not_load_pillow():
    program = "import sys, server.cli, server.api.app; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_a_picture_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(child_process, "SECONDS", 0)
    with pytest.raises(Refusal, match="took over 0 seconds"):
        asyncio.run(child_process.scaled(b"BM", PORTRAIT, Crop()))
