"""Whose work this stands on, as every page, sheet and export says it."""

SYSTEMS = (
    "The takedown is the Stealth Takedown System from theaiguy.gg "
    "(https://theaiguy.gg/homebrew/stealth-takedown). "
    "The choke is the choke-out mechanics by Mason Beck (https://masonbeckfiction.com). "
    "Nightwork is unofficial: it restates their mechanics in its own words, and neither author endorses it."
)

# Each SRD prescribes its own wording.
SRD = {
    "2024": (
        "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of "
        "the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the "
        "Creative Commons Attribution 4.0 International License, available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
    "2014": (
        "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of "
        "the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. "
        "The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available "
        "at https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
}

CREDITS = (SYSTEMS, *SRD.values())
