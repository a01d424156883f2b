"""What happens to the site as a whole: time, noise, effects, a fight, the getaway."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal, get_args

from nightwork.dice.modifier import PLAIN, Boost
from nightwork.errors import BadInput, Refusal, Refused
from nightwork.heist.commands.base import Command, in_range, need_clock
from nightwork.heist.commands.chokes import StartChoke
from nightwork.heist.commands.setup import remove_person
from nightwork.heist.commands.takedowns import TakeDown
from nightwork.heist.consequences import activities, clock, effects, guards, witnesses
from nightwork.heist.play import Play
from nightwork.heist.site import layout, lookup, senses
from nightwork.heist.state import Effect, Fight, Guard, Heist
from nightwork.rules.vocabulary import LONGEST_TIME, ROUND, SKILLS, duration_text
from nightwork.words import counted, fold, one_of

NoiseKind = Literal["scuffle", "shout", "bell"]
Fate = Literal["active", "unconscious", "dead", "gone"]
_FATES = {"active": "is still up", "gone": "has fled"}


def party_zone(heist: Heist, name: str | None) -> str:
    """The zone named or, while the party is together, the one that it is in."""
    if name:
        return lookup.zone(heist, name).id
    zones = {character.zone for character in heist.party.values()} or set(heist.zones)
    if len(zones) != 1:
        raise BadInput("Name the zone: the party is not all in one.")
    return zones.pop()


@dataclass(frozen=True)
class Wait(Command):
    """Let time pass, until something needs a decision. With no time, until all work in hand is done."""

    seconds: int | None = None

    stands_alone = True

    def run(self, play: Play) -> None:
        heist = play.heist
        need_clock(heist)
        if heist.holds:
            message = (
                f"{lookup.labels(heist, heist.holds)} must have a turn first: play the choke, or let go."
            )
            raise Refused([Refusal("choke_in_progress", message)])
        if self.seconds is not None:
            play.waiting_until = heist.site.clock + in_range(self.seconds, 0, LONGEST_TIME, "seconds")
        elif heist.activities:
            play.waiting_for.update(heist.activities)
        else:
            raise BadInput("Nobody is in the middle of anything. Say how long to wait.")


@dataclass(frozen=True)
class Together(Command):
    """Several actions on three. They take the longest of their times, and only those still up can witness."""

    commands: tuple[Command, ...]

    stands_alone = True

    def run(self, play: Play) -> None:
        if not self.commands:
            raise BadInput("Give one or more actions to do together.")
        if alone := next((command for command in self.commands if command.stands_alone), None):
            raise BadInput(f"{type(alone).__name__} cannot be done together with others. Give it on its own.")
        commands = [replace(command, anyway=command.anyway or self.anyway) for command in self.commands]
        _check_attacks(play, commands)
        for command in commands:
            command.run(play)


def _check_attacks(play: Play, commands: list[Command]) -> None:
    """Refuse now what would be refused anyway, before a player has rolled for the first of them."""
    attacks = [command for command in commands if isinstance(command, TakeDown | StartChoke)]
    if len({lookup.guard(play.heist, attack.target).id for attack in attacks}) < len(attacks):
        raise BadInput("Only one character can go for each guard at once. Another can help with a choke.")
    # Any other action may clear the way for those after it, as dropping a body frees the hands.
    for attack, _ in takewhile(lambda pair: pair[0] is pair[1], zip(attacks, commands, strict=False)):
        if not (attack.anyway or play.declared_alert) and (refusals := attack.refusals(play.heist)):
            raise Refused(refusals)


@dataclass(frozen=True)
class MakeNoise(Command):
    """A noise that the GM adds. A bell is an alarm."""

    zone: str | None = None
    kind: NoiseKind = "scuffle"

    def run(self, play: Play) -> None:
        heist = play.heist
        zone, kind = (
            heist.zones[party_zone(heist, self.zone)],
            one_of(self.kind, get_args(NoiseKind), "a noise"),
        )
        if kind != "bell":
            witnesses.make_noise(play, zone.id, kind, f"a {kind}")
            return
        play.allow(
            [] if zone.bell else [Refusal("no_bell", f"There is no bell in {zone.label}.")], self.anyway
        )
        if senses.is_silent_zone(heist, zone.id):
            play.log("consequence", f"The bell in {zone.label} swings in silence.")
        else:
            play.cause(kind="alarm", grade="alarm", zone=zone.id, text=f"The bell rings in {zone.label}.")


@dataclass(frozen=True)
class AddEffect(Command):
    """A preset by its name, or any label with what it does. With only a label and a time it is a timer."""

    label: str
    who: tuple[str, ...] = ()
    zone: str | None = None
    seconds: int | None = None
    """By default a preset's own time; any other effect lasts until it is ended."""
    skill: str | None = None
    boost: Boost = PLAIN
    silent: bool = False
    unseen: bool = False
    asleep: bool = False
    disguised: bool = False

    def run(self, play: Play) -> None:
        heist = play.heist
        base, seconds = effects.PRESETS.get(fold(self.label), (Effect(label=self.label), None))
        if (self.skill is None) != (self.boost == PLAIN):
            raise BadInput("A bonus, advantage or disadvantage needs a skill, and a skill needs one of them.")
        effect = replace(
            base,
            who=tuple(dict.fromkeys(lookup.person(heist, name).id for name in self.who)),
            zone=lookup.zone(heist, self.zone).id if self.zone else None,
            skill=one_of(self.skill, SKILLS, "a skill") if self.skill else base.skill,
            boost=self.boost if self.skill else base.boost,
            silent=base.silent or self.silent,
            unseen=base.unseen or self.unseen,
            asleep=base.asleep or self.asleep,
            disguised=base.disguised or self.disguised,
        )
        seconds = seconds if self.seconds is None else in_range(self.seconds, 1, LONGEST_TIME, "seconds")
        if not (effect.who or effect.zone or (effect.is_plain_timer and seconds)):
            lack = "how long it runs" if effect.is_plain_timer else "whom or which zone it is on"
            raise BadInput(f"Say {lack}.")
        effect = play.add(
            replace(effect, public=base.public and any(who in heist.party for who in effect.who))
        )
        if seconds:
            play.set_timer("effect", effect.id, heist.site.clock + seconds)
        whom = "the party" if lookup.is_whole_party(heist, effect.who) else lookup.labels(heist, effect.who)
        places = [f" on {whom}"] if effect.who else []
        places += [f" in {heist.zones[effect.zone].label}"] if effect.zone else []
        lasting = f", for {duration_text(seconds)}" if seconds else ""
        play.log("action", f"{effect.label}{' and'.join(places)}{lasting}.")


