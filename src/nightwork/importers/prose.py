"""The sentences of a stat block: attacks, and lists of resistances and immunities."""

import re
from collections.abc import Iterator
from typing import Any

from nightwork.rules.vocabulary import CONDITIONS, DAMAGE_TYPES
from nightwork.words import quoted

LONGEST_ATTACK = 1500
"""Characters. The numbers come first, and what follows them is not needed."""

ATTACK = re.compile(
    r"(?:ranged or )?melee(?: or ranged)?(?: (?:weapon|spell|magical))? attack(?: roll)?(?= ?[:.]| [+-])",
    re.I,
)

PHYSICAL = ("bludgeoning", "piercing", "slashing")

_TO_HIT = re.compile(r"\D{0,9}?([+-]? ?\d{1,3})(?![\d/]| ?f(?:ee)?t)(?P<more> ?(?:\+|plus) )?")
_DICE = r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{1,9}(?:d\d{1,9})?){0,5}"
_DAMAGE = re.compile(
    rf"(?<![\w+/])(?:(?:\d{{1,4}} ?)?\( ?(?P<rolled>{_DICE}|\d{{1,4}}) ?\)|(?P<bare>{_DICE}|\d{{1,4}}))"
    rf" ?(?:magical |points of )?(?:(?P<type>{'|'.join(DAMAGE_TYPES)})(?: or [a-z]+)?(?: damage)?|(?:[a-z]+ )?damage)"
)
_CONDITIONAL = re.compile(r" (?:if|when|while|against|to (?:an? )?[a-z]+s\b|at the|on a|each) ?")
_FILLERS = ("and", "or", "damage", "none", "nonmagical")
_SPELLINGS = {"paralysed": "paralyzed", "exhausted": "exhaustion"}
_PLAIN = {0x2212: "-", 0x2013: "-", 0x2014: "-", 0x2019: "'", 0xAD: "", ord("*"): "", ord("_"): ""}


def plain(text: str) -> str:
    """Text on one line, without HTML, Markdown's emphasis and links, or a typesetter's signs."""
    text = re.sub(r"<[^<>]*>|&nbsp;", " ", text)
    text = re.sub(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]|\[([^][]*)\]\([^()]*\)", r"\1\2", text)
    return " ".join(text.translate(_PLAIN).split())


def dice_in(text: str) -> str | None:
    found = re.search(rf"\b{_DICE}", text)
    return found[0] if found else None


def attack_from(name: str, text: str, warnings: list[str]) -> dict[str, Any] | None:
    """The native form of a melee attack, with the damage that every hit deals."""
    if not (opening := ATTACK.search(text)):
        return None
    rest = text[opening.end() : opening.end() + LONGEST_ATTACK].lower()
    to_hit, terms = _TO_HIT.match(rest), list(_DAMAGE.finditer(rest))
    certain = list(_certain(rest, terms))
    if not to_hit or to_hit["more"] or (not terms and dice_in(rest) and "damage" in rest):
        warnings.append(f"The attack {quoted(name)} could not be read, and was left out.")
        return None
    if any(term not in certain and not _is_alternative(rest, term) for term in terms):
        warnings.append(f"{name}: damage that hangs on a save or a condition was left out.")
    if not certain:
        return None
    first, *others = ({"damage": term["rolled"] or term["bare"], "type": term["type"]} for term in certain)
    return {"name": name, "to_hit": to_hit[1], **first, "plus": others}


def _is_alternative(text: str, term: re.Match[str]) -> bool:
    return text.endswith((" or ", "(or "), 0, term.start())


def _certain(text: str, terms: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The first damage, and what `plus` adds to it with no `if`."""
    if not terms or re.search(r"saving throw|hit: .*\. ", text[: terms[0].start()].rpartition("ft.")[2]):
        return
    yield terms[0]
    in_alternative, seen = False, {terms[0].group("rolled", "bare", "type")}
    for before, term in zip(terms, terms[1:], strict=False):
        between = text[before.end() : term.start()]
        if "." in between or "saving throw" in between:
            return
        if _is_alternative(text, term):
            in_alternative = True
        elif re.fullmatch(r"(?:.*plus|,? and| ?\+) (?:an (?:extra|additional) )?", between):
            repeated = in_alternative and term.group("rolled", "bare", "type") in seen
            if not (
                repeated or " if " in between.rpartition(",")[2][:5] or _CONDITIONAL.match(text, term.end())
            ):
                seen.add(term.group("rolled", "bare", "type"))
                yield term


def defences_from(text: str, what: str, warnings: list[str]) -> list[str]:
    """The damage types and conditions in a line such as `cold; slashing from nonmagical attacks`."""
    known = DAMAGE_TYPES + CONDITIONS if what == "Immunity" else DAMAGE_TYPES
    found: list[str] = []
    for group in plain(text).lower().replace("non-magic", "nonmagic").split(";"):
        names, remark = _names_and_remark(group, known)
        said = f"{what} to {repr(group.strip()[:120])}"
        if "nonmagic" in group and "while" not in remark:
            warnings.append(f"{said} is counted: attacks are taken to be with ordinary weapons.")
        elif remark.startswith("(") and "while" not in remark:
            warnings.append(f"{said} is counted as if it always held.")
        elif remark:
            # A remark about weapons leaves `fire` in the same list alone.
            on_weapons = re.search("weapon|attack", remark) and "while" not in remark
            sure = [name for name in names if on_weapons and name not in PHYSICAL]
            names = (
                sure
                if re.match(r"(?:from|while|when|if|against|except|in|by|with|that)\b|\(", remark)
                else names
            )
            warnings.append(
                f"{said} is counted only for {', '.join(names)}." if names else f"{said} was left out."
            )
        found += names
    return found


def _names_and_remark(group: str, known: tuple[str, ...]) -> tuple[list[str], str]:
    names: list[str] = []
    remark = ""
    for item in group.split(","):
        for word in re.finditer(r"\(|[a-z]+", item):
            name = _SPELLINGS.get(word[0], word[0])
            if name in known:
                names.append(name)
            elif name not in _FILLERS:
                remark = remark or item[word.start() :]
                break
    return names, remark
