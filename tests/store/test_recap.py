from dataclasses import replace
from html import escape

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nightwork import heist as h
from nightwork.heist.log import Entry
from nightwork.heist.recap import recap
from tests.heist.tollhouse import tollhouse


def test_a_guard_who_is_awake_and_bound_counts_as_down():
    table = tollhouse()
    table.do(h.SetGuard("gate", bound=True))
    assert "Guards down: 1 tied up." in recap(table.heist, table.log)


def test_an_evening_is_told():
    table = tollhouse()
    table.do(h.SetZone("yard", loot=(h.Loot(name="purse"), h.Loot(name="crate"))))
    table.log.clear()
    table.do(h.TakeDown("wren", "gate", knockout=True), "14")
    for command in (h.Stash("gate"), h.TakeLoot("purse"), h.Damage("captain", 4), h.SetSite(alert="alert")):
        table.do(command)
    assert "The heist is 3m 6s in" in recap(table.heist, table.log)
    table.do(h.Leave())
    lines = recap(table.heist, table.log).splitlines()
    expected = [
        "# A heist",
        "The party left after 3m 6s, with the site at **Alert**. Guards down: 1 unconscious. "
        "House rules: guards respond false.",
        "- purse (Yard): taken by Wren",
        "- crate (Yard): not taken",
        "| Wren | Yard | 33 of 33 |",
        "| Gate (Watchman) | Yard | unconscious, bound, gagged and hidden |",
        "| Rounds (Watchman) | Hall | on duty |",
        "| Captain (Toll Captain) | Office | 36 of 40 hp |",
        "- `2:06` Wren gags Gate.",
        "- `3:06` **The site goes from Unaware to Alert.**",
    ]
    assert [line for line in lines if line in expected] == expected
    assert any(line.startswith("  - Wren strikes from hiding: 14 against") for line in lines)


def test_what_other_lines_imply_is_left_out():
    table = tollhouse()
    table.do(h.AddEvent("A dog barks", at="30s", raises="hint", zone="yard"))
    table.log.clear()
    for command in (h.Wait(600), h.Accept(), h.Wait(0)):
        table.do(command)
    assert {"30s passed.", "Accepted: A dog barks."} < {entry.text for entry in table.log}
    assert recap(table.heist, table.log).partition("## What happened")[2].split("\n")[2:-1] == [
        "- `0:30` A dog barks.",
        "- `0:30` **The site goes from Unaware to Alert.**",
    ]


SITE = tollhouse().heist


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text('ab1 .)(\\`*_[]<>|~#&;!-+=:/\n"', min_size=1).filter(str.strip))
@example("<script>alert(1)</script>")
@example("![x](http://example.com/a.png)")
@example("1. one")
def test_users_text_stays_text(words):
    heist = SITE.copy()
    heist.site = replace(heist.site, name=words)
    heist.guards["gate"] = replace(heist.guards["gate"], label=words)
    heist.zones["yard"] = replace(heist.zones["yard"], loot=(h.Loot(name=words),))
    page = (
        MarkdownIt()
        .enable(["table", "strikethrough"])
        .render(recap(heist, [Entry(clock=0, kind="edit", text=words)]))
    )
    shown = escape(" ".join(words.split()))
    for place in (
        "<h1>{}</h1>",
        "<td>{} (Watchman)</td>",
        "<li>{} (Yard): not taken</li>",
        "</code> {}</li>",
    ):
        assert place.format(shown) in page
