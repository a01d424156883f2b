"""Text that goes into Markdown and must stay text."""

import re

# Markdown and HTML; the marks of note-taking apps ($, ==, %%, #); and what could start a list or a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$^]|==|%(?=%)|^[-+](?!\d)|:(?=//)")


def inert(words: str) -> str:
    """On one line, and meaning nothing to Markdown."""
    escaped = _MARKUP.sub(lambda mark: "".join(f"\\{sign}" for sign in mark[0]), " ".join(words.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
