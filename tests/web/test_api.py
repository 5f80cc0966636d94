from hashlib import sha256

import pytest

from starhall.web.bodies import LARGEST_BODY

SCAN = {"kind": "scan", "dice": 2}


def test_a_new_table_gives_each_kind_of_seat_its_due(toy_server):
    table = toy_server.create("beacons", ["human", "open", "normal"], options={"rounds": 2})
    mine, theirs, bots = table.created["seats"]

    assert mine == {"seat": "teal", "token": mine["token"], "url": f"{toy_server.url}/play/{mine['token']}"}
    assert (theirs["seat"], theirs["token"]) == ("rose", None)
    assert theirs["url"].startswith(f"{toy_server.url}/join/")
    assert bots == {"seat": "amber", "token": None, "url": None}
    assert table.seats[0].view()["view"]["options"]["rounds"] == 2


def test_a_game_is_played_to_its_end_against_a_bot(toy_server):
    me = toy_server.create("beacons", ["human", "normal"]).seats[0]
    first = me.view()
    assert (first["result"], first["dice"]["secret"]) == (None, None)

    while (shown := me.wait())["decision"]:
        me.act()

    assert shown["result"] == {"winners": ["rose"], "scores": {"teal": 0, "rose": 21}}
    assert sha256(bytes.fromhex(shown["dice"]["secret"])).hexdigest() == first["dice"]["commitment"]
    assert me.post("/choices", {}).json()["reason"] == "The game is over."


def test_a_repeat_is_200_a_stale_id_409_and_an_illegal_action_422(beacons_table):
    teal = beacons_table.seats[0]
    decision = teal.view()["decision"]["id"]

    refused = teal.post("/actions", {"decision": decision, "action": {"kind": "scan", "dice": 9}})
    first, again = (teal.post("/actions", {"decision": decision, "action": SCAN}) for _ in range(2))
    stale = teal.post("/actions", {"decision": decision, "action": {"kind": "scan", "dice": 3}})

    assert [answer.status_code for answer in (refused, first, again, stale)] == [422, 200, 200, 409]
    assert (refused.json()["rule"], refused.json()["reason"]) == ("2.1", "Throw one to three dice.")
    assert first.content == again.content == teal.get("/view").content
    assert len(first.json()["view"]["found"]) == 2


def test_choices_walk_an_action_field_by_field_on_either_offer(beacons_table):
    teal, rose = beacons_table.seats
    assert teal.post("/choices", {}).json() == {"field": "kind", "domain": {"type": "one_of", "values": ["scan"]}}
    assert teal.post("/choices", {"kind": "scan"}).json()["domain"] == {"type": "between", "low": 1, "high": 3}
    assert teal.post("/choices", SCAN).json() == {"field": None, "domain": None}
    assert rose.post("/choices", {}).json()["domain"]["values"] == ["delegate", "resign"]
    assert rose.post("/choices", {"kind": "delegate"}).json()["domain"]["values"] == ["scanning"]
    assert rose.post("/choices", SCAN).json()["rule"] == "turn"


def test_a_spectator_and_the_host_see_no_secret(toy_server, beacons_table):
    beacons_table.seats[0].act(SCAN)
    host = {"Authorization": f"Bearer {beacons_table.created['host_token']}"}

    watched = beacons_table.spectator.get("/view")

    assert (watched.json()["view"]["seat"], watched.json()["view"]["found"]) == (None, [])
    assert toy_server.http.get(f"{beacons_table.path}/view", headers=host).content == watched.content
    assert beacons_table.spectator.get("/components").json() == {"most_dice": 3}


def test_the_summary_says_who_sits_where_and_whose_move_it_is(toy_server):
    table = toy_server.create("beacons", ["human", "open"], names=["Ada", None])
    summary = table.seats[0].get("").json()
    assert summary.pop("desk")["pace"]["kind"] == "unclocked"
    assert summary == {
        "id": table.id,
        "game": "beacons",
        "name": "Beacons",
        "seat": "teal",
        "seats": [
            {"seat": "teal", "name": "Ada", "bot": None, "unclaimed": False, "resigned": False},
            {"seat": "rose", "name": "Rose", "bot": None, "unclaimed": True, "resigned": False},
        ],
        "waiting": ["teal"],
        "progress": "Round 1",
        "result": None,
    }


