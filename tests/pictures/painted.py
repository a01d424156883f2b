"""Small pictures of our own."""

import struct
import zlib
from io import BytesIO

from PIL import Image

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def saved(image, kind="PNG", **options):
    written = BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def halves(width=60, height=40, kind="PNG", **options):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (width, height), "red")
    image.paste("blue", (width // 2, 0, width, height))
    return saved(image, kind, **options)


def opened(content):
    return Image.open(BytesIO(content)).convert("RGBA")


def claiming(width, height):
    """A tiny PNG whose header gives this size."""
    content, header = halves(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]
