"""Every route, with every kind of token."""

import re

import pytest

from starhall.web import app
from tests.hall.test_pace import SMALL

# What a caller gets with no token, the host's, and a seat's. No refusal but 401 and 403 is about who is calling.
TABLE_ROUTES = {
    "GET /api/tables/{table_id}": (200, 200, 200),
    "GET /api/tables/{table_id}/view": (200, 200, 200),
    "GET /api/tables/{table_id}/components": (200, 200, 200),
    "GET /api/tables/{table_id}/events": (200, 200, 200),
    "GET /api/tables/{table_id}/desk": (200, 200, 200),
    "GET /api/tables/{table_id}/talk": (200, 200, 200),
    "GET /tables/{table_id}/drawer": (200, 200, 200),
    "POST /tables/{table_id}/screen": (200, 200, 200),
    "POST /tables/{table_id}/replay": (200, 200, 200),
    "GET /charts/{table_id}": (200, 200, 200),
    "GET /watch/{table_id}": None,  # It heeds no token.
    "GET /replay/{table_id}": None,
    "GET /api/tables/{table_id}/export": (403, 403, 403),
    "GET /api/tables/{table_id}/sheet": (401, 403, 200),
    "GET /api/tables/{table_id}/report": (401, 403, 200),
    "GET /api/tables/{table_id}/trial": (401, 403, 422),
    "POST /api/tables/{table_id}/choices": (401, 403, 200),
    "POST /api/tables/{table_id}/actions": (401, 403, 409),
    "POST /api/tables/{table_id}/sheet": (401, 403, 422),
    "POST /api/tables/{table_id}/desk": (401, 200, 403),
}
# The one kind of token that each takes in its address.
LINK_ROUTES = {
    "GET /play/{token}": "seat",
    "GET /host/{token}": "host",
    "GET /join/{invitation}": "invitation",
    "POST /join/{invitation}": "invitation",
    "GET /confirm/{token}": "confirm",
    "POST /confirm/{token}": "confirm",
    "GET /unsubscribe/{token}": "unsubscribe",
    "POST /unsubscribe/{token}": "unsubscribe",
}
# These take a seat's token in the body, since the bearer's is the server's key.
SEQUEL_ROUTES = {"POST /tables/{table_id}/fork": {"seat": "teal"}, "POST /tables/{table_id}/rematch": {}}
OPEN_ROUTES = {"GET /", "GET /health", "GET /new/{game_id}", "GET /rules/{game_id}", "POST /api/tables"}
OPEN_ROUTES |= {"POST /learn/{game_id}", "GET /new/{game_id}/components.zip", "POST /new/{game_id}/components"}
SECRET = "Zanzibar"


@pytest.fixture(scope="module")
def tables(shared_server):
    """At the first, teal has written a secret in every place that a seat can."""
    table, other = (shared_server.create("quantum", ["human", "open", "open"], options=SMALL["quantum"]) for _ in "12")
    teal = table.claimed()[0]
    header = teal.get("/sheet").text.removesuffix("end\n")
    assert teal.send(f"{header}race {SECRET}\nend\n").is_success
    teal.post("/actions", {"decision": teal.view()["view"]["anytime"]["id"], "action": {"kind": "reopen"}})
    teal.ask("keep_notes", text=SECRET)
    assert SECRET in teal.get("/view").text
    table.secrets = [SECRET, teal.token, re.search(r"key (\S+)", header)[1]]
    table.bodies = {
        "actions": {"json": {"decision": "d99", "action": {"kind": "commit"}}},
        "sheet": {"content": teal.get("/sheet").text},
        "desk": {"json": {"kind": "extend", "seconds": 1}},
    }
    return table, other


def call(table, route, header):
    method, path = route.format(table_id=table.id).split()
    body = table.bodies.get(path.rpartition("/")[2], {}) if method == "POST" else {}
    headers = {} if header is None else {"Authorization": header}
    with table.server.http.stream(method, path, headers=headers, **body) as answer:
        endless = "event-stream" in answer.headers["Content-Type"]
        return answer.status_code, next(answer.iter_text()) if endless else answer.read().decode()


def test_no_route_is_left_out():
    routes = {f"{method} {it.path}" for part in app.PARTS for it in part.router.routes for method in it.methods}
    assert routes == {*TABLE_ROUTES, *LINK_ROUTES, *SEQUEL_ROUTES, *OPEN_ROUTES, "GET /api/link"}


def test_asking_what_a_token_opens_needs_one_and_tells_no_secret(tables):
    table = tables[0]
    teal, rose, _ = table.seats
    tokens = {"nonsense": 401, table.id: 401, table.host.token: 200, teal.token: 200, rose.token: 200}
    answers = {token: call(table, "GET /api/link", f"Bearer {token}") for token in tokens}
    assert {token: status for token, (status, _) in answers.items()} == tokens
    assert not [secret for secret in table.secrets for _, text in answers.values() if secret in text]
    assert call(table, "GET /api/link", None)[0] == 401


@pytest.mark.parametrize("route", TABLE_ROUTES)
def test_no_token_the_hosts_and_another_seats_get_their_due_and_none_of_a_seats_secrets(tables, route):
    table = tables[0]
    teal, rose, _ = table.seats
    before = teal.get("/view").content

    answers = [call(table, route, it.headers.get("Authorization")) for it in (table.spectator, table.host, rose)]

    assert tuple(status for status, _ in answers) == (TABLE_ROUTES[route] or (200, 200, 200))
    assert not [secret for secret in table.secrets for _, text in answers if secret in text]
    assert teal.get("/view").content == before


@pytest.mark.parametrize("route", [route for route, due in TABLE_ROUTES.items() if due])
def test_a_wrong_token_or_another_tables_is_refused_and_never_passes_for_a_spectator(tables, route):
    table, other = tables
    expected = {
        "Bearer nonsense": 401,
        "Bearer": 401,
        "": 401,
        table.seats[0].token: 401,
        f"Bearer {other.seats[0].token}": 403,
        f"Bearer {other.host.token}": 403,
        f"Bearer {table.created['seats'][1]['url'].rpartition('/')[2]}": 403,
    }
    assert {header: call(table, route, header)[0] for header in expected} == expected


@pytest.mark.parametrize("route", SEQUEL_ROUTES)
def test_no_token_makes_a_sequel_to_a_running_game_among_people(tables, route):
    (table, other), path = tables, route.format(table_id=tables[0].id).split()[1]
    due = {None: 403, table.seats[0].token: 403, other.seats[0].token: 403, table.host.token: 404, "nonsense": 404}
    answers = {token: table.server.http.post(path, json=SEQUEL_ROUTES[route] | {"token": token}) for token in due}
    assert {token: answer.status_code for token, answer in answers.items()} == due


@pytest.mark.parametrize("route", LINK_ROUTES)
def test_a_link_opens_only_its_own_kind_of_page(tables, route):
    table, (method, path) = tables[1], route.split()
    tokens = {"seat": table.seats[0].token, "host": table.host.token, "invitation": table.seats[1].url.split("/")[-1]}
    for role, token in (tokens | {"id": table.id, "none": "x"}).items():
        answer = table.server.http.request(method, path.format(token=token, invitation=token))
        assert answer.status_code == (200 if role == LINK_ROUTES[route] else 404), role
