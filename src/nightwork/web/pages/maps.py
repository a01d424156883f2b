"""The pictures under the map."""

from fastapi import APIRouter, HTTPException
from starlette.responses import Response

from nightwork.pictures import media_type
from nightwork.web.rendering import Page
from nightwork.web.screen import InPlay

router = APIRouter(prefix="/map")
PAGE = Page(router)

_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


@router.get("/picture/{digest}")
async def picture(digest: str, playing: InPlay) -> Response:
    if not (content := playing.heist.pictures.get(digest)):
        raise HTTPException(404)
    return Response(content, media_type=media_type(content), headers=_FOR_GOOD)
