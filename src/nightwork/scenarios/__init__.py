"""Scenario files: a site, its guards and a party, ready to play."""

from os import PathLike

from nightwork.creatures import file_named
from nightwork.errors import BadInput, Fault
from nightwork.files.document import parse_document, read_document
from nightwork.heist import Heist
from nightwork.rules.house_rules import HouseRules
from nightwork.scenarios.bundled import BUNDLED, FULL, TUTORIAL, Bundled
from nightwork.scenarios.reading import heist_from
from nightwork.scenarios.writing import scenario_text
from nightwork.words import fold, listed

__all__ = ["BUNDLED", "FULL", "TUTORIAL", "Bundled", "load_scenario", "parse_scenario", "scenario_text"]


def load_scenario(
    source: str | PathLike[str], *, rules: HouseRules | None = None, edition: str = "2024"
) -> Heist:
    """The heist that a scenario file, or the bundled scenario of that name, sets up.

    `rules` replace the scenario's own. `edition` picks the bestiary if the scenario does not.
    """
    if path := file_named(source):
        return heist_from(read_document(path), path.parent, rules, edition)
    for bundled in BUNDLED.values():
        if fold(bundled.name) == fold(source):
            return parse_scenario(bundled.text, bundled.name, rules=rules, edition=edition)
    message = f"There is no such file, and the bundled scenarios are {listed(BUNDLED)}."
    raise BadInput(Fault(message, str(source)))


def parse_scenario(
    text: str, source: str = "scenario", *, rules: HouseRules | None = None, edition: str = "2024"
) -> Heist:
    """As `load_scenario`, for an upload or a paste. It opens no file, whatever the text names."""
    return heist_from(parse_document(text, source), None, rules, edition)
