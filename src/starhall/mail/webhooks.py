"""Notices by webhook, to the hosts that the operator has allowed."""

import ssl
from collections.abc import Collection

import httpx

from starhall.hall import Declined
from starhall.hall.outbox import Parcel, Undelivered
from starhall.hall.seating import is_fit
from starhall.hall.site import is_loopback, page_for
from starhall.mail import wording

TIMEOUT = 5


class Webhooks:
    def __init__(self, hosts: Collection[str], site: str) -> None:
        """Each of `hosts` is a name, with a port if it is not the scheme's own."""
        self.hosts, self.site = sorted({host.lower() for host in hosts}), site
        self._tls = ssl.create_default_context()

    def check(self, text: str) -> None:
        """It is read by the library that calls it, so the two cannot differ about its host."""
        try:
            url = httpx.URL(text)
            allowed = url.netloc.decode() in self.hosts and not url.userinfo and is_fit(text)
            secure = url.scheme == "https" or (url.scheme == "http" and is_loopback(url.host))
        except (httpx.InvalidURL, UnicodeError):
            raise Declined("That is not a URL.") from None
        if not (allowed and secure):
            raise Declined(f"This server calls webhooks only by https, at {', '.join(self.hosts)}.")

    def __call__(self, parcel: Parcel) -> None:
        try:
            self.check(parcel.address)  # The list may have been cut since.
            # Only the status is read, so an endless answer costs nothing.
            with httpx.stream(
                "POST", parcel.address, json=self._body(parcel), timeout=TIMEOUT, verify=self._tls, trust_env=False
            ) as answer:
                if not answer.is_success:
                    redirect = ", and redirects are not followed" * answer.is_redirect
                    raise Undelivered(f"The webhook answered with status {answer.status_code}{redirect}.")
        except Declined as declined:
            raise Undelivered(str(declined)) from None
        except httpx.HTTPError as error:
            raise Undelivered("The webhook cannot be reached, or its certificate is not trusted.") from error

    def _body(self, parcel: Parcel) -> dict[str, object]:
        """Chat services show `text` or `content` to a whole room, so those hold no name and no seat's link."""
        notice = parcel.notice
        said = (f"{wording.headline(parcel)}.", f"Seat: {parcel.seat}.", notice.text, wording.deadline(notice))
        line = " ".join((*filter(None, said), self.site))
        about = {"id": notice.id, "kind": notice.kind, "game": notice.game, "table": parcel.table_id}
        seat = {"seat": parcel.seat, "name": notice.name, "link": page_for(self.site, "seat", parcel.tokens["seat"])}
        more = {"progress": notice.progress, "due": notice.due, "winners": notice.winners}
        return {**about, **seat, **more, "text": line, "content": line}
