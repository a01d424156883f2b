"""Knowing a picture by its first bytes, and how large one may be."""

import re
from hashlib import blake2s
from typing import NamedTuple

from nightwork.errors import BadInput

MOST_PIXELS = 170_000_000
MOST_ACROSS = 32_000
LONG_SIDE = 4096
"""Of a picture that is kept: enough for a television, and for a sheet of paper at 300 dots an inch."""
MOST_KEPT_BYTES = 4_000_000
SMALL_BYTES = 1_000_000
"""Up to this, a picture that needs no change is kept as it came."""
QUALITY = 85
BROKEN = "This picture is damaged or cut short. Save or download it again."

_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}
_OTHERS = re.compile(rb"GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|8BPS\0|....ftyp(avi|hei|mif)", re.DOTALL)


class Picture(NamedTuple):
    content: bytes
    width: int
    height: int


def digest_of(content: bytes) -> str:
    return blake2s(content, digest_size=16).hexdigest()


def is_picture(content: bytes) -> bool:
    """Even of a kind that cannot be used, so that the GM is told just that."""
    return any(signature.match(content) for signature in (*_SIGNATURES.values(), _OTHERS))


def media_type(content: bytes) -> str:
    for kind, signature in _SIGNATURES.items():
        if signature.match(content):
            return kind
    raise BadInput("This kind of picture cannot be used. Save it as PNG, JPEG or WebP.")


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > MOST_ACROSS:
        raise BadInput(
            f"This picture is {width:,} by {height:,} pixels, past the limit of "
            f"{MOST_PIXELS // 10**6} million, or {MOST_ACROSS:,} across. "
            "Export it with fewer pixels to a square."
        )


def shrunk(width: int, height: int, long_side: int) -> tuple[int, int]:
    scale = min(1, long_side / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))
