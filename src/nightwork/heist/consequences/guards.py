"""What can befall a guard, whichever action or timer brings it about."""

from nightwork.dice.requests import D20
from nightwork.heist.consequences import checks
from nightwork.heist.play import Play
from nightwork.heist.site import layout, senses
from nightwork.heist.state import Consequence, Guard, Heist, Hold, Proposal, Sighting
from nightwork.rules.vocabulary import State, duration_text


def put_down(play: Play, guard: Guard, state: State) -> Guard:
    guard = play.heist.guards[guard.id]
    stat_block = play.heist.stat_blocks[guard.stat_block]
    wakes_with = stat_block.wakes_with(guard.hp) if guard.state == "active" else guard.wakes_with
    # A fresh knockout gets its full time, whatever came of the last one.
    _forget_waking(play, guard)
    return play.change(guard, state=state, hp=0, wakes_with=wakes_with, awareness="none")


def come_round(play: Play, guard: Guard) -> Guard:
    """It knows that someone is about, but not where."""
    play.cancel_timer("wakes", guard.id)
    return play.change(guard, state="active", hp=guard.wakes_with, awareness="wary")


def wake_early(play: Play, guard: Guard) -> Guard:
    _forget_waking(play, guard)
    guard = come_round(play, guard)
    play.log("action", f"{guard.label} is woken, with {guard.hp} hp.")
    stir(play, guard, f"{where(play.heist, guard)} is awake")
    return guard


def _forget_waking(play: Play, guard: Guard) -> None:
    play.cancel_timer("wakes", guard.id)
    uncount(play, guard, "wakes")
    for proposal in [p for p in play.heist.proposals.values() if p.waking and guard.id in p.guards]:
        play.remove(proposal)


def get_loose(play: Play, guard: Guard) -> None:
    """Out of a grab or a choke, it knows where the party is and has a fresh reason to shout."""
    play.heist.holds.pop(guard.id, None)
    uncount(play, play.change(guard, awareness="aware"), "alarm")


def break_hold(play: Play, hold: Hold) -> None:
    attacker, victim = play.heist.party[hold.attacker], play.heist.guards[hold.id]
    get_loose(play, victim)
    play.log("action", f"{attacker.label}'s hold on {victim.label} is broken.")


def set_state(play: Play, guard: Guard, state: State) -> Guard:
    return come_round(play, guard) if state == "active" else put_down(play, guard, state)


def count(play: Play, guard: Guard, kind: Consequence) -> None:
    """Note that this cause has had its turn."""
    if kind not in (counted := play.heist.guards[guard.id].counted):
        play.change(guard, counted=(*counted, kind))


def uncount(play: Play, guard: Guard, kind: Consequence) -> None:
    """Let this cause come up again."""
    play.change(guard, counted=tuple(k for k in play.heist.guards[guard.id].counted if k != kind))


def spot(play: Play, guard: Guard) -> str:
    """Reveal a guard to the players. Gives the name that they know it by."""
    if play.heist.guards[guard.id].sighting is None:
        number = play.heist.site.guards_spotted + 1
        play.change_site(guards_spotted=number)
        play.change(guard, sighting=Sighting(number, guard.zone, guard.state))
    return public_name(play.heist.guards[guard.id])


def public_name(guard: Guard) -> str:
    assert guard.sighting
    return f"{guard.appears_as} {guard.sighting.number}"


def raise_alarm(play: Play, guard: Guard, why: str, *, sees_it: tuple[str, ...] = ()) -> None:
    """A guard shouts. If nobody can hear, the GM is offered a run for help in place of the alarm."""
    heist = play.heist
    count(play, guard, "alarm")
    if guard.bound and not guard.gagged:
        count(play, guard, "wakes")  # this is its calling out
    hearers = layout.hearing_shout(heist, guard) if senses.has_voice(heist, guard) else []
    help_at = None if hearers or not senses.can_leave(heist, guard) else layout.nearest_help(heist, guard)
    text = f"{why} {_heard_by(hearers)}"
    if help_at:
        text += f" The nearest help is in {heist.zones[help_at[0]].label}, {duration_text(help_at[1])} away."
    play.cause(
        kind="alarm",
        grade="alarm",
        zone=guard.zone,
        text=text,
        guards=(guard.id,),
        aware=sees_it,
        can_run=help_at is not None,
    )


def way_to_help(heist: Heist, alarm: Proposal) -> tuple[str, int] | None:
    """Where the guard behind an alarm would run and for how long, if it still can."""
    runner = heist.guards[alarm.guards[0]] if alarm.can_run else None
    return layout.nearest_help(heist, runner) if runner and senses.can_leave(heist, runner) else None


def stir(play: Play, guard: Guard, why: str) -> None:
    """A victim comes round: it calls out at once or, if bound and gagged, tests its bonds."""
    heist = play.heist
    count(play, guard, "wakes")
    if not (guard.bound and guard.gagged):
        call_out(play, guard, why, "wakes")
        return
    request = D20(checks.BONDS, senses.creature_of(heist, guard).wrestle(), heist.rules.bonds_dc)
    slips = play.roll_in_secret(request, "", guard.label).success
    fate = f"will work free in {duration_text(heist.rules.bonds_time)}" if slips else "cannot work free"
    play.log("consequence", f"{guard.label} {fate}.")
    text = f"{why}, bound and gagged, and {fate}."
    play.cause(
        kind="wakes", zone=guard.zone, text=text, guards=(guard.id,), waking="struggles" if slips else "wakes"
    )


def call_out(play: Play, guard: Guard, why: str, waking: str) -> None:
    text = f"{why} and calls out. {_heard_by(layout.hearing_shout(play.heist, guard))}"
    ids = (guard.id,)
    play.cause(kind="wakes", grade="proof", zone=guard.zone, text=text, guards=ids, bodies=ids, waking=waking)


def miss_check_in(play: Play, guard: Guard, text: str, *, tried: bool = False) -> None:
    count(play, guard, "missed_check_in")
    play.cause(
        kind="missed_check_in", grade="hint", zone=guard.zone, text=text, guards=(guard.id,), tried=tried
    )


def where(heist: Heist, guard: Guard) -> str:
    return f"{guard.label} ({heist.zones[guard.zone].label})"


def _heard_by(hearers: list[Guard]) -> str:
    if not hearers:
        return "No other guard can hear it."
    others = f" and {len(hearers) - 1} more" if len(hearers) > 1 else ""
    return f"It is heard by {hearers[0].label}{others}."
