"""What a site's maps come to."""

from dataclasses import dataclass
from typing import Literal

from nightwork.geometry import Outline

Kind = Literal["open", "door"]


@dataclass(frozen=True)
class Room:
    label: str
    floor: int
    """0 is the ground, and cellars are below it."""
    outline: Outline
    """Corners, in hundredths of a grid square from the picture's top left. Outside has none."""
    note: str


@dataclass(frozen=True)
class Passage:
    between: tuple[int, int]
    """Places in the plan's rooms, the lower first."""
    kind: Kind
    locked: bool
    secret: bool


@dataclass(frozen=True)
class SitePlan:
    name: str
    rooms: tuple[Room, ...]
    """The first is Outside."""
    ways: tuple[Passage, ...]
    warnings: tuple[str, ...]
