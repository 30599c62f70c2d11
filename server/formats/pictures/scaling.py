"""Decoding, cropping and scaling. Only child processes import this, so the server never loads Pillow."""

import io
import struct
import warnings
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from domain.refusal import Refusal
from server.formats.pictures import files
from server.formats.pictures.files import Crop, Frame

# What Pillow's readers raise, depending on which byte is wrong.
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error)
_QUALITIES = (82, 65, 45)


def scaled(content: bytes, frame: Frame, crop: Crop) -> bytes:
    """A WebP of the frame's shape, with no metadata. A stored one stays as it is, and keeps its id."""
    files.refuse_known_others(content)
    try:
        # Pillow warns of odd metadata, which is dropped, and of sizes, which are checked here.
        with warnings.catch_warnings(action="ignore"):
            image = _decoded(content, max(frame.width, frame.height) * crop.zoom // 100)
            box = _box(image, frame, crop)
            fits = box == (0, 0, *image.size) and image.width <= frame.width
            if fits and len(content) <= frame.most_bytes and files.holds_only_pixels(content):
                return content
            part = _in_srgb(image.crop(box))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal("invalid", f"This file is no picture, or is cut short. {files.WHAT_IS_TAKEN}") from None
    except _BROKEN:
        raise Refusal("invalid", "This picture is damaged or cut short. Save or download it again.") from None
    if part.width > frame.width:
        part = part.resize((frame.width, frame.height), Image.Resampling.LANCZOS, reducing_gap=3)
    return _encoded(part, frame.most_bytes)


def _too_many_pixels() -> Refusal:
    most = files.MAX_PIXELS // 10**6
    return Refusal("too-large", f"A picture can have at most {most} million pixels. Scale it down first.")


def _decoded(content: bytes, wanted: int) -> Image.Image:
    """The first frame, upright. Its size is checked from the header, before any memory is filled."""
    image = Image.open(io.BytesIO(content), formats=files.FORMATS)
    if image.width * image.height > files.MAX_PIXELS:
        raise _too_many_pixels()
    image.draft(None, (2 * wanted, 2 * wanted))
    image.load()
    with suppress(*_BROKEN):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _box(image: Image.Image, frame: Frame, crop: Crop) -> tuple[int, int, int, int]:
    scale = min(image.width / frame.width, image.height / frame.height) * 100 / crop.zoom
    width, height = max(1, round(frame.width * scale)), max(1, round(frame.height * scale))
    left, top = (image.width - width) * crop.x // 100, (image.height - height) * crop.y // 100
    return left, top, left + width, top + height


def _in_srgb(image: Image.Image) -> Image.Image:
    """The colour profile goes with the rest of the metadata, so it is applied first."""
    if image.mode == "I;16":
        # Converting would clip all but the darkest greys to white.
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    image = image.convert(mode)
    image.info.clear()
    return image


def _encoded(image: Image.Image, most_bytes: int) -> bytes:
    while True:
        for quality in _QUALITIES:
            image.save(file := io.BytesIO(), "WEBP", quality=quality)
            if file.tell() <= most_bytes:
                return file.getvalue()
        image = image.reduce(2)
