"""What an evening holds beyond the heist: the library, the favourites, the open heist, and who rolls."""

from dataclasses import dataclass, replace
from pathlib import Path

from nightwork.dice.answers import Digital
from nightwork.errors import BadInput
from nightwork.evening.favourites import Favourites, FavouritesFile
from nightwork.evening.library import Library
from nightwork.evening.open_heist import OpenHeist
from nightwork.evening.settings import keep, recall
from nightwork.heist import Heist
from nightwork.rules.house_rules import HouseRules
from nightwork.store import HeistFile, StoreError


@dataclass(frozen=True)
class Habits:
    playing: str | None = None
    """The path of the heist that is open."""
    digital: Digital = "guards"
    """Whose dice Nightwork rolls."""


class Evening:
    """All of it is on disk at once, so it survives a restart."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.library = Library(folder / "heists")
        self.favourites_file = FavouritesFile(folder / "favourites.json")
        self.playing: OpenHeist | None = None
        self._path = folder / "evening.json"
        # Version 0.1 kept these with the links of each port.
        earlier = sorted(folder.glob("screens/*.json"), key=lambda path: path.stat().st_mtime)
        self.habits = recall(Habits, earlier[-1] if earlier and not self._path.exists() else self._path)
        keep(self.habits, self._path)

    @property
    def version(self) -> str:
        """Differs whenever what a page shows may differ."""
        return f"{self.playing.version}.{self.habits.digital}" if self.playing else ""

    @property
    def favourites(self) -> Favourites:
        """None if their file cannot be read, so that play goes on. `favourites_file.read()` says why."""
        try:
            return self.favourites_file.read()
        except BadInput:
            return Favourites()

    def keep(self, favourites: Favourites) -> None:
        self.favourites_file.write(favourites)

    def choose_dice(self, digital: Digital) -> None:
        self._remember(replace(self.habits, digital=digital))

    def open(self, path: Path) -> OpenHeist:
        opened = OpenHeist(HeistFile.open(path.resolve()), lambda: self.favourites)
        self._remember(replace(self.habits, playing=str(opened.file.path)))
        if self.playing:
            self.playing.file.close()
        self.playing = opened
        return opened

    def reopen(self) -> None:
        if self.habits.playing:
            self.open(Path(self.habits.playing))

    def start(self, heist: Heist, rules: HouseRules | None = None) -> OpenHeist:
        """A new save. Unless `rules` are given, it has the kept ones, with its own on top."""
        return self.open(self.library.create(replace(heist, rules=rules or self.favourites.rules_for(heist))))

    def remove(self, path: Path) -> Path:
        """Put a save among the library's `removed`. If it is the open heist, none is open afterwards."""
        if not (self.playing and self.playing.file.path == path.resolve()):
            return self.library.remove(path)
        self.playing.file.close()  # Windows moves no file that is open
        self.playing = None
        try:
            removed = self.library.remove(path)
        except StoreError:
            self.open(path)
            raise
        self._remember(replace(self.habits, playing=None))
        return removed

    def save_again(self) -> None:
        """Put a heist whose file was moved or deleted into the library, from what is still held of it."""
        if self.playing and self.playing.file.is_gone:
            self.open(self.library.take_in(self.playing.file.copy_bytes(), self.playing.file.path.name))

    def _remember(self, habits: Habits) -> None:
        keep(habits, self._path)
        self.habits = habits
