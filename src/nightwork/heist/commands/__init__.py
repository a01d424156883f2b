"""Everything that can be done in a heist. A module here declares its commands, and is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from nightwork.heist.commands.base import Command
from nightwork.heist.state import COMMANDS

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

BY_NAME: dict[str, type[Command]] = {
    kind.listing.name: kind for kind in COMMANDS.members.values() if kind.is_typed
}
"""As people name them: `takedown`, `set-guard`."""
