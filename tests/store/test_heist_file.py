from dataclasses import replace
from random import Random

import pytest

from nightwork import Answers, BadInput, Refused
from nightwork.heist import (
    AddGuard,
    AddZone,
    Damage,
    GoOn,
    Heist,
    Leave,
    SetSite,
    TakeDown,
    Together,
    Wait,
    outlook,
    perform,
)
from nightwork.heist.log import news
from nightwork.heist.state import TABLES
from nightwork.store import HeistFile, Stale
from tests.heist.random_play import busy_site, random_command, random_dice
from tests.heist.tollhouse import WATCHMAN
from tests.store.others import play_at_random, sql

KNOCKOUT = TakeDown("wren", "gate", knockout=True)


def exactly(heist):
    """With the order of its tables, which equality ignores."""
    return heist, [list(getattr(heist, name)) for name in list(TABLES)[1:]]


@pytest.mark.parametrize("seed", range(6))
def test_random_play_undone_redone_and_reopened(tmp_path, seed):
    random = Random(seed)
    with HeistFile.create(tmp_path / "night.heist", busy_site()) as file:
        history = [(exactly(busy_site()), [])]
        for _ in range(200):
            revision = file.revision
            if not (outcome := play_at_random(file, random)) or file.revision == revision:
                continue
            history.append((exactly(outcome.heist), [*history[-1][1], *news(outcome.entries)]))
            if random.random() < 0.2:
                back = random.randint(1, min(8, len(history) - 1))
                forth = random.choice((back, back, back - 1))
                file.undo(back)
                assert (exactly(file.heist), file.log()) == history[-1 - back]
                if forth:
                    file.redo(forth)
                del history[len(history) - back + forth :]
                with HeistFile.open(file.path) as again:
                    assert (exactly(again.heist), again.log()) == history[-1]
        assert len(file.undo(None)) == len(history) - 1 > 50
        assert (exactly(file.heist), file.log()) == history[0]


@pytest.mark.parametrize("seed", range(6))
def test_play_in_a_file_equals_play_in_memory(tmp_path, seed):
    random, heist = Random(seed), busy_site()
    with HeistFile.create(tmp_path / "night.heist", heist) as file:
        for turn in range(200):
            command = random_command(heist, random)
            (dice, pause), (same_dice, _) = random_dice(Random(turn)), random_dice(Random(turn))
            try:
                expected = perform(heist, command, dice, pause=pause)
            except (BadInput, Refused):
                continue
            assert file.do(command, same_dice, pause=pause) == expected
            heist = expected.heist
            assert exactly(file.heist) == exactly(heist)


def test_timers_rewind_with_the_clock(file):
    file.do(KNOCKOUT, Answers("20"))
    coming = outlook.upcoming(file.heist)
    file.do(Wait(3600))
    assert (file.heist.site.clock, [p.kind for p in file.heist.pending]) == (606, ["wakes"])
    file.undo()
    assert (file.heist.site.clock, file.heist.pending, outlook.upcoming(file.heist)) == (6, [], coming)
    assert file.do(Wait(3600)).wait_left == 3000


def test_the_revision_never_repeats_and_guards_against_a_double_tap(file):
    file.do(Wait(6), revision=0)
    file.undo(revision=1)
    for stale in (
        lambda: file.do(Wait(6), revision=0),
        lambda: file.undo(revision=1),
        lambda: file.redo(revision=1),
    ):
        with pytest.raises(Stale):
            stale()
    file.redo(revision=2)
    assert (file.revision, file.heist.site.clock) == (3, 6)


def test_what_is_next_to_undo_and_redo(file):
    assert (file.next_undo, file.next_redo) == (None, None)
    file.do(Damage("gate", 3))
    file.do(Wait(60))
    assert file.undo() == ["1m passed."]
    assert (file.next_undo, file.next_redo) == ("Gate takes 3 damage, and has 8 hp.", "1m passed.")


def test_going_too_far_does_nothing(file):
    file.do(Wait(6))
    for go, why in (
        (lambda: file.undo(2), "only 1 command"),
        (file.redo, "nothing"),
        (lambda: file.undo(0), "at least"),
    ):
        with pytest.raises(BadInput, match=why):
            go()
    assert file.revision == 1


def test_new_play_replaces_what_was_undone_but_the_file_keeps_it(file):
    file.do(KNOCKOUT, Answers("17"))
    file.undo()
    file.do(Wait(6))
    assert (file.next_redo, file.next_undo, file.log()) == (None, "6s passed.", [])
    assert sql(file.path, "SELECT status, answers FROM journal") == [("replaced", '["17"]'), ("done", "[]")]


def test_leaving_can_be_undone(file):
    file.do(Leave())
    file.undo()
    assert file.do(Wait(6)).heist.site.clock == 6


