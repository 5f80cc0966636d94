"""Each stated limit, on a server whose memory is capped, and whose processor time for each refusal is counted."""

import socket
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from starhall.hall import ahead, requests
from starhall.sheets import LARGEST_SHEET
from starhall.web.app import EXPORTS_A_MINUTE
from starhall.web.bodies import LARGEST_BODY
from tests.hall.test_pace import SMALL
from tests.support.games import with_toys
from tests.support.server import Server, eventually

SPARE_MEMORY = 150 * 2**20  # Beyond what the server had at its start. Each new thread's stack takes 8 MiB of it.
SECONDS = 1.0
FLOOD = 4 * SPARE_MEMORY
TABLE = {"game": "beacons", "seats": ["human", "human"]}


@contextmanager
def capped(folder, *options):
    with Server(folder, env=with_toys(folder), options=options) as server:
        process = psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + SPARE_MEMORY,) * 2)
        yield server


@contextmanager
def quickly(server):
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    yield
    assert sum(process.cpu_times()[:2]) - before < SECONDS


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with capped(tmp_path_factory.mktemp("capped"), "--most-streams", "8", "--webhook-hosts", "127.0.0.1:1") as running:
        yield running


@pytest.fixture(scope="module")
def seat(server):
    return server.create("quantum", ["human", "human"], options=SMALL["quantum"]).seats[0]


def refusal(answer):
    return answer.status_code, answer.json()["error"]


@pytest.mark.parametrize("route", ["/actions", "/choices", "/desk", "/sheet"])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_larger_than_all_memory_is_refused_before_it_has_been_sent(server, seat, route, chunked):
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {FLOOD}"
    head = f"POST {seat.table.path}{route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {seat.token}\r\n"
    with quickly(server), socket.create_connection(("127.0.0.1", server.port), timeout=60) as sender:
        sender.sendall(f"{head}{length}\r\n\r\n".encode() + b"%x\r\n" % FLOOD * chunked + bytes(LARGEST_BODY + 1))
        assert sender.recv(12) == b"HTTP/1.1 413"


def test_endless_headers_are_refused(server):
    with quickly(server), socket.create_connection(("127.0.0.1", server.port), timeout=60) as sender:
        sender.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"a" * 70_000)
        assert sender.recv(12) == b"HTTP/1.1 400"
    eventually(lambda: "Invalid HTTP request" in server.errors)
    (server.folder / "stderr").write_text("")


@pytest.mark.parametrize("opening", [b"[", b'{"a":'])
def test_the_deepest_body_that_fits_is_refused(server, seat, opening):
    with quickly(server):
        body = opening * (LARGEST_BODY // len(opening))
        answer = server.http.post(f"{seat.table.path}/choices", content=body, headers=seat.headers)
    assert refusal(answer) == (400, "JSON may nest at most 32 deep.")


@pytest.mark.parametrize(
    ("kind", "field", "longest"),
    [("say", "text", requests.LONGEST_REMARK), ("keep_notes", "text", requests.LONGEST_NOTES)],
)
def test_a_text_may_reach_its_limit_but_not_pass_it(server, seat, kind, field, longest):
    with quickly(server):
        answers = [seat.post("/desk", {"kind": kind, field: "é" * length}) for length in (longest, longest + 1, 10**5)]
    assert [answer.status_code for answer in answers] == [200, 400, 400]
    assert f"length <= {longest}" in answers[1].text


def test_a_long_name_address_or_list_of_seats_is_refused(server, seat):
    long = "a" * 900_000
    with quickly(server):
        answers = [
            server.http.post("/api/tables", json=TABLE | {"names": [long, None]}),
            server.http.post("/api/tables", json=TABLE | {"seats": ["open"] * 100_000}),
            server.http.post("/api/tables", json=TABLE | {"game": long}),
            server.http.post("/api/tables", json=TABLE | {"options": {long: 1}}),
            server.http.post("/api/tables", json=TABLE | {"seats": ["human", long]}),
            seat.post("/desk", {"kind": "set_email", "address": long}),
            seat.post("/desk", {"kind": "set_webhook", "url": long}),
        ]
    assert {answer.status_code for answer in answers} == {400}


@pytest.mark.parametrize(
    ("line", "times", "status"),
    [("x", LARGEST_SHEET, 413), ("reserch electronics\n", 12_000, 422), ("\\\n", 100_000, 200), ('"', 200_000, 200)],
)
def test_the_largest_sheets_are_dealt_with_quickly(server, seat, line, times, status):
    header = seat.get("/sheet").text.splitlines()[0]
    with quickly(server):
        assert seat.send(f"{header} check\n{line * times}\nend\n").status_code == status


def test_a_draft_and_a_queue_have_their_limits(server):
    seat = server.create("quantum", ["human", "human"], options=SMALL["quantum"]).seats[0]
    command = {"decision": seat.view()["decision"]["id"], "action": {"kind": "rewrite", "lines": [{}] * 300_000}}
    waiting = next(it for it in server.create("starfall", ["human"] * 2).seats if not it.view()["decision"])
    with quickly(server):
        assert seat.post("/actions", command).status_code == 422
        status, why = refusal(waiting.post("/desk", {"kind": "queue_moves", "actions": [{}] * 300_000}))
    assert (status, f"at most {ahead.MOST_ACTIONS} actions" in why) == (429, True)


def test_streams_are_limited_for_each_address_and_in_all_and_a_closed_one_makes_room(server, seat):
    def opened(address):
        headers = {"X-Forwarded-For": address}
        return streams.enter_context(server.http.stream("GET", f"{seat.table.path}/events", headers=headers))

    with quickly(server), ExitStack() as streams:
        first = [opened("192.0.2.1") for _ in range(5)]
        second = [opened("192.0.2.2") for _ in range(4)]
        refused = opened("192.0.2.3")
        assert [it.status_code for it in (*first, *second, refused)] == [*[200] * 4, 429, *[200] * 4, 429]
        assert b"at most 8 streams open, and 4 for one address" in refused.read()
        first[0].close()
        eventually(lambda: opened("192.0.2.3").is_success)


def test_exports_are_rationed(server, seat):
    with quickly(server):
        answers = [seat.table.spectator.get("/export") for _ in range(EXPORTS_A_MINUTE + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [403, 429]


def test_requests_and_tables_are_rationed_by_address_and_tables_in_all(tmp_path):
    def make(address):
        return server.http.post("/api/tables", json=TABLE, headers={"X-Forwarded-For": address})

    with capped(tmp_path, "--most-requests", "40", "--most-new-tables", "2", "--most-tables", "3") as server:
        with quickly(server):
            made = [make(address) for address in ["2001:db8::1", "2001:db8::2", "2001:db8::3", *["192.0.2.1"] * 2]]
            flood = [server.http.get("/api/tables/none") for _ in range(41)]
        assert [answer.status_code for answer in made] == [200, 200, 429, 200, 429]
        assert "at most 2 tables an hour" in made[2].text
        assert "limit of 3 unfinished games" in made[4].text
        assert [answer.status_code for answer in flood[-2:]] == [404, 429]
        assert 1 <= int(flood[-1].headers["Retry-After"]) <= 10
        assert server.http.get("/health", headers={"X-Forwarded-For": "192.0.2.9"}).is_success


def test_the_usual_limits_admit_a_burst_of_twenty_tables_and_two_thousand_requests(server):
    made = [server.http.post("/api/tables", json=TABLE) for _ in range(20)]
    assert {it.status_code for it in made} == {200}
    assert {server.http.get(f"/api/tables/{made[0].json()['id']}/view").status_code for _ in range(2000)} == {200}
