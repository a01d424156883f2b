"""Each roll of a takedown in words: what it is for, what it means, and whose rule that is."""

from nightwork.dice.requests import Purpose

TABLE = Purpose(
    "table",
    "attacker",
    "{attacker} strikes from hiding",
    {
        "complete_fail": "Complete Fail: the alarm goes up.",
        "scramble": "Scramble: {attacker} has one action to save it.",
        "subdue": "Subdue: {target} struggles.",
        "clean_kill": "Clean Kill: {target} goes down without a sound.",
    },
    "author",
    "A d20 with nothing added, against the target's CR as the alert state shifts it. Ruling: by rows.",
    house_rules=("table", "alert_shift", "unaware_shift", "suspicious_shift", "searching_shift"),
)
SUBDUE_DICE = Purpose(
    "subdue_dice",
    "attacker",
    "Subdue dice",
    {"fail": "Not enough: it comes to a Scramble.", "pass": "{target} goes down, but not quietly."},
    "author",
    "Level + 1 + ability modifier in d6, against current hit points. Ruling: a short roll deals no damage.",
    house_rules=("negative_modifier",),
)
SILENCE = Purpose(
    "silence",
    "attacker",
    "Silence: {attacker} attacks",
    {"miss": "A miss, and {target} screams.", "hit": "A hit.", "critical": "A critical hit."},
    "author",
    "One attack with advantage. Ruling: the attack likeliest to drop the target, unless one is named.",
    against="AC",
)
SILENCE_DAMAGE = Purpose(
    "silence_damage",
    "attacker",
    "Damage",
    {"fail": "{target} is still standing, and screams.", "pass": "{target} drops, and nobody is alerted."},
    "ruling",
    "Sneak Attack counts, and the damage stays.",
)


def _contest(key: str, title: str, fails: str, passes: str, basis: str) -> Purpose:
    basis += " Ruling: both sides roll, and a tie goes to the guard."
    results = {"fail": fails, "pass": passes}
    return Purpose(key, "attacker", title, results, "author", basis, house_rules=("contest_ties",))


SUBDUE = _contest(
    "subdue",
    "Subdue: {attacker} wrestles",
    "{target} breaks away and alerts the site.",
    "{target} is restrained and silenced, and is finished next round.",
    "Athletics or Acrobatics, contested.",
)
ABORT = _contest(
    "abort",
    "Abort: {attacker} slips away",
    "{attacker} is seen, and the alarm goes up.",
    "{target} is alarmed, but has lost {attacker}.",
    "Stealth against Perception.",
)
REDIRECT = _contest(
    "redirect",
    "Redirect: {attacker} shifts the blame",
    "{target} is not fooled, and raises the alarm.",
    "{target} blames something else.",
    "Deception against Insight.",
)
CREATIVE = Purpose(
    "creative",
    "attacker",
    "Creative: {attacker} tries an idea",
    {"fail": "It does not work, and the alarm goes up.", "pass": "It works."},
    "author",
    "The player's idea, with a check and an outcome that the GM names.",
)
FREE_ATTACK = Purpose(
    "free_attack",
    "target",
    "{target} strikes back",
    {"miss": "A miss.", "hit": "A hit.", "critical": "A critical hit."},
    "author",
    "After a Complete Fail the target attacks or calls for help. Ruling: the GM chooses.",
    against="AC",
)
FREE_ATTACK_DAMAGE = Purpose(
    "free_attack_damage",
    "target",
    "Damage",
    {"fail": "{attacker} is hurt.", "pass": "{attacker} drops to 0 hit points."},
    "srd",
    "The attack's own damage.",
)
