"""What other processes do to a file."""

import multiprocessing
import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha256
from random import Random

from nightwork import BadInput, NightworkError, Refused
from nightwork.heist import AddZone, Damage, Heal, Heist, SetSite, Wait
from nightwork.store import HeistFile, Stale
from tests.heist.random_play import random_command, random_dice

# A fork starts in a millisecond, where a new interpreter takes a third of a second.
PROCESSES = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


def start(job, *arguments):
    """The process, and what it says."""
    heard, said = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=job, args=(said.send, *arguments))
    process.start()
    said.close()
    return process, heard


def everything(heard):
    messages = []
    with heard, suppress(EOFError, OSError):
        while True:
            messages.append(heard.recv())
    return messages


def run(job, *arguments):
    process, heard = start(job, *arguments)
    messages = everything(heard)
    process.join()
    assert process.exitcode == 0
    return messages


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def digest(heist):
    return sha256(repr(heist).encode()).hexdigest()


def play_at_random(file, random):
    """One command, if the rules allow it."""
    dice, pause = random_dice(random)
    with suppress(Refused):
        try:
            return file.do(random_command(file.heist, random), dice, pause=pause)
        except BadInput as error:
            if "cannot be saved" in str(error):
                raise
    return None


def play_for_ever(say, path, seed):
    random, file = Random(seed), HeistFile.open(path)
    while True:
        say((file.revision, digest(file.heist)))
        if random.random() < 0.15 and file.next_undo:
            file.undo()
        else:
            play_at_random(file, random)


def create_for_ever(say, folder, heist):
    for number in range(10_000):
        say(number)
        HeistFile.create(folder / f"{number}.heist", heist).close()


def wait_often(say, path, name, times, barrier):
    with HeistFile.open(path) as file:
        barrier.wait()
        for number in range(times):
            file.do(Wait(1))
            file.do(AddZone(f"{name}-{number}"))
            say(file.revision)


def count_up(say, path, times, barrier):
    """Reads, adds one and writes, which loses counts unless a stale write is refused."""
    with HeistFile.open(path) as file:
        barrier.wait()
        while times:
            file.refresh()
            with suppress(Stale):
                file.do(SetSite(note=str(int(file.heist.site.note or 0) + 1)), revision=file.revision)
                times -= 1


def fill_the_disk(say, path, room):
    import resource

    file = HeistFile.open(path)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    for job in (
        lambda: file.do(SetSite(note="é" * 10_000)),
        lambda: HeistFile.create(
            path.with_name("other.heist"), Heist(site=replace(file.heist.site, note="x" * room))
        ),
    ):
        say(_complaint(job))
    say((file.revision, file.heist.site.note, path.read_bytes()))
    resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    file.do(Damage("gate", 1))


def write_without_rights(say, folder):
    if os.getuid() == 0:
        os.setuid(65534)
    with HeistFile.open(folder / "night.heist") as file:
        say((len(file.heist.guards), _complaint(lambda: file.do(Heal("gate", 1)))))
    say(_complaint(lambda: HeistFile.create(folder / "other.heist")))


def _complaint(job):
    try:
        job()
    except NightworkError as error:
        return f"{type(error).__name__}: {error}"
    return None
