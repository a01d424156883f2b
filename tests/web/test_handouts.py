from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from nightwork.scenarios import TUTORIAL, load_scenario
from nightwork.store import HeistFile
from tests.sheets.sites import pages
from tests.web.gm import GM
from tests.web.serving import Served


def download(gm, name):
    with gm.page.expect_download() as coming:
        gm.tap(name)
    return coming.value


def test_the_reference_needs_no_heist(any_gm):
    any_gm.go("Print")
    printed = download(any_gm, "Download the PDF")
    assert (printed.suggested_filename, len(pages(printed.path().read_bytes()))) == ("nightwork.pdf", 2)
    any_gm.tick("The reference")
    any_gm.tap("Download the PDF")
    any_gm.sees("Choose at least one", "#notice")


@pytest.mark.installed
def test_a_download_outlasts_the_next_taps(gm):
    gm.tap("Pike's Ferry")
    gm.go("Print")
    held = []
    gm.page.route("**/print/pdf?*", lambda route: held.append(route))
    with gm.page.expect_download() as coming:
        gm.tap("Download the PDF")
        gm.sees("being made", "#notice")
        gm.go("Table")
        gm.tap("+1 min")
        for route in held:
            route.continue_()
    assert "Lookout" in "".join(pages(coming.value.path().read_bytes()))
    gm.sees("1:00", "#clock")


def test_the_heist_in_play_under_its_house_rules(tmp_path, visit):
    HeistFile.create(tmp_path / "ferry.heist", load_scenario(TUTORIAL)).close()
    with Served(tmp_path / "data", tmp_path / "ferry.heist") as served:
        gm = GM(visit(served.gm_link))
        gm.go("Print")
        gm.tick("Letter")
        gm.tick("A card for each")
        printed = download(gm, "Download the PDF").path().read_bytes()
        text = "".join(pages(printed))
        assert ("Leverage‡" in text, "Lookout" in text, "Charactercards" in text) == (True, True, False)
        assert PdfReader(BytesIO(printed)).pages[0].mediabox.width == 612

        note = download(gm, "Markdown")
        assert note.suggested_filename == "ferry-markdown.md"
        assert "Leverage‡" in note.path().read_text(encoding="utf-8")
        assert "Lookout" in download(gm, "Roll20").path().read_text(encoding="utf-8")
        with ZipFile(download(gm, "Foundry").path()) as archive:
            assert "takedown-macro.json" in archive.namelist()

        player = visit(served.players_link)
        for path in ("/gm/print/pdf?parts=heist", "/gm/print/export?kind=markdown"):
            assert player.request.get(served.url + path).status in (401, 403)
