"""A game's rules for reading at the table: `rulebook.md` in its package, cut into passages that can be found."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

FILE = "rulebook.md"
MOST_WORDS = 8  # Of a search.

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("link_open", lambda *_: "")  # They lead to files, which the server does not have.
_MARKDOWN.add_render_rule("link_close", lambda *_: "")
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="wide" tabindex="0"><table>')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")


class Passage(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table."""

    id: str
    section: str
    source: str  # Markdown that can stand alone.
    words: str  # Its own, on one line and in lower case.
    bold: Sequence[str]
    level: int = 0  # Of a heading.


class Rulebook:
    def __init__(self, source: str) -> None:
        tokens = _MARKDOWN.parse(source)
        self.passages = tuple(_passages(tokens, source.splitlines()))
        self._html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})

    @property
    def contents(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.level == 2]

    def html(self, found: Passage | None = None) -> Markup:
        marked = f' id="{found.id}"' if found else None
        return Markup(self._html.replace(marked, f'{marked} class="found" tabindex="-1"') if marked else self._html)

    def cited(self, rule: str) -> Passage | None:
        """Where a heading, a term or a rule's number is set out. A number that is not there stands for its section."""
        rule = " ".join(rule.lower().split())
        within = re.compile(rf"(?<![\w.-]){re.escape(rule)}(?!\w|\.\d)").search
        tests: list[Callable[[Passage], object]] = [
            lambda it: it.level > 1 and rule in (it.words, re.split(r" \(|:", it.words)[0]),
            lambda it: it.bold and it.bold[0] in (rule, f"{rule}s") and it.words.startswith(it.bold[0]),
            lambda it: rule in it.bold,
            lambda it: it.level > 1 and within(it.words),
            lambda it: any(map(within, it.bold)),
            lambda it: re.search(r"\d", rule) and within(it.words),
        ]
        for test in tests if rule else ():
            if found := next(filter(test, self.passages), None):
                return found
        section = re.fullmatch(r"(\d.*)[. ]\w+", rule)
        return self.cited(section[1]) if section else None

    def search(self, query: str) -> list[tuple[Passage, Markup]]:
        """The passages that hold every word, with those marked."""
        words = query.lower().split()[:MOST_WORDS]
        found = (it for it in self.passages if words and it.level != 1 and all(word in it.words for word in words))
        return [(it, Markup() if it.level else _marked(_MARKDOWN.render(it.source), words)) for it in found]


@cache
def rulebook_of(package: str) -> Rulebook:
    """The game's own, if it has one, and then the rules that hold at every table."""
    texts = (files(it) / FILE for it in (package, __package__))
    return Rulebook("\n".join(text.read_text(encoding="utf-8") for text in texts if text.is_file()))


def _passages(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Passage]:
    section, table_head = "", 0
    for place, token in enumerate(tokens):
        if token.map is None:
            continue
        first, end = token.map
        if token.type == "table_open":
            table_head = first
        row = token.type == "tr_open" and first != table_head
        if row or (token.type, token.level) in (("heading_open", 0), ("paragraph_open", 0), ("list_item_open", 1)):
            level = int(token.tag[1]) if token.type == "heading_open" else 0
            section = tokens[place + 1].content if level else section
            token.attrSet("id", name := f"line-{first + 1}")
            source = "\n".join([*(lines[table_head : table_head + 2] if row else ()), *lines[first:end]])
            own = " ".join(" ".join(lines[first:end]).lower().split())
            bold = [words.rstrip(".:") for words in re.findall(r"\*\*(.+?)\*\*", own)]
            yield Passage(name, section, source, re.sub(r"^[-#| ]+|[*`]", "", own), bold, level)


def _marked(html: str, words: Sequence[str]) -> Markup:
    sought = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(f"<[^>]*>|&\\w+;|({sought})", re.IGNORECASE)
    return Markup(pattern.sub(lambda match: f"<mark>{match[1]}</mark>" if match[1] else match[0], html))
