import pytest

from nightwork import (
    Answers,
    BadInput,
    Boost,
    Choke,
    ChokeOdds,
    Refused,
    Takedown,
    TakedownOdds,
    choke_odds,
    play_choke,
    play_takedown,
    takedown_odds,
)
from tests.rules.cast import CAPTAIN, FIGHTER, ROGUE, choke, codes, guard, hero, house, takedown

TAKEDOWNS = [
    ({}, {"in_combat": True}, "in_combat"),
    ({}, {"movement_spent": False}, "movement"),
    ({}, {"aware": True}, "target_aware"),
    ({}, {"wary": True}, ""),
    ({}, {"alert": "lockdown"}, "lockdown"),
    ({"cr": 10}, {}, ""),
    ({"cr": 11}, {}, "cr_too_high"),
    ({"cr": 11}, {"alert": "unaware"}, "cr_too_high"),
    ({"cr": 10}, {"alert": "suspicious"}, "cr_too_high"),
    ({"cr": 12}, {"alert": "unaware", "rules": house(cr_cap="effective")}, ""),
    ({"cr": 9}, {"alert": "searching", "rules": house(cr_cap="effective")}, "cr_too_high"),
    ({"cr": 10}, {"alert": "searching", "rules": house(cr_cap="printed")}, ""),
    ({"cr": 11}, {"alert": "unaware", "rules": house(cr_cap="printed")}, "cr_too_high"),
    ({"cr": 15}, {"rules": house(cr_limit=15)}, ""),
    ({"cr": 4}, {"rules": house(cr_limit=3)}, "cr_too_high"),
    ({"legendary_resistance": True}, {}, "legendary_resistance"),
    *(({"type": kind}, {}, "anatomy") for kind in ("construct", "ooze", "elemental", "undead")),
    ({"type": "plant"}, {}, ""),
    ({"type": "undead", "takedown": True}, {}, ""),
    ({"takedown": False}, {}, "anatomy"),
    ({"immunities": ["poison", "unconscious"]}, {}, ""),
    ({"immunities": ["poison"]}, {"method": "Poison"}, "immune"),
    ({"immunities": ["poison"]}, {"method": "piercing", "knockout": True}, ""),
    ({"immunities": ["unconscious"]}, {"knockout": True}, "immune"),
    (
        {"cr": 20, "type": "undead", "legendary_resistance": True, "immunities": ["poison", "unconscious"]},
        {
            "in_combat": True,
            "movement_spent": False,
            "aware": True,
            "alert": "lockdown",
            "method": "poison",
            "knockout": True,
        },
        "in_combat movement target_aware lockdown cr_too_high legendary_resistance anatomy immune",
    ),
]
CHOKES = [
    ({}, {"hands_free": False}, "hands"),
    ({"size": "large"}, {}, ""),
    ({"size": "tiny"}, {}, ""),
    ({"size": "huge"}, {}, "too_large"),
    ({"neck": "covered"}, {}, "neck_covered"),
    ({}, {"neck_covered": True}, "neck_covered"),
    ({"ac": 20, "cr": 20, "legendary_resistance": True}, {"aware": True}, ""),
    *(({"type": kind}, {}, "anatomy") for kind in ("construct", "undead", "ooze", "elemental", "plant")),
    ({"swarm": True}, {}, "anatomy"),
    ({"immunities": ["grappled"]}, {}, "anatomy"),
    ({"neck": "none"}, {}, "anatomy"),
    ({"type": "undead", "neck": "exposed"}, {}, ""),
    ({"immunities": ["unconscious"]}, {}, "immune"),
    ({"type": "undead", "immunities": ["unconscious"]}, {}, "anatomy"),
    ({"type": "undead", "neck": "exposed", "immunities": ["unconscious"]}, {}, "immune"),
    (
        {"size": "huge", "neck": "covered", "type": "plant"},
        {"hands_free": False},
        "hands too_large neck_covered anatomy",
    ),
]


def overruled(result):
    return [note.text for note in result.notes if note.source == "gm"]


