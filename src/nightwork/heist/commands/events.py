"""What happens to the site as a whole: time, noise, effects, a fight, the getaway."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from nightwork.dice.modifier import PLAIN, Boost
from nightwork.errors import BadInput, Refusal, Refused
from nightwork.heist import activities, clock, effects, guards, layout, lookup, senses, witnesses
from nightwork.heist.commands.base import Command, in_range, need_clock
from nightwork.heist.commands.setup import remove_person
from nightwork.heist.play import Play
from nightwork.heist.state import Effect, Fight, Guard, Heist
from nightwork.rules.vocabulary import LONGEST_TIME, ROUND, SKILLS, duration_text
from nightwork.words import counted, fold, one_of

NoiseKind = Literal["scuffle", "shout", "bell"]
Fate = Literal["active", "unconscious", "dead", "gone"]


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

    def run(self, play: Play) -> None:
        if not self.commands or any(isinstance(command, Together) for command in self.commands):
            raise BadInput("Give one or more plain actions to do together.")
        for command in self.commands:
            replace(command, anyway=command.anyway or self.anyway).run(play)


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
            zone=self.zone and lookup.zone(heist, self.zone).id,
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
        places = [lookup.labels(heist, effect.who), effect.zone and heist.zones[effect.zone].label]
        on = "".join(f" on {place}" for place in places if place)
        play.log("action", f"{effect.label}{on}{f', for {duration_text(seconds)}' if seconds else ''}.")


@dataclass(frozen=True)
class EndEffect(Command):
    """End an effect or a timer early."""

    effect: str

    def run(self, play: Play) -> None:
        effects.lift(play, lookup.effect(play.heist, self.effect))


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
            guards.spot(play, play.change(guard, awareness="aware"))
        coming = [
            f"{guard.label} could be there in {counted(n, 'round')}." for guard, n in reinforcements(heist)
        ]
        text = f"A fight breaks out in {zone.label}."
        play.log("action", " ".join([text, *(coming or ["No guard elsewhere hears it."])]), public=[text])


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
                guards.spot(play, play.change(heist.guards[who], zone=fight.zone, awareness="aware"))
        clock.pass_time(play, fight.began + in_range(self.rounds, 1, 1000, "rounds") * ROUND)
        play.change_site(fight=None)
        told = [f"{heist.guards[who].label} is {fate}." for who, fate in fates.items()]
        for who, fate in fates.items():
            if fate == "gone":
                remove_person(play, heist.guards[who])
            elif fate != heist.guards[who].state:
                guards.set_state(play, heist.guards[who], fate)
        text = f"The fight ends after {counted(self.rounds, 'round')}."
        play.log("action", " ".join([text, *told]), public=[text])
        if self.word_got_out:
            for guard in senses.watchers(heist, fight.zone):
                guards.count(play, guard, "alarm")
            text = f"Word of the fight in {heist.zones[fight.zone].label} got out."
            play.cause(kind="alarm", grade="alarm", zone=fight.zone, text=text)


@dataclass(frozen=True)
class Leave(Command):
    """The party leaves the site, and the heist is over."""

    def run(self, play: Play) -> None:
        heist = play.heist
        if heist.site.ended:
            raise BadInput("The party has already left.")
        play.change_site(ended=True, fight=None)
        for table in (heist.proposals, heist.activities, heist.holds, heist.underway):
            table.clear()
        play.log("action", "The party leaves the site.", public=["The party leaves the site."])
