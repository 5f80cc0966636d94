"""Finding a rule, and searching the rules."""

import pytest

from starhall.screen.rulebook import Rulebook

BOOK = Rulebook("""# Game

Rulings are R-1 to R-12. See [the chart](chart.md) & <b>more</b>.

## Movement (3.3 to 3.9)

**Speed.** Ships move two hexes (3.3.4), or wait (**R-1**).

### Routes (3.7)

- A ship needs a star (3.7.1).
- It may not go back (**R-12**).

| Ship | Speed |
|---|---|
| Scout (3.3.41) | 4 |

## Terms

- **Hexes**: the spaces of the map.
- **Ship**: a piece that moves.
""")


@pytest.mark.parametrize(
    ("rule", "begins"),
    [
        ("R-1", "**Speed"),
        ("r-12", "- It may"),
        ("3.3.4", "**Speed"),
        ("3.3.41", "| Ship"),
        ("3.7", "### Routes"),
        ("3.7.9", "### Routes"),
        ("Movement", "## Movement"),
        ("Routes (3.7)", "### Routes"),
        ("speed", "**Speed"),
        ("ship", "- **Ship"),
    ],
)
def test_a_rule_is_found_where_it_is_set_out(rule, begins):
    assert BOOK.cited(rule).source.startswith(begins)
    assert BOOK.html(BOOK.cited(rule)).count('class="found"') == 1


@pytest.mark.parametrize("rule", ["", "R-2", "9.1", "star", "(", "[a-"])
def test_what_is_not_set_out_is_not_found(rule):
    assert BOOK.cited(rule) is None


def test_a_search_finds_the_passages_with_every_word_and_marks_only_text():
    [(passage, shown)] = BOOK.search("  STAR ship ")
    assert (passage.section, shown.count("<mark>")) == ("Routes (3.7)", 2)
    assert "<th>Speed</th>" in BOOK.search("scout")[0][1]
    assert "<strong>" in BOOK.search("s r-1 wait")[0][1]
    assert BOOK.search("") == BOOK.search(".*") == []


def test_markup_in_the_book_or_in_a_search_stays_text(toy_server):
    assert "See the chart &amp; &lt;b&gt;more" in BOOK.html()
    page = toy_server.http.get("/rules/lodestar", params={"q": '"><i>x'}).text
    assert "<i>x" not in page
    assert "No passages" in page
    assert [toy_server.http.get(it).status_code for it in ("/rules/none", f"/rules/beacons?q={'x' * 201}")] == [
        404,
        400,
    ]
