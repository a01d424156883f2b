"""The site on paper: the GM's map, and a blank one for the players."""

from nightwork.sheets.maps.gm import gm_map
from nightwork.sheets.maps.players import players_map

__all__ = ["gm_map", "players_map"]