def test_an_invitation_is_claimed_by_one_post_and_by_no_get(toy_server):
    table = toy_server.create("beacons", ["human", "open"])
    http, url = toy_server.http, table.seats[1].url
    assert [http.get(url).status_code for _ in range(2)] == [200, 200]

    joined = http.post(url, json={"name": "Bo"}).json()

    assert http.post(url).status_code == 409
    summary = http.get(table.path, headers={"Authorization": f"Bearer {joined['token']}"}).json()
    assert (summary["seat"], summary["seats"][1]["name"]) == ("rose", "Bo")
    for page in (url, table.created["host_url"]):
        assert joined["token"] not in http.get(page).text
        assert table.seats[0].token not in http.get(page).text


@pytest.mark.parametrize("route", ["", "/view", "/components", "/events"])
def test_an_unknown_table_is_404(toy_server, route):
    answer = toy_server.http.get(f"/api/tables/nowhere{route}")
    assert (answer.status_code, answer.json()) == (404, {"error": "There is no such table on this server."})


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"seats": []}, "for 2, 3 players"),
        ({"seats": "human"}, "$.seats"),
        ({"seed": 7}, "unknown field `seed`"),
        ({"options": {"seed": 7}}, "no option 'seed'"),
        ({"options": {"rounds": [1]}}, "$.rounds"),
        ({"options": {"rounds": 10**30}}, "$.rounds"),
        ({"names": [1, 2]}, "$.names[0]"),
    ],
)
def test_a_bad_table_is_400_with_the_reason(toy_server, asked, complaint):
    answer = toy_server.http.post("/api/tables", json={"game": "beacons", "seats": ["human", "open"], **asked})
    assert answer.status_code == 400
    assert complaint in answer.json()["error"]


MALFORMED = {
    "cut short": b'{"decision": ',
    "not UTF-8": b'{"kind": "\xff"}',
    "half a character": b'{"decision": "\\ud800", "action": {}}',
    "not a number": b'{"decision": "d1", "action": NaN}',
    "endless number": b'{"decision": "d1", "action": 1e999}',
    "long number": b'{"decision": "d1", "action": %s}' % (b"9" * 5000),
    "a list": b"[]",
    "null": b"null",
    "deep": b'{"decision": "d1", "action": %s}' % (b"[" * 500 + b"]" * 500),
    "very deep": b"[" * 200_000,
}


@pytest.mark.parametrize("body", MALFORMED)
def test_a_malformed_body_is_400_on_every_route(toy_server, body):
    table = toy_server.create("beacons", ["human", "open"])
    for url in ("/api/tables", f"{table.path}/actions", f"{table.path}/choices", table.seats[1].url):
        answer = toy_server.http.post(url, content=MALFORMED[body], headers=table.seats[0].headers)
        assert (answer.status_code, list(answer.json())) == (400, ["error"])


@pytest.mark.parametrize(
    "action", [None, 5, "scan", [], {}, {"kind": []}, {"kind": "scan", "dice": {}}, {"kind": "scan", "dice": 10**30}]
)
def test_a_malformed_action_is_422(beacons_table, action):
    teal = beacons_table.seats[0]
    answer = teal.post("/actions", {"decision": teal.view()["decision"]["id"], "action": action})
    assert (answer.status_code, sorted(answer.json())) == (422, ["error", "reason", "rule"])


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["with a length", "in chunks"])
def test_a_body_may_reach_the_limit_but_not_pass_it(toy_server, sent):
    body = b'{"game": "beacons", "seats": ["human", "open"]}'.ljust(LARGEST_BODY)
    assert toy_server.http.post("/api/tables", content=sent(body)).status_code == 200
    refused = toy_server.http.post("/api/tables", content=sent(body + b" "))
    assert (refused.status_code, refused.json()["error"]) == (413, "A request's body is at most 1,048,576 bytes.")


def test_the_api_describes_itself(toy_server):
    assert toy_server.http.get("/health").json() == {"status": "ok"}
    described = toy_server.http.get("/openapi.json").json()
    body = described["paths"]["/api/tables"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert described["components"]["schemas"][body["$ref"].rpartition("/")[2]]["required"] == ["game", "seats"]
