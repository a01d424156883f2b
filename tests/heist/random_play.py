"""A GM who does anything at all, for tests of what must always hold."""

from random import Random

from nightwork import Answers, Boost, NightworkError, house_rules
from nightwork import heist as h
from nightwork.rules.vocabulary import ALERTS, AWARENESS, STATES
from tests.heist.tollhouse import CAPTAIN, FIGHTER, WATCHMAN, tollhouse


def busy_site():
    table = tollhouse()
    lock = h.Task(name="lock", skill="sleight_of_hand", noisy=True, unlocks="office")
    table.do(h.SetZone("hall", bell=True, tasks=(lock,), loot=(h.Loot(name="vase"),)))
    table.do(
        h.AddGuard(WATCHMAN, "quick", patrol=(h.Stop("stairs", 50), h.Stop("hall", 20), h.Stop("office", 45)))
    )
    table.do(h.AddGuard(WATCHMAN, "twin", post="yard", check_in=300))
    return table.heist


def random_command(heist, random):
    def pick(*options):
        return random.choice(options)

    def one(things):
        return random.choice([*things] or ["nothing"])

    def maybe():
        return random.random() < 0.3

    who, zone, proposal = one(heist.party), one(heist.zones), one(heist.proposals)
    near = [g.id for g in heist.guards.values() if who in heist.party and g.zone == heist.party[who].zone]
    guard = one(near if near and not maybe() else heist.guards)
    patrol = tuple(h.Stop(one(heist.zones), pick(6, 40, 300)) for _ in range(pick(1, 2, 3)))
    if heist.pending and not maybe():
        kinds = (h.Accept, h.Dismiss, h.Dismiss, h.Sneak, h.Bluff, h.RunForHelp, h.RunForHelp)
        return pick(*kinds)(proposal)
    if heist.underway and maybe():
        return pick(h.GoOn, h.GoOn, h.Cancel)(one(heist.underway))
    if random.random() < 0.15:
        return h.Together(tuple(random_command(heist, random) for _ in range(pick(2, 3))))
    brisk = dict.fromkeys(("walk_time", "bind_time", "check_in_grace"), "0s")
    return pick(
        h.SetRules(house_rules(pick({}, {}, brisk, {"alarm": "step", "wire_finish": "death_saves"}))),
        h.AddEffect("knock", seconds=pick(3, 20, 45)),
        pick(h.SetGuard(guard, bound=maybe()), h.SetGuard(guard, bound=True, gagged=maybe())),
        pick(h.SetGuard(guard, post=zone), h.SetGuard(guard, hidden=pick(0, 12), check_in=pick(0, 60))),
        h.SetGuard(guard, conditions=pick((), (), ("restrained",), ("stunned",), ("deafened",))),
        h.SetZone(zone, tasks=pick((), (h.Task(name="lock"),)), loot=(h.Loot(name="vase"),)),
        h.SetCharacter(who, hp=pick(0, 20, 20, 20)),
        *[h.Wait(pick(6, 60, 600, 5000, None))] * 4,
        *[h.Move(zone, pick((), (who,)), anyway=maybe())] * 3,
        *[h.TakeDown(who, guard, knockout=not maybe(), reaction=pick("call", "attack"), anyway=maybe())] * 3,
        h.StartChoke(
            who, guard, garrote=pick("none", "soft", "wire"), rounds=pick(None, 0, 1), anyway=maybe()
        ),
        h.ChokeRound(one(heist.holds), action=pick(None, "bang", "escape"), rounds=pick(1, None)),
        h.EndChoke(one(heist.holds), knockout=maybe()),
        h.Finish(who, guard, wire=maybe()),
        pick(h.Hide, h.Bind, h.Gag, h.Stash, h.Carry, h.Drop, h.Wake, h.AnswerCheckIn)(guard, anyway=maybe()),
        pick(h.Stash, h.Carry)(guard),
        pick(h.DoTask("lock"), h.TakeLoot("vase"), h.MakeNoise(zone, pick("scuffle", "shout", "bell"))),
        pick(h.Damage(pick(who, guard), pick(3, 50), knockout=maybe()), h.Heal(pick(who, guard), 20)),
        h.AddEffect(
            pick("sleep", "silence", "disguise", "invisibility", "tick"), (pick(who, guard),), seconds=90
        ),
        h.AddEffect(pick("sleep", "silence"), zone=zone),
        pick(
            h.EndEffect(one(heist.effects)),
            h.AddEffect("x", (who,), skill="stealth", boost=Boost(advantage=True)),
        ),
        pick(h.StartFight(zone), *[h.EndFight(3, {guard: pick(*STATES, "gone")}, word_got_out=maybe())] * 4),
        pick(h.SetSite(alert=pick(*ALERTS)), h.SetSite(clock=max(0, heist.site.clock + pick(-300, 900)))),
        pick(h.SetGuard(guard, state=pick(*STATES)), h.SetGuard(guard, awareness=pick(*AWARENESS))),
        pick(
            h.SetGuard(guard, zone=zone), h.SetGuard(guard, patrol=patrol), h.SetGuard(guard, spotted=maybe())
        ),
        pick(h.SetCharacter(who, zone=zone), h.SetTimer(one(heist.timers), pick(0, 100))),
        pick(h.AddGuard(WATCHMAN, patrol=patrol, check_in=200), h.AddGuard(CAPTAIN), h.Remove(guard)),
        pick(h.AddZone("attic", open=(zone,)), h.RemoveZone(zone), h.AddCharacter(FIGHTER), h.Remove(who)),
        h.Together(
            (h.TakeDown(who, guard), pick(h.Move(zone), h.StartChoke(one(heist.party), one(heist.guards))))
        ),
    )


def random_dice(random):
    """The dice for one command, and whether it may pause."""
    if random.random() < 0.15:
        return Answers(
            ["roll"] * random.randint(0, 1), digital="guards", random=Random(random.random())
        ), True
    return Answers(random=Random(random.random())), False


def random_game(seed, commands):
    """Each command that was taken, with the heist before it and its outcome."""
    random, heist = Random(seed), busy_site()
    for _ in range(commands):
        command = random_command(heist, random)
        dice, pause = random_dice(random)
        try:
            outcome = h.perform(heist, command, dice, pause=pause)
        except NightworkError:
            continue
        yield heist, command, outcome
        heist = outcome.heist