def test_the_players_log_does_not_depend_on_secret_entries(file):
    for points in (1, 2, 3):
        file.do(Damage("wren", points))
        file.do(Damage("gate", points))
    assert [entry.public for entry in file.public_log(2)] == [
        ("Wren takes 2 damage.",),
        ("Wren takes 3 damage.",),
    ]
    assert [entry.text[:12] for entry in file.log(2)] == ["Wren takes 3", "Gate takes 3"]


def test_refresh_tells_of_another_writer_once_even_after_a_read(file):
    with HeistFile.open(file.path) as other:
        other.do(Wait(6))
        other.do(Damage("wren", 1))
        assert not other.refresh()
    assert file.log(1)[0].clock == 6
    assert (file.refresh(), file.refresh(), file.heist.site.clock) == (True, False, 6)


def test_a_copy_stands_alone(file, tmp_path):
    file.do(KNOCKOUT, Answers("20"))
    (path := tmp_path / "odd ?#% nämé").write_bytes(file.copy_bytes())
    with HeistFile.open(path) as copy:
        assert (copy.heist, copy.log(), copy.next_undo) == (file.heist, file.log(), file.next_undo)


def test_an_action_goes_on_after_the_file_is_opened_again(file):
    command = Together((TakeDown("wren", "captain", scramble="Silence", anyway=True),))
    assert file.do(command, Answers("3", digital="none"), pause=True).paused
    with HeistFile.open(file.path) as again:
        outcome = again.do(GoOn(), Answers("55", digital="none"))
    assert (outcome.answers, outcome.heist.guards["captain"].state) == (("3", "55"), "dead")


def test_a_value_that_could_not_be_read_back_is_not_saved(file, tmp_path):
    odd = replace(WATCHMAN, size="vast")
    with pytest.raises(BadInput, match="'vast' is not"):
        file.do(AddGuard(odd))
    assert (file.revision, file.log(), len(file.heist.guards)) == (0, [], 3)
    with pytest.raises(BadInput, match=r"cannot be saved|is not (text|True or False)"):
        HeistFile.create(tmp_path / "odd.heist", Heist(stat_blocks={"odd": odd}))
    assert list(tmp_path.iterdir()) == [file.path]


def typed_while(file, meanwhile, *rolls):
    """Another process does something while a person is asked for the last roll."""
    left = list(rolls)

    def ask(_):
        if len(left) == 1:
            with HeistFile.open(file.path) as other:
                other.do(meanwhile)
        return left.pop(0)

    return Answers(digital="none", ask=ask)


def test_typed_rolls_survive_a_change_that_does_not_touch_them(file):
    file.do(TakeDown("wren", "captain", anyway=True), typed_while(file, AddZone("attic"), "3", "55"))
    assert (file.heist.guards["captain"].state, "attic" in file.heist.zones, file.revision) == (
        "dead",
        True,
        2,
    )


def test_so_do_those_of_an_action_that_goes_on(file):
    file.do(TakeDown("wren", "captain", anyway=True), Answers("3", digital="none"), pause=True)
    assert file.do(GoOn(), typed_while(file, AddZone("attic"), "55")).answers == ("3", "55")
    assert (file.heist.guards["captain"].state, file.heist.underway) == ("dead", {})


@pytest.mark.parametrize(
    "meanwhile", [SetSite(alert="searching"), Damage("captain", 99), Damage("captain", 1)]
)
def test_typed_rolls_are_handed_back_if_they_would_mean_something_else(file, meanwhile):
    with pytest.raises(Stale, match=r"The rolls were 3,55\.") as stale:
        file.do(TakeDown("wren", "captain", anyway=True), typed_while(file, meanwhile, "3", "55"))
    assert (stale.value.answers, file.revision) == (("3", "55"), 1)


def test_commands_done_at_once_reach_the_disk_together_and_are_undone_one_by_one(file):
    before = file.path.read_bytes()
    with file.at_once():
        file.do(AddZone("attic"))
        file.do(AddZone("loft"))
        assert file.path.read_bytes() == before
    with HeistFile.open(file.path) as other:
        assert {"attic", "loft"} <= set(other.heist.zones)
        other.undo()
        assert {"attic", "loft"} & set(other.heist.zones) == {"attic"}


def test_after_an_error_none_of_them_is_saved(file):
    before = file.heist, file.revision
    with pytest.raises(BadInput), file.at_once():  # noqa: PT012
        file.do(AddZone("attic"))
        file.do(Damage("nobody", 1))
    assert (file.heist, file.revision, file.next_undo) == (*before, None)


def test_nothing_is_done_at_once_on_a_heist_that_has_moved_on(file):
    with HeistFile.open(file.path) as other:
        other.do(AddZone("attic"))
    with pytest.raises(Stale), file.at_once():
        file.do(AddZone("loft"))
    assert "loft" not in file.heist.zones
