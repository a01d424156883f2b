"""The rules stated a second time, in icepool, on plain mappings. Nothing here imports the product."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache

from icepool import Die, d, d20

PRINTED = """
    0   | -    | 1     | -     | 2-20
    1/8 | -    | 1     | 2     | 3-20
    1/4 | -    | 1     | 2-3   | 4-20
    1/2 | -    | 1     | 2-4   | 5-20
    1   | -    | 1     | 2-5   | 6-20
    2   | 1    | 2     | 3-7   | 8-20
    3   | 1    | 2-3   | 4-8   | 9-20
    4   | 1    | 2-4   | 5-10  | 11-20
    5   | 1    | 2-5   | 6-11  | 12-20
    6   | 1-2  | 3-6   | 7-13  | 14-20
    7   | 1-3  | 4-7   | 8-14  | 15-20
    8   | 1-4  | 5-8   | 9-16  | 17-20
    9   | 1-5  | 6-10  | 11-17 | 18-20
    10  | 1-10 | 11-14 | 15-19 | 20
"""
TIERS = "complete_fail", "scramble", "subdue", "clean_kill"
SHIFTS = {"unaware": -2, "alert": 0, "suspicious": 1, "searching": 2, "lockdown": 2}
SKILLS = {
    "athletics": "str",
    "acrobatics": "dex",
    "stealth": "dex",
    "perception": "wis",
    "insight": "wis",
    "deception": "cha",
}


def _faces(cell):
    ends = [int(end) for end in re.findall(r"\d+", cell)]
    return range(ends[0], ends[-1] + 1) if ends else ()


TABLE = {
    cr.strip(): {face: tier for tier, cell in zip(TIERS, cells, strict=True) for face in _faces(cell)}
    for cr, *cells in (line.split("|") for line in PRINTED.strip().splitlines())
}
ROWS = list(TABLE)


def row_read(cr, alert):
    return ROWS[min(max(0, ROWS.index(cr) + SHIFTS[alert]), len(ROWS) - 1)]


def modifier(who, ability):
    return who["abilities"][ability] // 2 - 5


def skill(who, name):
    return who["skills"].get(name, modifier(who, SKILLS[name]))


def save(who, ability):
    return who["saves"].get(ability, modifier(who, ability))


def wrestle(who):
    return max(skill(who, "athletics"), skill(who, "acrobatics"))


def bonus_dice(words):
    return Die([0]) + (d(4) if "bless" in words else 0) - (d(4) if "bane" in words else 0)


def natural(words):
    edge = ("advantage" in words) - ("disadvantage" in words)
    return {1: d20.highest(2), 0: d20, -1: d20.lowest(2)}[edge]


@cache
def natural_after_reroll(words, enough):
    """The face that counts, when the lowest die is rolled again unless the face is one of `enough`."""
    edge = ("advantage" in words) - ("disadvantage" in words)
    keep = min if edge < 0 else max

    def final(faces):
        return keep(faces) if keep(faces) in enough else d20.map(lambda new: keep((*faces[1:], new)))

    return d20.pool(1 + abs(edge)).expand().map(final, star=False)


def rolled(words, judge, good, less=0):
    """A die of `judge(face, face + bonus dice - less)`. A reroll is used unless that is `good`."""

    def given(extra):
        enough = frozenset(face for face in range(1, 21) if judge(face, face + extra) in good)
        faces = natural_after_reroll(words, enough) if "reroll" in words else natural(words)
        return faces.map(lambda face: judge(face, face + extra))

    return (bonus_dice(words) - less).map(given)


@cache
def check(bonus, dc, words=()):
    return rolled(words, lambda _, total: total + bonus >= dc, {True}).probability(True)


@cache
def contest(mine, my_words, theirs, their_words, wins_ties):
    if "reroll" in their_words:
        assert "reroll" not in my_words
        return 1 - contest(theirs, their_words, mine, my_words, not wins_ties)
    against = natural(their_words) + bonus_dice(their_words) + theirs - mine
    return rolled(
        my_words, lambda _, lead: lead >= 0 if wins_ties else lead > 0, {True}, against
    ).probability(True)


def dice(text, times):
    count, sides, flat = re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", text).groups()
    return (times * int(count)) @ d(int(sides)) + int(flat or 0)


def damage(attack, times, target, sneak_attack):
    by_type = defaultdict(int)
    for part in (attack, *attack["plus"]):
        by_type[part["type"]] += dice(part["damage"], times)
    if sneak_attack:
        by_type[attack["type"]] += dice(sneak_attack, times)
    total = Die([0])
    for kind, die in by_type.items():
        die = die.clip(0, None)
        die = die // 2 if kind in target.get("resistances", ()) else die
        die = die * 2 if kind in target.get("vulnerabilities", ()) else die
        total += 0 if kind in target.get("immunities", ()) else die
    return total


def strike(attack, words, target, sneak_attack=None):
    """The damage that one attack deals, misses included."""

    def times(face, total):
        return 2 if face == 20 else int(face > 1 and total + attack["to_hit"] >= target["ac"])

    return rolled(words, times, {1, 2}).map(lambda n: damage(attack, n, target, sneak_attack) if n else 0)


def takedown(attacker, target, alert, boosts, rules):
    def contested(key, mine, theirs, extra=()):
        wins_ties = rules["contest_ties"] == "attacker"
        return contest(mine, boosts[key] + extra, theirs, boosts[f"{key}_opposed"], wins_ties)

    row = TABLE[row_read(target["cr"], alert)]
    tier = rolled(boosts["table"], lambda _, total: row[min(20, max(1, total))], {"subdue", "clean_kill"})
    best = max(modifier(attacker, name) for name in ("str", "dex", attacker["spellcasting"]) if name)
    pool = attacker["level"] + 1 + (best if rules["negative_modifier"] == "subtract" else max(0, best))
    reaches = (max(0, pool) @ d(6)).probability(">=", target["hp"])
    words = (*boosts["silence"], "advantage")
    silence = max(
        strike(attack, words, target, attacker["sneak_attack"]).probability(">=", target["hp"])
        for attack in attacker["attacks"]
    )
    held = (
        None
        if "restrained" in target["immunities"]
        else contested("subdue", wrestle(attacker), wrestle(target))
    )
    rescue = Die(
        {True: (saved := max(silence, held or 0)).numerator, False: saved.denominator - saved.numerator}
    )
    subdued = ((max(0, pool) @ d(6)) >= target["hp"]).if_else(True, rescue)
    down = tier.map({"clean_kill": True, "subdue": subdued, "scramble": rescue, "complete_fail": False})
    armour = ("disadvantage",) * attacker["stealth_disadvantage"]
    return {
        "tiers": {name: tier.probability(name) for name in TIERS},
        "subdue": reaches,
        "scramble": {
            "silence": silence,
            "subdue": held,
            "abort": contested("abort", skill(attacker, "stealth"), skill(target, "perception"), armour),
            "redirect": contested("redirect", skill(attacker, "deception"), skill(target, "insight")),
        },
        "down": down.probability(True),
    }


def grip(attacker, garrote, rules):
    """The grab bonus and the DC."""
    strength, dexterity, proficiency = (
        modifier(attacker, "str"),
        modifier(attacker, "dex"),
        attacker["proficiency"],
    )
    athletics, base = skill(attacker, "athletics"), rules["choke_dc_base"] + proficiency
    if garrote == "none" and attacker["grapple_ability"] == "str":
        return athletics, base + strength
    best = max(strength, dexterity)
    return max(athletics, dexterity if garrote == "improvised" else best + proficiency), base + best


def grab_and_escape(attacker, target, options, boosts, rules):
    bonus, dc = grip(attacker, options["garrote"], rules)
    mine = boosts["grab"] + ("advantage",) * options["helped"] + ("disadvantage",) * options["wary"]
    hampered = options["restrained"] or rules["choked_escape"] == "disadvantage"
    struggle = boosts["escape"] + ("disadvantage",) * hampered
    if rules["grapple"] == "srd-2014":
        return (
            contest(bonus, mine, wrestle(target), boosts["grab_opposed"], False),
            1 - contest(bonus, boosts["keep_hold"], wrestle(target), struggle, True),
        )
    escape = check(wrestle(target), dc, struggle)
    if rules["grapple"] == "homebrew":
        return check(bonus, target["ac"], mine), escape
    turned = ("advantage",) * ("disadvantage" in mine) + ("disadvantage",) * ("advantage" in mine)
    words = boosts["grab_opposed"] + turned
    dodge = check(save(target, "dex"), dc, words + ("disadvantage",) * options["restrained"])
    return 1 - max(check(save(target, "str"), dc, words), dodge), escape


def choke(attacker, target, options, boosts, rules):
    grab, escape = grab_and_escape(attacker, target, options, boosts, rules)
    dc = grip(attacker, options["garrote"], rules)[1]
    saves, needed = check(save(target, "con"), dc, boosts["save"]), rules["choke_failures"]

    # An action gives the chance of each amount of damage to the garrote. Otherwise the victim is free.
    actions = []
    if options["tactic"] in ("best", "escape"):
        actions.append({0: 1 - escape})
    if options["tactic"] in ("best", "garrote") and options["garrote"] in ("soft", "improvised"):
        for attack in target["attacks"]:
            die = strike(attack, (*boosts["garrote_attack"], "disadvantage"), {"ac": rules["garrote_ac"]})
            actions.append({amount: die.probability(amount) for amount in die.outcomes()})
    if options["incapacitated"] or not actions:
        actions = [{0: 1}]

    def turn(action, failures, hp):
        return [
            ((failures + failed, hp - amount), chance * (1 - saves if failed else saves))
            for amount, chance in action.items()
            for failed in (0, 1)
            if amount < hp
        ]

    @cache
    def solved(state):
        """The knockout chance, and the turn that the victim picks."""
        if state[0] == needed:
            return Fraction(1), [(state, 1)]
        values = []
        for action in actions:
            ends = turn(action, *state)
            stays = sum(chance for end, chance in ends if end == state)
            leaves = sum(chance * solved(end)[0] for end, chance in ends if end != state)
            values.append((leaves and leaves / (1 - stays), ends))
        return min(values, key=lambda value: value[0])

    start = 0, rules["garrote_hp"]
    standing, by_round = {start: grab}, []
    for _ in range(10):
        before, standing = standing, defaultdict(Fraction)
        for state, chance in before.items():
            for end, step in solved(state)[1]:
                standing[end] += chance * step
        by_round.append(sum(chance for (failures, _), chance in standing.items() if failures == needed))
    return dc, grab, solved(start)[0], grab * solved(start)[0], tuple(by_round)
