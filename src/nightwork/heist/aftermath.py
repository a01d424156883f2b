"""What follows every command: witnesses, the time that it takes, and all that happens meanwhile."""

import sys

from nightwork.heist import clock, proposals, witnesses
from nightwork.heist.commands.base import Command
from nightwork.heist.commands.chokes import play_round
from nightwork.heist.play import Play
from nightwork.rules.vocabulary import duration_text


def play_out(play: Play, command: Command) -> None:
    command.run(play)
    _finish_round(play)
    while play.choking_on and not play.heist.pending:
        victims, play.choking_on = play.choking_on, {}
        for victim in filter(play.heist.holds.__contains__, victims):
            play_round(play, play.heist.holds[victim], victims[victim])
        _finish_round(play)
    if play.waiting_until is not None or play.waiting_for:
        _wait(play)


def _finish_round(play: Play) -> None:
    witnesses.notice_assaults(play)
    clock.pass_time(play, play.now)
    if play.causes or play.heist.proposals:
        proposals.propose(play)
        # With the last proposal gone, a calm that was held back is due.
        clock.pass_time(play, play.now)


def _wait(play: Play) -> None:
    heist, began, end = play.heist, play.heist.site.clock, play.waiting_until

    def over() -> bool:
        finished = end is None and play.waiting_for.isdisjoint(heist.activities)
        return bool(finished or heist.pending or heist.holds or play.reminded)

    clock.run_until(play, sys.maxsize if end is None else end, over)
    if end is not None:
        left = end - heist.site.clock
        rest = f", with {duration_text(left)} of the wait left" if left else ""
        play.log("time", f"{duration_text(heist.site.clock - began)} passed{rest}.")
