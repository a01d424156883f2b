"""Every switch and number that a table may change. Files, forms and docs are all made from this list."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

Section = Literal["takedown", "choke", "heist"]


class Row(NamedTuple):
    """A row of the takedown table: the lowest face of each result. Below them all is a Complete Fail."""

    scramble: int
    subdue: int
    clean_kill: int


TABLE: Mapping[str, Row] = {
    "0": Row(1, 2, 2),
    "1/8": Row(1, 2, 3),
    "1/4": Row(1, 2, 4),
    "1/2": Row(1, 2, 5),
    "1": Row(1, 2, 6),
    "2": Row(2, 3, 8),
    "3": Row(2, 4, 9),
    "4": Row(2, 5, 11),
    "5": Row(2, 6, 12),
    "6": Row(3, 7, 14),
    "7": Row(4, 8, 15),
    "8": Row(5, 9, 17),
    "9": Row(6, 11, 18),
    "10": Row(11, 15, 20),
}

_DAY = 24 * 3600


@dataclass(frozen=True)
class Setting:
    """What one house rule is, and what it may be set to."""

    section: Section
    kind: Literal["switch", "flag", "number", "duration", "table"]
    about: str
    ruling: bool = True
    """Whether the default is Nightwork's ruling, not the author's."""
    choices: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = _DAY


def _switch(section: Section, about: str, *choices: str, ruling: bool = True) -> Any:
    return field(default=choices[0], metadata={Setting: Setting(section, "switch", about, ruling, choices)})


def _number(section: Section, about: str, default: int, lowest: int, highest: int, *, ruling: bool) -> Any:
    setting = Setting(section, "number", about, ruling, (), lowest, highest)
    return field(default=default, metadata={Setting: setting})


def _flag(about: str) -> Any:
    return field(default=True, metadata={Setting: Setting("heist", "flag", about, True, ("true", "false"))})


def _shift(state: str, default: int) -> Any:
    return _number("takedown", f"How far {state} shifts a target's CR.", default, -13, 13, ruling=False)


def _dc(about: str, default: int) -> Any:
    return _number("heist", about, default, 1, 40, ruling=True)


def _time(about: str, default: int, lowest: int = 0, section: Section = "heist") -> Any:
    setting = Setting(section, "duration", about, section == "heist", (), lowest)
    return field(default=default, metadata={Setting: setting})


_TABLE = Setting(
    "takedown", "table", "By CR, the lowest face of Scramble, Subdue and Clean Kill.", False, (), 1, 21
)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules in force. Times are in seconds. Read them with `nightwork.house_rules`, which checks them."""

    cr_cap: Literal["both", "effective", "printed"] = _switch(
        "takedown", "Which CR may not pass the limit.", "both", "effective", "printed"
    )
    cr_limit: int = _number("takedown", "The highest CR that can be taken down.", 10, 1, 30, ruling=False)
    alert_shift: Literal["rows", "arithmetic"] = _switch(
        "takedown", "Whether the alert state moves rows in the table or adds to the CR.", "rows", "arithmetic"
    )
    unaware_shift: int = _shift("Unaware", -2)
    suspicious_shift: int = _shift("Suspicious", 1)
    searching_shift: int = _shift("Searching", 2)
    table: Mapping[str, Row] = field(default_factory=lambda: TABLE, hash=False, metadata={Setting: _TABLE})
    negative_modifier: Literal["ignore", "subtract"] = _switch(
        "takedown", "Whether a negative modifier takes Subdue dice away.", "ignore", "subtract"
    )
    contest_ties: Literal["guard", "attacker"] = _switch(
        "takedown", "Who wins a tied Scramble or bluff.", "guard", "attacker"
    )
    alarm: Literal["lockdown", "searching", "step"] = _switch(
        "takedown",
        "What an alarm does: Lockdown, at least Searching, or one state up.",
        "lockdown",
        "searching",
        "step",
    )

    grapple: Literal["homebrew", "srd-2014", "srd-2024"] = _switch(
        "choke",
        "The grab and the escape: the author's version, the 2014 contest or the 2024 saving throw.",
        "homebrew",
        "srd-2014",
        "srd-2024",
    )
    choke_failures: int = _number("choke", "Failed saves that knock a victim out.", 3, 1, 10, ruling=False)
    choke_dc_base: int = _number(
        "choke", "What the DC starts from, before ability and proficiency.", 8, 0, 20, ruling=False
    )
    choked_escape: Literal["plain", "disadvantage"] = _switch(
        "choke", "How a victim rolls to escape.", "plain", "disadvantage", ruling=False
    )
    garrote_ac: int = _number("choke", "The AC of a soft or improvised garrote.", 17, 1, 30, ruling=False)
    garrote_hp: int = _number("choke", "Its hit points.", 12, 1, 30, ruling=False)
    wire_finish: Literal["outright", "death_saves"] = _switch(
        "choke",
        "How a guard dies when a wire is pulled after the knockout. One with no CR always gets death saves.",
        "outright",
        "death_saves",
    )
    knockout_time: int = _time("How long a knockout lasts.", 600, 6, "choke")
    medicine_dc: int = _number("choke", "The Medicine check that wakes a victim.", 10, 1, 40, ruling=True)

    edition: Literal["2024", "2014"] = _switch(
        "heist", "Whose conditions and spells apply where the SRDs differ: 5.2.1's or 5.1's.", "2024", "2014"
    )
    walk_time: int = _time("Walking from one zone to the next.", 30)
    carry_time: int = _time("The same walk with a body.", 60)
    hide_time: int = _time("Hiding a body.", 60)
    bind_time: int = _time("Binding a body.", 60)
    gag_time: int = _time("Gagging a body.", 60)
    shout_time: int = _time("How long the party has to stop a guard who is aware.", 6, 1)
    run_time: int = _time("A guard's run from one zone to the next.", 18, 1)
    check_in_grace: int = _time("How late a check-in is before it counts as missed.", 120)
    check_in_dc: int = _dc("The Deception check to answer a check-in in a guard's place.", 13)
    bonds_dc: int = _dc("A bound guard's one check to work free.", 15)
    bonds_time: int = _time("How long working free takes.", 600, 1)
    calm_time: int = _time("Time with no new cause before the alert drops a state.", 600, 6)
    notice_time: int = _time(
        "How long a guard who is already there takes to notice a body or a theft.", 60, 1
    )
    guards_respond: bool = _flag("Whether guards go to look, search and converge as the alert rises.")
    look_time: int = _time("How long a guard who was sent looks around a zone.", 120, 6)
    pick_time: int = _time("One try at a lock, or at disarming a trap.", 60)
    force_extra: int = _number(
        "heist", "How much harder a lock is to force than to pick.", 5, 0, 20, ruling=True
    )
    search_time: int = _time("Searching a body or a zone.", 60)

    def changes(self) -> dict[str, Any]:
        """The rules that differ from the defaults."""
        if self is DEFAULTS or self == DEFAULTS:
            return {}
        return {
            name: getattr(self, name) for name in SETTINGS if getattr(self, name) != getattr(DEFAULTS, name)
        }


SETTINGS: Mapping[str, Setting] = {rule.name: rule.metadata[Setting] for rule in fields(HouseRules)}
DEFAULTS = HouseRules()