@pytest.mark.parametrize(("target", "options", "expected"), TAKEDOWNS)
def test_who_may_try_a_takedown(target, options, expected):
    attempt = Takedown(ROGUE, guard(**target), **options)
    odds, anyway = TakedownOdds.of(attempt), TakedownOdds.of(attempt, anyway=True)
    assert codes(odds) == codes(anyway) == expected.split()
    assert odds.allowed == anyway.allowed == (not expected)
    assert anyway.down > 0
    if expected:
        assert (odds.tiers, odds.subdue, odds.scramble, odds.down) == (None,) * 4
        with pytest.raises(Refused) as refused:
            play_takedown(attempt, Answers(digital="none"))
        assert refused.value.refusals == odds.refusals
    result = play_takedown(attempt, Answers("20"), anyway=bool(expected))
    assert result.target_hp == 0
    assert overruled(result) == [f"Overruled: {refusal.message}" for refusal in odds.refusals]


@pytest.mark.parametrize(("target", "options", "expected"), CHOKES)
def test_who_may_be_choked(target, options, expected):
    attempt = Choke(FIGHTER, guard(**target), **options)
    odds, anyway = ChokeOdds.of(attempt), ChokeOdds.of(attempt, anyway=True)
    assert codes(odds) == codes(anyway) == expected.split()
    assert odds.allowed == anyway.allowed == (not expected)
    assert anyway.knockout > 0
    if expected:
        assert (odds.dc, odds.grab, odds.knockout_once_held, odds.knockout, odds.by_round) == (
            15,
            *[None] * 4,
        )
        with pytest.raises(Refused) as refused:
            play_choke(attempt, Answers(digital="none"))
        assert refused.value.refusals == odds.refusals
    result = play_choke(attempt, Answers("pass release"), anyway=bool(expected))
    assert overruled(result) == [f"Overruled: {refusal.message}" for refusal in odds.refusals]


def test_size_is_judged_against_the_attackers():
    assert codes(choke_odds(hero(size="small"), guard(size="large"))) == ["too_large"]
    assert choke("fail", hero(size="large"), guard(size="huge")).ending == "missed"


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_subdue_is_not_offered_against_what_cannot_be_held(condition):
    target = guard(hp=200, immunities=[condition])
    odds = takedown_odds(ROGUE, target)
    assert (odds.allowed, odds.scramble.subdue, odds.down) == (True, None, odds.tiers.clean_kill)
    assert takedown("1 miss", target=target).steps[-1].key == "silence"
    with pytest.raises(Refused, match="Subdue is not offered"):
        takedown("", target=target, scramble="subdue")
    assert takedown("1 pass", target=target, scramble="subdue", anyway=True).target == "dead"
    assert takedown("1 pass", target=target, scramble="abort").alert == "searching"


@pytest.mark.parametrize(
    ("action", "options", "message"),
    [
        (Takedown, {"alert": "suspicous"}, "Did you mean suspicious"),
        (Takedown, {"ability": "luck"}, "not an ability"),
        (Takedown, {"method": "pillow"}, "not a damage type or a condition"),
        (Takedown, {"scramble": "run"}, "not a Scramble option"),
        (Takedown, {"check": "cooking"}, "not a skill"),
        (Takedown, {"reaction": "flee"}, "not a reaction"),
        (Takedown, {"attack": "Axe"}, "not one of Wren's attacks"),
        (Takedown, {"dc": 0}, "Use 1 to 50"),
        (Takedown, {"dc": 51}, "Use 1 to 50"),
        (Takedown, {"hp": 0}, "already down"),
        (Takedown, {"boosts": {"grab": Boost()}}, "not a roll that can be boosted"),
        (Choke, {"garrote": "silk"}, "not a garrote"),
        (Choke, {"tactic": "bite"}, "not a tactic"),
        (Choke, {"hp": -1}, "already down"),
        (Choke, {"garrote": "soft", "finish": True}, "Only a wire"),
        (Choke, {"boosts": {"table": Boost()}}, "not a roll that can be boosted"),
    ],
)
def test_bad_options(action, options, message):
    with pytest.raises(BadInput, match=message):
        action(ROGUE, CAPTAIN, **options)


def test_options_in_any_spelling():
    attempt = Takedown(
        ROGUE, CAPTAIN, alert="Unaware", check="Sleight of Hand", boosts={"Free Attack": Boost()}
    )
    assert (attempt.alert, attempt.check, list(attempt.boosts)) == (
        "unaware",
        "sleight_of_hand",
        ["free_attack"],
    )
