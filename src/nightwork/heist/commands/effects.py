"""Spells and the like, and plain timers."""

from dataclasses import dataclass, replace

from nightwork.dice.modifier import PLAIN, Boost
from nightwork.errors import BadInput
from nightwork.heist.commands.base import Command, in_range
from nightwork.heist.consequences import effects
from nightwork.heist.play import Play
from nightwork.heist.site import lookup
from nightwork.heist.state import Effect
from nightwork.rules.vocabulary import LONGEST_TIME, SKILLS, duration_text
from nightwork.words import fold, one_of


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
