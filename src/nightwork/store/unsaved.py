"""A heist with a journal, undo and corrections, but no file."""

from nightwork.heist import Heist
from nightwork.store import database
from nightwork.store.heist_file import HeistFile
from nightwork.store.rows import rows_of


class Unsaved(HeistFile):
    """It lives in memory alone. `copy_bytes` gives a save of it."""

    def __init__(self, heist: Heist) -> None:
        self._memory = database.in_memory(database.first_bytes(rows_of(heist), heist))
        super().__init__("unsaved")

    @property
    def is_gone(self) -> bool:
        return False

    def _connect(self, writing: bool) -> None:
        if self._db is not self._memory:
            self._db.close()
            self._db = self._memory
        self._db.execute("BEGIN")
        self._catch_up(self._db)
