"""The record: a heist and all that has happened in it, as one SQLite file."""

from nightwork.store.database import FORMAT
from nightwork.store.errors import Stale, StoreError
from nightwork.store.heist_file import HeistFile

__all__ = ["FORMAT", "HeistFile", "Stale", "StoreError"]
