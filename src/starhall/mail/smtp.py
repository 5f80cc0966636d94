"""Notices by mail."""

import logging
import smtplib
import ssl
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from starhall.engine import BadSetup
from starhall.hall.outbox import Parcel, Undelivered
from starhall.hall.requests import EMAIL
from starhall.hall.site import page_for
from starhall.mail import wording
from starhall.mail.servers import TIMEOUT, MailServer

logger = logging.getLogger(__name__)

POLICY = SMTP.clone(cte_type="7bit", max_line_length=998)  # Folding would encode a long link's header.


class Mailer:
    def __init__(self, server: MailServer, sender: str, site: str, takes_replies: bool) -> None:
        if not EMAIL.fullmatch(sender.lower()):
            raise BadSetup("--mail-from needs a plain address, such as games@example.org.")
        self.server, self.site, self.takes_replies = server, site, takes_replies
        self.sender = Address("Starhall", addr_spec=sender)
        self._tls = ssl.create_default_context()

    def __call__(self, parcel: Parcel) -> None:
        try:
            with self._connection() as smtp:
                if self.server.security == "starttls":
                    smtp.starttls(context=self._tls)
                if self.server.user:
                    smtp.login(self.server.user, self.server.password)
                smtp.send_message(self._message(parcel), self.sender.addr_spec, [parcel.address])
        except OSError as error:  # SMTP's and TLS's errors among them.
            logger.info("SMTP: %s", type(error).__name__ if isinstance(error, smtplib.SMTPException) else error)
            raise Undelivered(_cause(error)) from error

    def _connection(self) -> smtplib.SMTP:
        server, name = self.server, self.sender.domain  # Without a name, each connection would look one up.
        if server.security == "tls":
            return smtplib.SMTP_SSL(server.host, server.port, name, timeout=TIMEOUT, context=self._tls)
        return smtplib.SMTP(server.host, server.port, name, timeout=TIMEOUT)

    def _message(self, parcel: Parcel) -> EmailMessage:
        notice, tokens, message = parcel.notice, parcel.tokens, EmailMessage(POLICY)
        message["From"], message["To"] = self.sender, Address(addr_spec=parcel.address)
        code = f" [confirm {tokens['confirm']}]" if "confirm" in tokens and self.takes_replies else ""
        message["Subject"] = wording.headline(parcel) + code
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = f"<{notice.id}@{self.sender.domain}>"
        message["Auto-Submitted"] = "auto-replied" if notice.in_reply_to else "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        if notice.in_reply_to:
            message["In-Reply-To"] = message["References"] = notice.in_reply_to
        if token := tokens.get("unsubscribe"):
            by_mail = f", <mailto:{self.sender.addr_spec}?subject=%5Bunsubscribe%20{token}%5D>" * self.takes_replies
            message["List-Unsubscribe"] = f"<{page_for(self.site, 'unsubscribe', token)}>{by_mail}"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        message.set_content(wording.letter(parcel, self.site, self.takes_replies))
        return message


def _cause(error: OSError) -> str:
    """A server's own words may repeat the address, so only its code is passed on."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            return f"The mail server refused the address, with code {next(iter(error.recipients.values()))[0]}."
        case smtplib.SMTPAuthenticationError():
            return "The mail server refused Starhall's password."
        case smtplib.SMTPResponseException():
            return f"The mail server refused the mail, with code {error.smtp_code}."
        case smtplib.SMTPNotSupportedError():
            return "The mail server offers no TLS, or no login."
        case ssl.SSLCertVerificationError():
            return f"The mail server's certificate is not trusted: {error.verify_message}."
    return "The mail server cannot be reached."
