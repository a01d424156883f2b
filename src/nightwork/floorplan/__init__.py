"""A site as rooms and doorways, for every map to draw. Points are in hundredths of a grid square."""

from nightwork.floorplan.known import Known, known_plan
from nightwork.floorplan.parts import Opening, Room, Storey, level_name
from nightwork.floorplan.plan import FloorPlan, floor_plan

__all__ = ["FloorPlan", "Known", "Opening", "Room", "Storey", "floor_plan", "known_plan", "level_name"]
