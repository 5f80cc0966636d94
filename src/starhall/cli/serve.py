"""`starhall serve`."""

from contextlib import ExitStack
from threading import Thread
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from starhall.cli import logs
from starhall.cli.settings import Data, DatabaseUrl, place_of, setting

MAIL, LIMITS = "Mail and webhooks", "Limits"


def serve(
    host: Annotated[str, setting("host", "The address to listen on. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, setting("port", "0 takes any free port.", min=0, max=65535)] = 8642,
    data: Data = None,
    database: DatabaseUrl = None,
    url: Annotated[str | None, setting("url", "The public address, as in https://games.example.org.")] = None,
    no_browser: Annotated[bool, setting("no-browser", "Do not open the browser.")] = False,
    log_level: Annotated[logs.Level, setting("log-level", "debug also logs each request.")] = "warning",
    log_format: Annotated[logs.Format, setting("log-format", "One line for each record, on stderr.")] = "text",
    smtp: Annotated[str | None, setting("smtp", "Send mail through smtps://USER:PASSWORD@HOST.", MAIL)] = None,
    mail_from: Annotated[str | None, setting("mail-from", "The address that mail comes from.", MAIL)] = None,
    imap: Annotated[str | None, setting("imap", "Read that address at imaps://USER:PASSWORD@HOST.", MAIL)] = None,
    imap_every: Annotated[float, setting("imap-every", "Seconds between readings.", MAIL, min=0.05, max=3600)] = 30,
    webhook_hosts: Annotated[str, setting("webhook-hosts", "The hosts that may be called, with commas.", MAIL)] = "",
    table_key: Annotated[str | None, setting("table-key", "A password for making tables.", LIMITS)] = None,
    most_requests: Annotated[int, setting("most-requests", "From one address in 10 s.", LIMITS, min=1)] = 6000,
    most_new_tables: Annotated[int, setting("most-new-tables", "From one address in an hour.", LIMITS, min=1)] = 200,
    most_tables: Annotated[int, setting("most-tables", "Unfinished games in all.", LIMITS, min=1)] = 10_000,
    most_streams: Annotated[int, setting("most-streams", "Open at once.", LIMITS, min=1)] = 2000,
    proxies: Annotated[str, setting("proxies", "Whose X-Forwarded-For is believed.", LIMITS)] = "127.0.0.1,::1",
    strict_bots: Annotated[bool, typer.Option("--strict-bots", hidden=True)] = False,
) -> None:
    """Host games, until Ctrl-C."""
    import webbrowser

    from starhall.hall import Hall, StoreError
    from starhall.hall.site import is_loopback
    from starhall.mail.servers import mail_server
    from starhall.web import server
    from starhall.web.policy import Policy

    place, public = place_of(data, database), _site(url)
    if bool(smtp) != bool(mail_from) or (imap and not smtp):
        raise typer.BadParameter("--smtp and --mail-from go together, and --imap needs both.")
    if table_key and not (table_key.isascii() and table_key.isprintable() and table_key == table_key.strip()):
        raise typer.BadParameter("--table-key takes plain ASCII letters, digits and signs.")
    incoming = mail_server(imap, "imap") if imap else None
    logs.configure(log_level, log_format)
    try:
        with ExitStack() as running:
            listener = running.enter_context(server.listen(host, port))
            carrying = _carriers(public or server.address_of(listener), smtp, mail_from, bool(imap), webhook_hosts)
            hall = Hall(place, reads_mail=bool(imap), most_tables=most_tables, strict_bots=strict_bots, **carrying)
            running.enter_context(hall)
            mailbox = running.enter_context(_mailbox(hall, incoming, imap_every)) if incoming else None

            def announce(address: str) -> None:
                kept = f"Games are kept in {hall.store.database.name if database else place}."
                print(f"Starhall is ready at {address}\n{kept} Ctrl-C stops it, and loses nothing.", flush=True)
                if not no_browser and not public:  # Some browsers do not return.
                    Thread(target=webbrowser.open, args=[address], daemon=True).start()

            limits = most_requests, most_new_tables, most_streams
            works = (lambda: mailbox.failure is None) if mailbox else None
            policy = Policy(is_loopback(listener.getsockname()[0]), public, table_key, *limits, proxies, works)
            server.serve(hall, listener, policy, announce)
    except (server.CannotListen, StoreError) as error:
        raise typer.TyperException(str(error)) from None


def _site(url: str | None) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        sound = False
    if not sound:
        raise typer.BadParameter("--url has the form https://games.example.org, with no path.")
    return f"{parts.scheme}://{parts.netloc}/"


def _carriers(site: str, smtp: str | None, sender: str | None, takes_replies: bool, hosts: str) -> dict[str, Any]:
    """The hall's arguments for them."""
    from starhall.mail.servers import mail_server
    from starhall.mail.smtp import Mailer

    carriers: dict[str, Any] = {}
    if smtp and sender:
        carriers["email"] = Mailer(mail_server(smtp, "smtp"), sender, site, takes_replies)
    if not (allowed := hosts.replace(",", " ").split()):
        return {"carriers": carriers}
    from starhall.mail.webhooks import Webhooks

    webhooks = Webhooks(allowed, site)
    return {"carriers": carriers | {"webhook": webhooks}, "check_webhook": webhooks.check}


def _mailbox(*arguments: Any) -> Any:
    try:
        from starhall.mail.mailbox import Mailbox
    except ImportError:
        raise typer.TyperException('--imap needs more packages. In the clone, run: pip install ".[mail]"') from None
    return Mailbox(*arguments)
