"""Starting Python takes seconds, so `site/python.js` does it once and keeps a snapshot of the memory."""

import errno
import gc
import os
import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

import anyio.to_thread

from nightwork.balance.presets import offers
from nightwork.web.rendering import templates


def before_snapshot() -> None:
    """All that is the same at every start. It must read nothing of the GM's."""
    setattr(anyio.to_thread, "run_sync", _at_once)  # noqa: B010  (all of `run_in_threadpool` ends here)
    setattr(os, "link", _no_links)  # noqa: B010
    import_module("nightwork.browser.serving")
    for name in templates.list_templates():
        templates.get_template(name)
    offers()
    gc.collect()
    gc.freeze()


def after_snapshot() -> None:
    random.seed()


async def _at_once(job: Callable[..., Any], *arguments: Any, **_options: Any) -> Any:
    return job(*arguments)


def _no_links(*_paths: object) -> None:
    raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))
