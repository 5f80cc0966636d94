"""A Python bot at a live table, over HTTP."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import starhall
from starhall import catalog
from starhall.engine.remote import view_from_json
from starhall.lab import client, conformance
from tests.support.commands import complaint
from tests.support.imagined import positions
from tests.support.server import STARHALL, eventually


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_a_view_with_a_decision_comes_back_whole_from_its_json(game_id):
    rules = catalog.rules(game_id)
    variants, met = conformance.variants(rules), set()
    for seed, (players, options) in enumerate(variants[:: 1 + len(variants) // 4]):
        game = starhall.new_game(game_id, players, seed, **options)
        for position in positions(game, "random" if seed else "normal", seed, met, share=0.02, most=150):
            for view in map(position.view, position.waiting):
                assert view_from_json(rules, json.loads(json.dumps(starhall.to_json(view))), view.components) == view
    assert len(met) > 3


def test_the_command_takes_up_an_invitation_and_plays_to_the_end(shared_server):
    table = shared_server.create("stelcon", ["random", "open"])
    invitation = table.seats[1].url
    assert "no bot 'genius'" in complaint(f"join {invitation} --bot genius")
    done = subprocess.run([*STARHALL, "join", invitation, "--bot", "normal", "--name", "HAL"], capture_output=True)
    assert json.loads(done.stdout) == table.spectator.view()["result"] is not None
    assert table.spectator.get("").json()["seats"][1]["name"] == "HAL"
    link = done.stderr.decode().split()[-1]
    assert client.Client(link).play(starhall.bot("easy")) == json.loads(done.stdout)
    assert "already taken" in complaint(f"join {invitation} --bot normal")


def test_it_waits_for_a_person_and_outlasts_a_restart_of_the_server(server, monkeypatch):
    monkeypatch.setattr(client, "PAUSE", 0.05)
    monkeypatch.setattr(client, "PATIENCE", 60)
    table = server.create("stelcon", ["human", "human"], options={"round_limit": 2})
    person, seat = table.seats
    with ThreadPoolExecutor() as thread:
        playing = thread.submit(client.Client(seat.url).play, starhall.bot("easy", seed=1))
        person.act()
        person.wait()
        server.kill()
        server.start()
        while (shown := person.wait())["decision"]:
            person.act()
        assert eventually(playing.done)
    assert playing.result() == shown["result"]


def test_an_illegal_action_ends_it_with_the_servers_reason(shared_server):
    seat = shared_server.create("stellar-conquest", ["human", "random"]).seats[0]
    cheat = type("Cheat", (), {"choose": lambda self, view: {"kind": "build", "colony": "fleet", "item": "death_star"}})
    with pytest.raises(client.Refused, match=r"2\.7\.2"):
        client.Client(seat.url).play(cheat())


def test_a_wrong_link_is_refused_at_once(shared_server):
    table = shared_server.create("stelcon", ["human", "random"])
    with pytest.raises(starhall.BadSetup, match="Give an invitation"):
        client.Client(table.host.url)
    with pytest.raises(client.Refused, match="does not know that token"):
        client.Client(f"{shared_server.url}/play/guess")


def test_a_token_tells_what_it_opens_and_claims_nothing(shared_server):
    table = shared_server.create("stelcon", ["human", "open"])
    tokens = table.seats[0].token, table.seats[1].url.rpartition("/")[2], table.host.token
    opened = [shared_server.http.get("/api/link", headers={"Authorization": f"Bearer {it}"}).json() for it in tokens]
    assert opened == [{"id": table.id, "game": "stelcon", "seat": seat} for seat in ("teal", "rose", None)]
    assert table.spectator.get("").json()["seats"][1]["unclaimed"]
    assert shared_server.http.get("/api/link").status_code == 401
