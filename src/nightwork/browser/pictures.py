"""The work of a `PictureTool`, done on a browser's canvas by `site/pixels.js`."""

import json
import re
import struct
from typing import Any

from nightwork.errors import BadInput
from nightwork.pictures import Cutting, Picture, Stencil, formats

_MAY_TURN_OR_MOVE = re.compile(rb"Exif\0\0|eXIf|EXIF|acTL|ANIM")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class CanvasTool:
    def __init__(self, worker: Any) -> None:
        self._worker = worker

    async def fit(self, content: bytes) -> Picture:
        whole = size_of(content)
        size = formats.shrunk(*whole, formats.LONG_SIDE)
        picture = await self._paint(content, whole=whole, size=size)  # which also shows that it is sound
        if size == whole and len(content) <= formats.SMALL_BYTES and not _MAY_TURN_OR_MOVE.search(content):
            return Picture(content, *whole)
        while len(picture.content) > formats.MOST_KEPT_BYTES:
            size = formats.shrunk(*size, max(size) * 3 // 4)
            picture = await self._paint(content, whole=whole, size=size)
        return picture

    async def cut_out(self, content: bytes, stencil: Stencil) -> Cutting | None:
        if not (layout := stencil.on(*size_of(content))):
            return None
        painted = await self._paint(content, crop=layout.crop, shapes=layout.shapes, size=layout.size)
        return Cutting(painted.content, layout.box)

    async def _paint(self, content: bytes, **orders: object) -> Picture:
        orders |= {"quality": formats.QUALITY / 100}
        if not (painted := await self._worker.paint(content, json.dumps(orders))):
            raise BadInput(f"{formats.BROKEN} If it is sound, it is too large for this browser.")
        return Picture(painted.content.to_bytes(), painted.width, painted.height)


def size_of(content: bytes) -> tuple[int, int]:
    """From its header. A browser would decode a picture of any size before it told."""
    read = {"image/png": _png_size, "image/jpeg": _jpeg_size, "image/webp": _webp_size}
    try:
        width, height = read[formats.media_type(content)](content)
    except (struct.error, IndexError):
        width = height = 0
    if not (width and height):
        raise BadInput(formats.BROKEN)
    formats.check_size(width, height)
    return width, height


def _png_size(content: bytes) -> tuple[int, int]:
    return struct.unpack_from(">II", content, 16)


def _jpeg_size(content: bytes) -> tuple[int, int]:
    place = 2
    while (marker := content[place + 1]) not in _JPEG_FRAMES or content[place] != 0xFF:
        is_padding = marker == 0xFF or content[place] != 0xFF
        place += 1 if is_padding else 2 + struct.unpack_from(">H", content, place + 2)[0]
    height, width = struct.unpack_from(">HH", content, place + 5)
    return width, height


def _webp_size(content: bytes) -> tuple[int, int]:
    if content[12:16] == b"VP8X":
        return int.from_bytes(content[24:27], "little") + 1, int.from_bytes(content[27:30], "little") + 1
    if content[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", content, 26)
    return width & 0x3FFF, height & 0x3FFF
