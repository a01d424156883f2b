"""From cause to proposal to change. Nightwork proposes, and the GM decides; it never nags."""

from collections.abc import Sequence
from dataclasses import replace

from nightwork.heist.consequences import guards
from nightwork.heist.play import Play
from nightwork.heist.site import lookup, senses
from nightwork.heist.state import CONSEQUENCES, Grade, Heist, Proposal
from nightwork.rules.alert import after_alarm, highest, raised
from nightwork.rules.house_rules import HouseRules
from nightwork.rules.vocabulary import Alert

_FOUND = ("witness", "body_found", "theft_found", "post_empty", "noise")


def alert_after(alert: Alert, grade: Grade | None, rules: HouseRules) -> Alert:
    match grade:
        case "hint":
            return raised(alert, ceiling="searching")
        case "proof":
            return highest(raised(alert), "searching")
        case "alarm":
            return after_alarm(alert, rules)
        case None:
            return alert


def calmest(heist: Heist) -> Alert:
    """The state that calm never goes below."""
    return highest(heist.site.starting_alert, "suspicious" if heist.site.has_proof else "unaware")


def changes(heist: Heist, proposal: Proposal) -> list[str]:
    """What accepting it would change, as things now stand."""
    found = []
    if (alert := alert_after(heist.site.alert, proposal.grade, heist.rules)) != heist.site.alert:
        found.append(f"The site goes from {heist.site.alert.title()} to {alert.title()}.")
    if newly_aware := _newly_aware(heist, proposal):
        found.append(f"{lookup.labels(heist, newly_aware)} will know where the party is.")
    if proposal.waking:
        guard = heist.guards[proposal.guards[0]]
        if guard.state == "unconscious":
            found.append(f"{guard.label} is awake, with {guard.wakes_with} hp.")
        if proposal.waking == "free" and guard.bound:
            found.append(f"{guard.label} is free.")
        if proposal.waking == "struggles":
            found.append(f"{guard.label} starts on the knots.")
    return found


def propose(play: Play) -> None:
    """Turn this moment's causes into proposals, and let those that would change nothing go to the log."""
    heist = play.heist
    for cause in _merged(heist, play.causes):
        if changes(heist, cause):
            play.change_site(proposals_made=heist.site.proposals_made + 1)
            play.add(replace(cause, id=str(heist.site.proposals_made)))
            play.log("consequence", cause.text)
        else:
            play.log("consequence", f"{cause.text} Nothing changes.")
            carry_out(play, cause)
    play.causes.clear()
    meeting = [who for proposal in heist.pending if proposal.kind == "encounter" for who in proposal.guards]
    leave_meetings(play, [who for who in meeting if not senses.is_watching(heist, heist.guards[who])])
    for proposal in heist.pending:
        if not changes(heist, proposal):
            play.remove(proposal)
            carry_out(play, proposal)


def meeting_text(heist: Heist, zone: str, characters: Sequence[str], watch: Sequence[str]) -> str:
    meets = lookup.subject(heist, characters, "meets", "meet")
    return f"{meets} {lookup.labels(heist, watch)} in {heist.zones[zone].label}."


def leave_meetings(play: Play, who: Sequence[str]) -> None:
    """Take some guards or characters out of the open encounters. One that has lost a side is off."""
    gone = set(who)
    for met in [p for p in play.heist.proposals.values() if p.kind == "encounter"]:
        party, watch = (
            tuple(one for one in side if one not in gone) for side in (met.characters, met.guards)
        )
        if not (party and watch):
            play.remove(met)
        elif (party, watch) != (met.characters, met.guards):
            text = meeting_text(play.heist, met.zone, party, watch)
            play.change(met, characters=party, guards=watch, aware=watch, text=text)


def carry_out(play: Play, proposal: Proposal, alert: Alert | None = None) -> None:
    """Make a proposal's changes, with `alert` in place of the state that its grade would give."""
    heist = play.heist
    for who in _newly_aware(heist, proposal):
        play.change(heist.guards[who], awareness="aware")
    if proposal.kind == "alarm":
        for who in proposal.aware:
            guards.count(play, heist.guards[who], "alarm")
    if proposal.waking:
        _wake(play, proposal)
    for who in proposal.bodies:
        guards.count(play, heist.guards[who], "body_found")
    if proposal.grade in ("proof", "alarm"):
        play.change_site(has_proof=True)
    if proposal.grade or alert:
        set_alert(play, alert or alert_after(heist.site.alert, proposal.grade, heist.rules))


def set_alert(play: Play, alert: Alert, why: str = "The site goes") -> None:
    """Also starts the wait for calm again."""
    play.cancel_timer("calm", "")
    if alert != (before := play.heist.site.alert):
        play.change_site(alert=alert)
        play.log("alert", f"{why} from {before.title()} to {alert.title()}.")


def _wake(play: Play, proposal: Proposal) -> None:
    guard = play.heist.guards[proposal.guards[0]]
    if guard.state == "unconscious":
        guard = guards.come_round(play, guard)
    if proposal.waking == "struggles":
        play.set_timer("works_free", guard.id, play.now + play.heist.rules.bonds_time)
    elif proposal.waking == "free" or not guard.bound:
        play.change(guard, bound=False, gagged=False)


def _newly_aware(heist: Heist, proposal: Proposal) -> list[str]:
    seeing = (heist.guards[who] for who in proposal.aware)
    return [guard.id for guard in seeing if guard.state == "active" and guard.awareness != "aware"]


def _merged(heist: Heist, causes: list[Proposal]) -> list[Proposal]:
    """In the order of the table and then by guard. All that is found in one zone at once is one cause."""

    def order(cause: Proposal) -> tuple[int, int, int]:
        return (
            cause.at,
            CONSEQUENCES.index(cause.kind),
            min((heist.guards[g].number for g in cause.guards), default=0),
        )

    merged: dict[object, Proposal] = {}
    for index, cause in enumerate(sorted(causes, key=order)):
        family = "found" if cause.kind in _FOUND else "alarm" if cause.kind == "alarm" else index
        if first := merged.get(key := (cause.at, cause.zone, family)):
            chorus = family == "alarm" and first.guards and cause.guards
            more = f"{lookup.labels(heist, cause.guards)} joins in." if chorus else cause.text
            cause = replace(
                first,
                text=first.text if more in first.text else f"{first.text} {more}",
                guards=tuple(dict.fromkeys(first.guards + cause.guards)),
                aware=tuple(dict.fromkeys(first.aware + cause.aware)),
                bodies=first.bodies + cause.bodies,
                can_run=first.can_run and cause.can_run,
            )
        merged[key] = cause
    return list(merged.values())
