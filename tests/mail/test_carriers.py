"""TLS, refusals and webhooks."""

import json
import ssl
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from starhall import BadSetup
from starhall.hall import Declined, Hall
from starhall.hall.notices import Notice
from starhall.hall.outbox import Parcel, Undelivered
from starhall.mail.mailbox import Mailbox
from starhall.mail.servers import mail_server
from starhall.mail.smtp import Mailer
from starhall.mail.webhooks import Webhooks
from tests.mail.conftest import ADA, SITE
from tests.support.post_office import GAMES, PostOffice, letter


def parcel(address=ADA, name="Ada"):
    notice = Notice("1f", "turn", "starfall", name, "Turn 3", "UTC")
    return Parcel(notice, address, "0123456789ab" * 2, "teal", {"seat": "SEAT", "unsubscribe": "STOP"}, None)


def mailer(url):
    return Mailer(mail_server(url, "smtp"), GAMES, SITE, takes_replies=False)


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_mail_goes_over_tls_only_to_a_trusted_certificate_for_that_name(dovecot, monkeypatch, scheme):
    with PostOffice(dovecot, implicit_tls=scheme == "smtps") as office:
        with pytest.raises(Undelivered, match="certificate is not trusted"):
            mailer(office.url(scheme))(parcel())
        monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificates.authority))
        with pytest.raises(Undelivered, match="mismatch"):
            mailer(office.url(scheme).replace("127.0.0.1", "localhost"))(parcel())
        assert office.logins == []
        with pytest.raises(Undelivered, match="password"):
            mailer(office.url(scheme).replace("word", "wrong"))(parcel())

        mailer(office.url(scheme))(parcel())

    assert office.subjects(ADA) == ["your turn (Turn 3)"]


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
def test_the_mailbox_is_read_over_tls_only_with_a_trusted_certificate(office, tmp_path, monkeypatch, scheme):
    def unseen():
        with office.dovecot.session(office.user) as imap:
            imap.select()
            return imap.search(None, "UNSEEN")[1]

    office.deliver(letter(ADA, "Hello"))
    with Hall(tmp_path) as hall:
        with pytest.raises(ssl.SSLCertVerificationError):
            Mailbox(hall, mail_server(office.url(scheme), "imap"), 1).read()
        assert unseen() == [b"1"]
        monkeypatch.setenv("SSL_CERT_FILE", str(office.dovecot.certificates.authority))
        Mailbox(hall, mail_server(office.url(scheme), "imap"), 1).read()
    assert unseen() == [b""]


def test_only_a_server_on_this_machine_is_spoken_to_in_the_clear():
    assert [mail_server(f"smtp://{host}", "smtp").security for host in ("localhost", "mail.example")] == [
        "none",
        "starttls",
    ]
    for url in ("mail.example", "imap://mail.example", "smtp://user:secret@mail.example:port"):
        with pytest.raises(BadSetup, match="has the form") as refusal:
            mail_server(url, "smtp")
        assert "secret" not in str(refusal.value)


def test_a_refusal_is_passed_on_without_the_address(office):
    office.refused.add(ADA)
    with pytest.raises(Undelivered, match=r"^The mail server refused the address, with code 550\.$"):
        mailer(office.url("smtp"))(parcel())


@pytest.fixture
def hook():
    """A receiver, which answers with `hook.status`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.status, server.host = [], 204, f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_a_webhook_gets_json_whose_line_for_a_chat_room_has_no_name_and_no_link(hook):
    Webhooks([hook.host], SITE)(parcel(f"http://{hook.host}/room", name='@everyone <!x> "'))
    [(path, body)] = hook.calls
    assert (path, body["kind"], body["name"], body["link"]) == ("/room", "turn", '@everyone <!x> "', f"{SITE}play/SEAT")
    assert body["text"] == body["content"] == f"Starfall 01234567: your turn (Turn 3). Seat: teal. {SITE}"


@pytest.mark.parametrize(("status", "cause"), [(307, "redirects are not followed"), (500, "status 500")])
def test_no_redirect_is_followed(hook, status, cause):
    hook.status = status
    with pytest.raises(Undelivered, match=cause):
        Webhooks([hook.host], SITE)(parcel(f"http://{hook.host}/room"))
    assert len(hook.calls) == 1


def test_only_allowed_hosts_are_called(hook):
    webhooks = Webhooks(["Chat.example"], SITE)
    webhooks.check("https://CHAT.example:443/hook")
    for url in (
        "http://chat.example/",
        "https://chat.example:8443/",
        "https://chat.example@else.example/",
        "chat",
        "\0",
    ):
        with pytest.raises(Declined):
            webhooks.check(url)
    with pytest.raises(Undelivered, match=r"only by https, at chat\.example"):
        webhooks(parcel(f"http://{hook.host}/room"))
    assert hook.calls == []
