"""Reads a mailbox over IMAP. A mail is marked as seen only once what came of it is stored."""

import logging
import ssl
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Self

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError

from starhall.hall import Hall, StoreError
from starhall.mail.servers import TIMEOUT, MailServer
from starhall.mail.sorting import LARGEST_MAIL, sort

logger = logging.getLogger(__name__)


class Mailbox:
    def __init__(self, hall: Hall, server: MailServer, every: float) -> None:
        self.hall, self.server, self.every = hall, server, every
        self.failure: str | None = None
        self._tls = ssl.create_default_context()
        self._closed, self._reading = Event(), Lock()
        self._thread = Thread(target=self._work, name="mailbox", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join()

    def _work(self) -> None:
        while not self._closed.is_set():
            try:
                self.read()
            except (OSError, IMAPClientError, StoreError) as error:
                if str(error) != self.failure:
                    logger.error("The mailbox cannot be read, so deadlines of games by mail wait: %s", error)
                self.failure = str(error)
            else:
                self.failure = None
            self._closed.wait(self.every)

    def read(self) -> None:
        """Every unseen mail, oldest first."""
        server, began = self.server, self.hall.clock()
        with self._reading, self.hall.store.database.claim("mailbox") as mine:
            if not mine:
                return
            imap = IMAPClient(
                server.host, server.port, ssl=server.security == "tls", ssl_context=self._tls, timeout=TIMEOUT
            )
            try:
                if server.security == "starttls":
                    imap.starttls(self._tls)
                imap.login(server.user, server.password)
                imap.select_folder(server.folder)
                for number in sorted(imap.search("UNSEEN")):
                    if self._closed.is_set():
                        return
                    self._take(imap, number)
                imap.logout()
            finally:
                with suppress(OSError):
                    imap.shutdown()
            self.hall.watch.mailbox_was_read(began)

    def _take(self, imap: IMAPClient, number: int) -> None:
        for sized in imap.fetch(number, "RFC822.SIZE").values():  # Nothing, if it has just been deleted.
            too_large = sized[b"RFC822.SIZE"] > LARGEST_MAIL
            section = "HEADER" * too_large
            for fetched in imap.fetch(number, f"BODY.PEEK[{section}]<0.{LARGEST_MAIL}>").values():
                try:
                    sort(self.hall, fetched[f"BODY[{section}]<0>".encode()], too_large)
                except StoreError:
                    raise
                except Exception:  # One bad mail must not stop all that come after it.
                    logger.exception("A mail could not be dealt with. It is left in the mailbox, flagged.")
                    imap.add_flags(number, rb"\Flagged", silent=True)
        imap.add_flags(number, SEEN, silent=True)
