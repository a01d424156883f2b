"""Which of the pictures that came with some maps belongs to which."""

from collections.abc import Sequence
from itertools import product
from pathlib import PurePath
from urllib.parse import unquote

from nightwork.geometry import Box
from nightwork.maps.draft import Draft
from nightwork.pictures import Picture
from nightwork.words import fold

_SAME_SHAPE = 0.03


def paired(drafts: Sequence[Draft]) -> list[Draft]:
    """The maps, with their pictures, and the pictures that are floors by themselves."""
    maps = [draft for draft in drafts if not draft.is_plain_picture]
    loose = [draft for draft in drafts if draft.is_plain_picture]

    def unlikeness(pair: tuple[Draft, Draft]) -> tuple[bool, bool]:
        walls, picture = pair
        return not _is_named(*pair), not (walls.box and is_same_shape(walls.box, picture.pictures[0]))

    for walls, picture in sorted(product(maps, loose), key=unlikeness):
        is_wanted = walls.box and len(walls.pictures) < len(walls.layers)
        is_second = walls.original and _is_named(walls, picture)
        # Watabou turns its pictures to fit a page, by an angle that its data do not give.
        is_turned = not walls.box and (_is_named(walls, picture) or len(drafts) == 2)
        if picture in loose and (is_wanted or is_second or is_turned):
            loose.remove(picture)
            if is_wanted:
                walls.pictures[_layer_for(walls, picture)] = picture.pictures[0]
            elif is_turned:
                walls.warnings.append(f"Left out {picture.file}, which cannot be lined up with these rooms.")
    return [draft for draft in drafts if draft in maps or draft in loose]


def is_same_shape(box: Box, other: Box | Picture) -> bool:
    return abs(box.width * other.height / (box.height * other.width) - 1) <= _SAME_SHAPE


def _is_named(walls: Draft, picture: Draft) -> bool:
    return _stem(picture.file) in map(_stem, (walls.file, *map(unquote, walls.picture_names)))


def _layer_for(walls: Draft, picture: Draft) -> int:
    names = dict(enumerate(_stem(unquote(name)) for name in walls.picture_names))
    free = (layer for layer in range(len(walls.layers)) if layer not in walls.pictures)
    return min(free, key=lambda layer: names.get(layer) != _stem(picture.file))


def _stem(name: str) -> str:
    return fold(PurePath(name).stem)
