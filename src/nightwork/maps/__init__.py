"""Rooms, ways and pictures from map files, recognised by content."""

from nightwork.maps.limits import MOST_BYTES
from nightwork.maps.loading import heist_of, load_maps, map_files, read_maps
from nightwork.maps.reading import is_map

__all__ = ["MOST_BYTES", "heist_of", "is_map", "load_maps", "map_files", "read_maps"]
