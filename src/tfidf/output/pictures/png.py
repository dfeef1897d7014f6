"""Turn an SVG picture into a PNG file that is fit to print, with the computer's own fonts."""

import struct
import zlib

from tfidf.messages import TfidfError, _
from tfidf.output.pictures.svg import FONT_FAMILIES, Box

PNG_WIDTH = 2400  # pixels, which at 300 to the inch is about the width of a page
PIXELS_PER_METRE = 11_811  # 300 to the inch
MAX_PNG_HEIGHT = 20_000  # a taller picture is made narrower, to bound the memory
# resvg draws no text unless it has one of the families. Given any, it seeks a missing character in
# every other font. Windows and macOS have one on our list, and nearly every Linux has this.
FALLBACK_FONT_FAMILY = "DejaVu Sans"

_PNG_HEADER_LENGTH = 33  # of the signature and the IHDR chunk, which begin every PNG
# The type of an empty chunk that marks a file as ours. The case of its letters tells a viewer to
# ignore it, and an editor to drop it, so a picture that the user has changed is no longer ours.
_OWN_CHUNK_TYPE = b"tfID"


def render_png(svg: str, box: Box) -> bytes:
    """Return a PNG of the picture on white. Raise TfidfError if there is no Chinese font."""
    if not has_chinese_font():
        raise TfidfError(
            _(
                "A .png needs a Chinese font, and none was found. Install Noto Sans CJK SC"
                " (on Debian or Ubuntu: apt install fonts-noto-cjk), or write an .svg."
            )
        )
    width = min(PNG_WIDTH, round(MAX_PNG_HEIGHT * box.width / box.height))
    png = _rasterize(svg, width)
    resolution = struct.pack(">II?", PIXELS_PER_METRE, PIXELS_PER_METRE, True)
    chunks = _chunk(_OWN_CHUNK_TYPE, b"") + _chunk(b"pHYs", resolution)
    return png[:_PNG_HEADER_LENGTH] + chunks + png[_PNG_HEADER_LENGTH:]


def is_own_png(head: bytes) -> bool:
    """Return whether a file that begins with these bytes was written by `render_png`."""
    return head.startswith(_chunk(_OWN_CHUNK_TYPE, b""), _PNG_HEADER_LENGTH)


def has_chinese_font() -> bool:
    """Return whether two Chinese characters are drawn differently.

    With no font for them, resvg gives no error: both are blank, or both are the same empty box.
    """
    sample = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<text y="10" font-size="16" font-family="{FONT_FAMILIES}">{{}}</text></svg>'
    )
    return _rasterize(sample.format("汉"), width=20) != _rasterize(sample.format("语"), width=20)


def _rasterize(svg: str, width: int) -> bytes:
    """Return resvg's PNG of an SVG on white, this many pixels wide."""
    import resvg_py  # only a PNG needs it

    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        background="white",
        serif_family=FALLBACK_FONT_FAMILY,
        # A browser inherits this from the root, but resvg does not.
        style_sheet="text, tspan { dominant-baseline: central }",
    )


def _chunk(chunk_type: bytes, data: bytes) -> bytes:
    """Return a PNG chunk: its length, type, data and checksum."""
    body = chunk_type + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
