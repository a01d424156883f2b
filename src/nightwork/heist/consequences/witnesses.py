"""Who notices a round of takedowns and grabs: whoever is still up afterwards."""

from nightwork.dice.requests import D20
from nightwork.heist.consequences import checks, guards, proposals
from nightwork.heist.play import Assault, Play
from nightwork.heist.site import layout, lookup, senses
from nightwork.heist.site.layout import Loudness
from nightwork.heist.state import Guard, Person
from nightwork.rules.alert import highest


def notice_assaults(play: Play) -> None:
    heist = play.heist
    for assault in play.assaults:
        target = heist.guards[assault.target]
        others = [guard for guard in senses.watchers(heist, target.zone) if guard.id != target.id]
        if assault.alarm:
            why = f"{guards.where(heist, target)} raises the alarm."
            guards.raise_alarm(play, target, why, sees_it=tuple(guard.id for guard in others))
            continue
        if assault.searching:
            proposals.set_alert(play, highest(heist.site.alert, "searching"))
        if senses.in_fight(heist, target):
            continue  # its end says whether word got out
        seen = bool(others) and _witnessed(play, assault, others)
        if assault.messy and not seen:
            make_noise(play, target.zone, "scuffle", f"the struggle with {target.label}", target)
    play.assaults.clear()


def make_noise(play: Play, zone: str, loudness: Loudness, what: str, source: Person | None = None) -> None:
    heist = play.heist
    muffled = source is not None and senses.is_silenced(heist, source)
    if hearers := [] if muffled else [guard.id for guard in layout.in_earshot(heist, zone, loudness)]:
        text = f"A noise in {heist.zones[zone].label} reaches {lookup.labels(heist, hearers)}: {what}."
        play.cause(kind="noise", grade="hint", zone=zone, text=text, guards=tuple(hearers))
    else:
        play.log("consequence", f"No guard hears {what}.")


def _witnessed(play: Play, assault: Assault, others: list[Guard]) -> bool:
    heist = play.heist
    attacker, target = heist.party[assault.attacker], heist.guards[assault.target]
    eyes = {guard.id: senses.passive_perception(heist, guard) for guard in others}
    best = max(eyes.values())
    step = play.roll(D20(checks.UNWITNESSED, senses.check(heist, attacker, "stealth"), best), attacker.label)
    # Not for the players: the roll alone would tell them that someone else is there.
    play.log(
        "action", f"{attacker.label} tries not to be seen by {lookup.labels(heist, eyes)}. {step.meaning}"
    )
    if step.success:
        return False
    total = best - 1 if step.total is None else step.total
    seeing = tuple(who for who, passive in eyes.items() if passive > total)
    attack = f"{attacker.label}'s attack on {guards.where(heist, target)}"
    play.cause(
        kind="witness",
        grade="proof",
        zone=target.zone,
        text=f"{attack} is seen by {lookup.labels(heist, seeing)}.",
        guards=seeing,
        aware=seeing,
        bodies=(target.id,) if target.is_down else (),
    )
    return True
