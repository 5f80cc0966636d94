import pytest
from starlette.datastructures import Headers

from starhall.web.guards import Guards
from starhall.web.policy import Policy

TABLE = {"game": "beacons", "seats": ["human", "open"]}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1", "{url}.example"])
def test_another_sites_page_is_refused(toy_server, origin):
    headers = {"Origin": origin.format(url=toy_server.url)}
    assert toy_server.http.post("/api/tables", json=TABLE, headers=headers).status_code == 403


def test_our_own_page_is_served(toy_server):
    assert toy_server.http.post("/api/tables", json=TABLE, headers={"Origin": toy_server.url}).is_success


@pytest.mark.parametrize(
    ("host", "status"),
    [("elsewhere.example", 403), ("localhost.example:80", 403), ("LOCALHOST:80", 200), ("[::1]:80", 200)],
)
def test_on_loopback_a_foreign_host_name_is_refused(toy_server, host, status):
    assert toy_server.http.get("/health", headers={"Host": host}).status_code == status


def test_on_a_network_any_host_name_is_served_but_still_no_foreign_origin():
    guards = Guards(None, Policy(loopback=False))
    assert guards._refusal(Headers({"host": "club.example", "origin": "https://club.example"})) is None
    assert guards._refusal(Headers({"host": "club.example", "origin": "https://elsewhere.example"}))


def test_pages_allow_no_inline_script_and_pass_no_token_on(toy_server, beacons_table):
    headers = toy_server.http.get(beacons_table.created["host_url"]).headers
    policy = dict(part.strip().split(" ", 1) for part in headers["Content-Security-Policy"].split(";"))

    assert policy.get("script-src", policy["default-src"]) == "'self'"
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert beacons_table.created["host_token"] not in toy_server.output + toy_server.errors


@pytest.mark.parametrize("path", ["/play/x", "/watch/x", "/join/x", "/host/x", "/new/x", "/x", "/play/%00%ff"])
def test_a_dead_link_gets_a_page(toy_server, path):
    answer = toy_server.http.get(path)
    assert (answer.status_code, answer.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert "Go to the front page" in answer.text


@pytest.mark.parametrize(
    ("path", "status"),
    [("web/favicon.svg", 200), ("screen/base.css", 200), ("web/%2e%2e/app.py", 404), ("games/beacons/cover.svg", 404)],
)
def test_static_files_come_from_their_folders_alone(toy_server, path, status):
    assert toy_server.http.get(f"/static/{path}").status_code == status
