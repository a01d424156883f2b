"""What `--json` prints. Scripts rely on these keys."""

from typing import Any

from nightwork.heist import Heist, Outcome, outlook
from nightwork.heist.commands.chokes import odds_from_here
from nightwork.heist.state import Character, Guard, Hold, Underway
from nightwork.heist.underway import standing
from nightwork.store import HeistFile


def heist_data(file: HeistFile, outcome: Outcome | None = None) -> dict[str, object]:
    heist = file.heist
    outcome = outcome or Outcome(heist)
    return {
        "revision": file.revision,
        **_some(heist.site, "name clock alert fight ended note"),
        "party": [_person(heist, character) for character in heist.party.values()],
        "guards": [_guard(heist, guard) for guard in heist.guards.values()],
        "zones": [_some(zone, "id label open doors bell tasks loot note") for zone in heist.zones.values()],
        "effects": [
            _some(effect, "id label who zone skill boost silent unseen asleep disguised")
            for effect in heist.effects.values()
        ],
        "holds": [_hold(heist, hold) for hold in heist.holds.values()],
        "unfinished": [_unfinished(heist, action) for action in heist.underway.values()],
        "pending": outlook.pending(heist),
        "upcoming": outlook.upcoming(heist),
        "wait_left": outcome.wait_left,
        "log": outcome.entries,
    }


def _some(thing: object, names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names.split()}


def _person(heist: Heist, who: Guard | Character) -> dict[str, object]:
    return _some(who, "id label zone hp conditions note") | {"max_hp": heist.stat_blocks[who.stat_block].hp}


def _guard(heist: Heist, guard: Guard) -> dict[str, object]:
    return {
        **_person(heist, guard),
        **_some(guard, "state awareness bound gagged carried_by post patrol check_in"),
        "hidden": guard.hiding is not None,
        "spotted": guard.sighting is not None,
    }


def _hold(heist: Heist, hold: Hold) -> dict[str, object]:
    return {
        "target": hold.id,
        **_some(hold, "attacker garrote failures"),
        "knockout": odds_from_here(heist, hold),
    }


def _unfinished(heist: Heist, action: Underway) -> dict[str, object]:
    stands = standing(heist, action)
    return {
        "id": action.id,
        "answers": stands.answers,
        "needs": stands.question and str(stands.question),
        "problem": stands.problem or None,
    }
