"""Finding what a mail's sender wrote, as against what they quoted."""

import re
from collections.abc import Iterator
from email.message import EmailMessage
from typing import NamedTuple, cast

from inscriptis.html_engine import Inscriptis
from lxml import etree, html

from starhall.sheets import BadSheet, decode

MOST_PARTS, DEEPEST = 100, 10

# How programs that do not put ">" before a quotation begin one.
_QUOTATION = re.compile(
    r"^[^\S\n]*(?:-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original) ?-{2,}"
    r"|\*?(?:From|Von|De|Da|Van) ?:\*?.*\n(?:.*\n)?[^\S\n]*\*?(?:Sent|Date|Gesendet|Envoyé|Enviado|Inviato|Verzonden)"
    r"(?: el)? ?:)",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED_HTML = "//blockquote | //*[contains(@class, 'yahoo_quoted')]"
_AUTOMATIC_SUBJECT = re.compile(r"\s*(auto(matic)?[ -]?(reply|response)|auto:|out of (the )?office|undeliver)", re.I)


class Texts(NamedTuple):
    own: list[str]  # The body less its quotations, and each attached file.
    nested: list[str]  # The same of each attached mail that a person wrote.
    quoted: list[str]
    faults: list[str]


def is_automatic(mail: EmailMessage) -> bool:
    """An absence note, a bounce or a list's mail. To answer it could start a loop."""
    return (
        str(mail.get("Auto-Submitted", "no")).partition(";")[0].strip().lower() != "no"
        or str(mail.get("Precedence", "")).strip().lower() in ("bulk", "junk", "list", "auto_reply")
        or any(header in mail for header in ("X-Autoreply", "X-Autorespond"))
        or str(mail.get("Return-Path", "")).strip() == "<>"
        or mail.get_content_type() == "multipart/report"
        or bool(_AUTOMATIC_SUBJECT.match(str(mail.get("Subject", ""))))
    )


def texts_of(mail: EmailMessage) -> Texts:
    texts = Texts([], [], [], [])
    for count, (part, nested) in enumerate(_leaves(mail, nested=False, depth=0)):
        if count >= MOST_PARTS:
            raise BadSheet(f"A mail has at most {MOST_PARTS} parts.")
        try:
            written, quoted = _read(part)
        except BadSheet as fault:
            texts.faults.append(f"An attached file cannot be read. {fault}")
        except LookupError:
            texts.faults.append("Its character set is unknown.")
        else:
            (texts.nested if nested else texts.own).append(written)
            texts.quoted.append(quoted)
    return texts


def _leaves(part: EmailMessage, nested: bool, depth: int) -> Iterator[tuple[EmailMessage, bool]]:
    if depth > DEEPEST:
        raise BadSheet(f"A mail's parts nest at most {DEEPEST} deep.")
    if not part.is_multipart():
        if part.get_content_maintype() == "text" or part.get_content_type() == "application/octet-stream":
            yield part, nested
        return
    children = cast(list[EmailMessage], part.get_payload())
    if part.get_content_maintype() == "message":
        children, nested = [child for child in children if not is_automatic(child)], True
    elif part.get_content_subtype() == "alternative" and (body := part.get_body(("plain", "html"))):
        # Its branches say the same, but a branch may also hold the attachments.
        files = (it for child in children for it, _ in _leaves(child, nested, depth + 1) if it.get_filename())
        children = [cast(EmailMessage, body), *(it for it in files if it is not body)]
    for child in children:
        yield from _leaves(child, nested, depth + 1)


def _read(part: EmailMessage) -> tuple[str, str]:
    """What was written, and what was quoted."""
    if part.get_filename() and part.get_content_charset() in (None, "utf-8", "us-ascii"):
        text = decode(cast(bytes, part.get_payload(decode=True)))  # A file as it was saved.
    else:
        text = cast(bytes, part.get_payload(decode=True)).decode(part.get_content_charset("utf-8"), "replace")
    text, quoted = text.replace("\r\n", "\n"), ""
    if part.get_content_subtype() == "html":
        text, quoted = _from_html(text)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, drop_space=str(part.get_param("delsp", "")).lower() == "yes")
    start = next((it.start() for it in _QUOTATION.finditer(text)), len(text))
    return text[:start], text[start:] + quoted


def _from_html(markup: str) -> tuple[str, str]:
    try:
        page = html.document_fromstring(markup.encode(), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:  # It is empty.
        return "", ""
    whole = Inscriptis(page).get_text()
    for quotation in page.xpath(_QUOTED_HTML):
        quotation.drop_tree()
    return Inscriptis(page).get_text(), whole


def _unflowed(text: str, drop_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces, open_at = [], None
    for line in text.split("\n"):
        rest = line.lstrip(">")
        depth, rest = len(line) - len(rest), rest.removeprefix(" ")
        flows = rest.endswith(" ") and rest != "-- "
        pieces += ["" if depth == open_at else "\n" + ">" * depth, rest[:-1] if flows and drop_space else rest]
        open_at = depth if flows else None
    return "".join(pieces).removeprefix("\n")
