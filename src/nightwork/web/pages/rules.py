"""The quick reference under the rules in force, and the form that changes them."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from nightwork.files.document import Document
from nightwork.files.house_rules_file import house_rules_from
from nightwork.heist import SetRules
from nightwork.rules.house_rules import DEFAULTS, HouseRules
from nightwork.rules.presets import PRESETS, preset_of
from nightwork.rules.reference import reference
from nightwork.web.fields import Fields, Given
from nightwork.web.rendering import Page, go_to, page
from nightwork.web.screen import InPlay, OnScreen

router = APIRouter(prefix="/rules")
PAGE = Page(router, "Rules")


def house_rules_in(given: Fields, prefix: str = "rules") -> HouseRules:
    """Reads what the macro in `parts/house_rules.html` asks for. An empty field is the default."""
    return house_rules_from(Document(given.under(prefix).nested()))


@router.get("")
async def show(request: Request, screen: OnScreen) -> Response:
    rules = screen.sitting.heist.rules if screen.sitting else DEFAULTS
    return page(request, "rules.html", sections=reference(rules))


@router.get("/house")
async def show_form(request: Request, sitting: InPlay) -> Response:
    return page(request, "house_rules.html", presets=PRESETS, in_force=preset_of(sitting.heist.rules))


@router.post("/house")
async def change(screen: OnScreen, sitting: InPlay, given: Given) -> Response:
    sitting.check(given.raw("seen"))
    preset = given.choice("preset", PRESETS)
    sitting.do(SetRules(PRESETS[preset].rules if preset else house_rules_in(given)))
    screen.announce()
    return go_to("/gm/rules/house")
