"""Where the two packages differ from the SRDs."""

from dataclasses import replace
from typing import Any

from nightwork.importers.stat_block import StatBlock

_MEDIUM_OR_SMALL = ("Mummy", "Vampire", "Were", "Wraith")

CORRECTIONS: dict[tuple[str, str], dict[str, Any]] = {
    ("2014", "Azer"): {"ac": "17"},
    ("2014", "Basilisk"): {"ac": "15"},
    ("2014", "Black Bear"): {"skills": "Perception +3"},
    ("2014", "Blink Dog"): {"senses": "passive Perception 13"},
    ("2014", "Cult Fanatic"): {"hp": "33"},
    ("2014", "Half-Red Dragon Veteran"): {"skills": "Athletics +5, Perception +2"},
    ("2014", "Lizardfolk"): {"ac": "15"},
    ("2014", "Spider"): {"senses": "passive Perception 10"},
    ("2024", "Swarm of Bats"): {"size": "Large"},
}


def corrected(block: StatBlock, edition: str) -> StatBlock:
    # dndwright keeps the last size on the line: Small for `Medium or Small`, and a swarm's members' size.
    is_either = block.size == "Small" and (
        block.type == "humanoid" or block.name.startswith(_MEDIUM_OR_SMALL)
    )
    if edition == "2024" and (is_either or block.type.startswith("swarm")):
        block = replace(block, size="Medium")
    return replace(block, **CORRECTIONS.get((edition, block.name), {}))
