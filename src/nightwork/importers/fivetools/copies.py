"""A `_copy` is the monster that it names, with its own keys, its templates and its changes on top."""

from collections.abc import Iterable

from nightwork.errors import BadInput
from nightwork.importers.fivetools.changes import READ, Draft
from nightwork.importers.fivetools.numbers import bonus
from nightwork.importers.node import Node
from nightwork.words import quoted

LONGEST_CHAIN = 10


class Book:
    """The monsters and templates of one file."""

    def __init__(self, monsters: Iterable[Node], templates: Iterable[Node]) -> None:
        self.monsters = {_identity(monster): monster for monster in monsters}
        # A template that is itself a copy holds only part of what it does.
        self.templates = {_identity(t): t["apply"] for t in templates if not t["_copy"]}

    def filled_in(self, monster: Node, depth: int = 0) -> Node:
        if not (copy := monster["_copy"]):
            return monster
        if depth == LONGEST_CHAIN:
            raise BadInput(f"This is a `_copy` of itself, or of copies more than {LONGEST_CHAIN} deep.")
        original = self.filled_in(_found(copy, self.monsters, "is a `_copy` of"), depth + 1)
        named = copy.either("_templates", "_trait")
        templates = [_found(name, self.templates, "needs the template") for name in named]
        draft = Draft(monster.path)
        for layer in (original, *(template["_root"] for template in templates)):
            draft.values |= {key: layer[key].value for key in READ if key in layer}
        draft.values |= {key: value.value for key, value in monster.pairs()}
        draft.change(holder["_mod"] for holder in (copy, *templates))
        # An inherited passive score moves with the skill.
        passive = original["passive"]
        if (
            "passive" not in monster
            and passive.text.isdecimal()
            and draft.monster["passive"].text == passive.text
        ):
            gain = bonus(draft.monster, "skill", "perception") - bonus(original, "skill", "perception")
            draft.values["passive"] = passive.number() + gain
        return draft.monster


def _identity(record: Node) -> tuple[str, str]:
    return record["name"].text.lower(), record["source"].text.lower()


def _found(named: Node, known: dict[tuple[str, str], Node], what: str) -> Node:
    if _identity(named) not in known:
        name = quoted(named["name"].text)
        raise BadInput(f"This {what} {name}, which is not in the file. Export it on its own.")
    return known[_identity(named)]
