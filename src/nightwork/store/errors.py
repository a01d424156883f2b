"""Why a heist's file was left as it was."""

from nightwork.errors import NightworkError


class StoreError(NightworkError):
    """The file cannot be read or written."""


class Stale(NightworkError):
    """The heist has changed since the revision that a command was meant for."""

    def __init__(self, answers: tuple[str, ...] = ()) -> None:
        self.answers = answers
        """What had been rolled and chosen by then, which can be given again."""
        rolled = f" The rolls were {','.join(answers)}." if answers else ""
        super().__init__(f"The heist has changed meanwhile, so nothing was done.{rolled}")


class Unreadable(Exception):
    """Stored data that is not what was written. It reaches the user as a `StoreError`."""
