"""Real mail servers on loopback: aiosmtpd takes all mail, and Dovecot keeps that for Starhall's address."""

import grp
import imaplib
import os
import pwd
import shutil
import smtplib
import ssl
import subprocess
from collections import defaultdict
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.daemons import IS_ROOT, free_port, home, is_listening
from tests.support.server import eventually

GAMES, PASSWORD = "games@club.example", "p@ss word"

DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
ssl = yes
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
first_valid_uid = 1
{users}
passdb {{
  driver = static
  args = nopassword=y
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%u
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service anvil {{
  chroot =
}}
"""


class Certificates:
    """An authority of the tests' own, and its certificate for 127.0.0.1."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.authority, self.server = folder / "authority.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.server)

    def serving(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.server)
        return context


class Dovecot:
    """Each user name has a mailbox of its own."""

    def __enter__(self):
        self.folder, self.port, self.tls_port = home(), free_port(), free_port()
        self.certificates = Certificates(self.folder)
        me = pwd.getpwnam("nobody") if IS_ROOT else pwd.getpwuid(os.getuid())
        users = f"default_login_user = {me.pw_name}\ndefault_internal_user = {me.pw_name}\n"
        users += f"default_internal_group = {grp.getgrgid(me.pw_gid).gr_name}"
        settings = vars(self) | {"users": "" if IS_ROOT else users, "uid": me.pw_uid, "gid": me.pw_gid}
        (self.folder / "dovecot.conf").write_text(DOVECOT.format(**settings))
        program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "Dovecot is not installed. scripts/test installs it."
        self.process = subprocess.Popen([program, "-F", "-c", self.folder / "dovecot.conf"])
        eventually(lambda: self.process.poll() is not None or is_listening(self.tls_port))
        assert self.process.poll() is None, "Dovecot did not start."
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
        shutil.rmtree(self.folder, ignore_errors=True)

    def session(self, user):
        imap = imaplib.IMAP4("127.0.0.1", self.port)
        imap.login(user, PASSWORD)
        return imap


class PostOffice:
    """`inboxes` has the players' mail, by address."""

    def __init__(self, dovecot, implicit_tls=False):
        self.dovecot, self.port, self.implicit_tls = dovecot, free_port(), implicit_tls
        self.user, self.inboxes, self.refused, self.logins = f"games{self.port}", defaultdict(list), set(), []
        self._controller = None

    def start(self):
        tls = {"ssl_context" if self.implicit_tls else "tls_context": self.dovecot.certificates.serving()}
        self._controller = Controller(
            self, "127.0.0.1", self.port, authenticator=self._log_in, auth_require_tls=not self.implicit_tls, **tls
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def _log_in(self, server, session, envelope, mechanism, given):
        self.logins.append(given.login.decode())
        return AuthResult(success=given.password.decode() == PASSWORD, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            return f"550 No such user as {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        for address in envelope.rcpt_tos:
            if address == GAMES:
                self.deliver(envelope.content)
            else:
                self.inboxes[address].append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def deliver(self, raw):
        with self.dovecot.session(self.user) as imap:
            assert imap.append("INBOX", None, None, bytes(raw))[0] == "OK"

    def send(self, mail):
        with smtplib.SMTP("127.0.0.1", self.port, "player.example") as smtp:
            smtp.send_message(mail)

    def url(self, scheme):
        if scheme.startswith("imap"):
            port = self.dovecot.tls_port if scheme == "imaps" else self.dovecot.port
            return f"{scheme}://{self.user}:p%40ss%20word@127.0.0.1:{port}"
        return f"{scheme}://{'' if scheme == 'smtp' else 'games:p%40ss%20word@'}127.0.0.1:{self.port}"

    def subjects(self, address):
        return [mail["Subject"].partition(": ")[2].partition(" [")[0] for mail in self.inboxes[address]]

    def wait_for(self, address, words, timeout=60):
        """The latest mail whose subject has those words."""
        return eventually(lambda: [mail for mail in self.inboxes[address] if words in mail["Subject"]], timeout)[-1]


def letter(sender, text, subject="Orders", **headers):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"], mail["Message-ID"] = (
        sender,
        GAMES,
        subject,
        make_msgid(domain="x.example"),
    )
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    if text is not None:
        mail.set_content(text)
    return mail


def text_of(mail):
    return mail.get_content().replace("\r\n", "\n")
