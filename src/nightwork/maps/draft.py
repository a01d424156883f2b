"""What one file says, before the rooms of the whole site are numbered and named."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from nightwork.geometry import Outline
from nightwork.maps.plan import Kind


class Barrier(NamedTuple):
    """What stands in a way. The easiest to pass sorts first."""

    secret: bool = False
    locked: bool = False
    door: bool = True

    @property
    def kind(self) -> Kind:
        return "door" if self.door else "open"


OPEN = Barrier(door=False)
DOOR = Barrier()


@dataclass(eq=False)
class Place:
    outline: Outline
    floor: int = 0
    name: str = ""
    note: str = ""
    noun: str = "Room"
    """What it is called if it has no name."""


class Link(NamedTuple):
    """None is the outdoors."""

    one: Place | None
    other: Place | None
    barrier: Barrier


@dataclass
class Draft:
    name: str = ""
    places: list[Place] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    landings: list[tuple[Hashable, Place]] = field(default_factory=list)
    """The ends of stairs, which may lead to another file. The ends of one flight have the same key."""
    warnings: list[str] = field(default_factory=list)
    underground: bool = False
    way_down: Place | None = None
    """Where stairs leave for a level that the file does not name."""
