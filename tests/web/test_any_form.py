"""Whatever a form holds, the answer is a command or a clear error."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from nightwork import Answers
from nightwork.bestiary import search
from nightwork.errors import NightworkError
from nightwork.files.creature_file import creature_from
from nightwork.files.document import Document
from nightwork.files.writing import short_creature_data
from nightwork.heist import Heist, perform
from nightwork.scenarios import TUTORIAL, load_scenario
from nightwork.web.actions import ACTIONS
from nightwork.web.creature_form import data_in, form_values
from nightwork.web.fields import Fields

HEIST = load_scenario(TUTORIAL)
SENSIBLE = {"guard": "lookout", "attacker": "tamsin", "who": "borrel", "zone": "yard", "to": "yard"}
NAMES = [
    "guard",
    "who",
    "zone",
    "time",
    "amount",
    "hp",
    "name",
    "label",
    "rounds",
    "lasts",
    "boost",
    "skill",
    "state",
    "clock",
    "hidden",
    "stealth",
    "attack",
    "timer",
    "stops.1.zone",
    "stops.1.stay",
    "stops.2.zone",
    "tasks.1.name",
    "tasks.1.time",
    "loot.1.name",
    "links.1.zone",
    "links.1.link",
]
VALUES = st.sampled_from(["", "0", "-3", "99999", "5m", "lookout", "yard", "door", "+1d4"]) | st.text(
    max_size=8
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(ACTIONS)), st.dictionaries(st.sampled_from(NAMES), VALUES))
def test_any_fields(action, fields):
    with suppress(NightworkError):
        command = ACTIONS[action](Fields((SENSIBLE | fields).items()), HEIST)
        assert isinstance(perform(HEIST, command, Answers(digital="none"), pause=True).heist, Heist)


def test_every_creature_of_the_bestiaries_comes_back_from_its_fields():
    for creature in (*search(edition="2014"), *search(edition="2024")):
        fields = Fields(form_values(short_creature_data(creature)).items())
        assert creature_from(Document(data_in(fields))) == creature