@dataclass(frozen=True)
class EndEffect(Command):
    """End an effect or a timer early."""

    effect: str

    def run(self, play: Play) -> None:
        effects.lift(play, lookup.effect(play.heist, self.effect))


def _join_fight(play: Play, guard: Guard, zone: str) -> None:
    guard = play.change(guard, zone=zone, awareness="aware")
    if _party_is_in(play.heist, zone) and not senses.is_unseen(play.heist, guard):
        guards.spot(play, guard)


def _party_is_in(heist: Heist, zone: str) -> bool:
    return any(character.zone == zone for character in heist.party.values())


def reinforcements(heist: Heist) -> list[tuple[Guard, int]]:
    """Who hears the fight from elsewhere, and after how many rounds each would be there."""
    if not (fight := heist.site.fight):
        return []
    links = layout.distances(heist, fight.zone)
    hearers = [guard for guard in layout.in_earshot(heist, fight.zone, "shout") if guard.zone != fight.zone]
    return [(guard, -(-links[guard.zone] * heist.rules.run_time // ROUND)) for guard in hearers]


@dataclass(frozen=True)
class StartFight(Command):
    """Roll initiative, and run the fight on paper. Takedowns there are barred, and proposals wait."""

    zone: str | None = None

    def run(self, play: Play) -> None:
        heist = play.heist
        if heist.site.fight:
            raise BadInput(
                f"There is already a fight in {heist.zones[heist.site.fight.zone].label}. End it first."
            )
        zone = heist.zones[party_zone(heist, self.zone)]
        play.change_site(fight=Fight(zone.id, heist.site.clock))
        for character in [who for who in heist.party.values() if who.zone == zone.id]:
            activities.abandon(play, character.id)
        for guard in senses.watchers(heist, zone.id):
            _join_fight(play, guard, zone.id)
        coming = [
            f"{guard.label} could be there in {counted(n, 'round')}." for guard, n in reinforcements(heist)
        ]
        text = f"A fight breaks out in {zone.label}."
        public = [text] if _party_is_in(heist, zone.id) else []
        play.log("action", " ".join([text, *(coming or ["No guard elsewhere hears it."])]), public=public)


@dataclass(frozen=True)
class EndFight(Command):
    """Say how long the fight took, what became of each guard, and whether word got out."""

    rounds: int
    fates: Mapping[str, Fate] = field(default_factory=dict)
    """By guard. Any that is left out stays as it is; `gone` has fled the site."""
    word_got_out: bool = False

    def run(self, play: Play) -> None:
        heist = play.heist
        if not (fight := heist.site.fight):
            raise BadInput("There is no fight to end.")
        fates: dict[str, Fate] = {
            lookup.guard(heist, name).id: one_of(fate, get_args(Fate), "a fate")
            for name, fate in self.fates.items()
        }
        # Whoever has a fate came to the fight, and is not walking a patrol meanwhile.
        for who in fates:
            if senses.is_watching(heist, heist.guards[who]):
                _join_fight(play, heist.guards[who], fight.zone)
        clock.pass_time(play, fight.began + in_range(self.rounds, 1, 1000, "rounds") * ROUND)
        play.change_site(fight=None)
        # The rounds of a choke in the fight were played on paper with the rest.
        for hold in [hold for hold in heist.holds.values() if heist.guards[hold.id].zone == fight.zone]:
            play.change(hold, played_to=max(hold.played_to, heist.site.clock))
        told = [f"{heist.guards[who].label} {_FATES.get(fate, f'is {fate}')}." for who, fate in fates.items()]
        for who, fate in fates.items():
            if fate == "gone":
                remove_person(play, heist.guards[who])
            elif fate != heist.guards[who].state:
                guards.set_state(play, heist.guards[who], fate)
        text = f"The fight ends after {counted(self.rounds, 'round')}."
        play.log("action", " ".join([text, *told]), public=[text] if _party_is_in(heist, fight.zone) else [])
        if self.word_got_out:
            for guard in senses.watchers(heist, fight.zone):
                guards.count(play, guard, "alarm")
            text = f"Word of the fight in {heist.zones[fight.zone].label} got out."
            play.cause(kind="alarm", grade="alarm", zone=fight.zone, text=text)


@dataclass(frozen=True)
class Leave(Command):
    """The party leaves the site, and the heist is over."""

    stands_alone = True

    def run(self, play: Play) -> None:
        heist = play.heist
        play.change_site(ended=True, fight=None)
        for table in (heist.proposals, heist.activities, heist.holds, heist.underway, heist.timers):
            table.clear()
        play.log("action", "The party leaves the site.", public=["The party leaves the site."])
