"""What a server keeps from one start to the next: its two links, the heist in play, and who rolls."""

import os
from pathlib import Path
from secrets import token_urlsafe
from tempfile import NamedTemporaryFile
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from nightwork.dice.answers import Digital
from nightwork.errors import BadInput, Fault

Role = Literal["gm", "players"]


def new_key() -> str:
    return token_urlsafe(18)


class Settings(BaseModel):
    gm_key: str = Field(default_factory=new_key, min_length=20)
    players_key: str = Field(default_factory=new_key, min_length=20)
    playing: Path | None = None
    digital: Digital = "guards"

    def key(self, role: Role) -> str:
        return self.gm_key if role == "gm" else self.players_key

    @classmethod
    def read(cls, path: Path) -> "Settings":
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValidationError):
            message = "The screen's settings cannot be read. Delete this file to start with new links."
            raise BadInput(Fault(message, str(path))) from None

    def write(self, path: Path) -> None:
        """Whole or not at all. A temporary file can be read only by its owner, which the keys need."""
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
                draft.write(self.model_dump_json().encode())
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        except OSError as error:
            raise BadInput(Fault(f"Cannot write this file: {error.strerror}.", str(path))) from error
