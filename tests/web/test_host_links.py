import asyncio
import re

import httpx
import ifaddr
import pytest

from starhall import catalog
from starhall.hall import Hall
from starhall.web.app import create_app
from starhall.web.policy import Policy


@pytest.mark.parametrize(("came_by", "shown"), [("127.0.0.1", "192.0.2.7"), ("club.example", "club.example")])
def test_on_a_network_the_hosts_links_bear_an_address_that_friends_can_reach(tmp_path, monkeypatch, came_by, shown):
    addresses = [ifaddr.IP(address, 8, "") for address in ("127.0.0.1", ("::1", 0, 0), "169.254.0.9", "192.0.2.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", addresses)])
    with Hall(tmp_path) as hall:
        token = hall.create(catalog.game_ids()[0], ["human", "open"]).host_token
        in_process = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(hall, Policy(loopback=False))))
        text = asyncio.run(in_process.get(f"http://{came_by}:8642/host/{token}")).text

    assert re.findall(r"http://(.*?)/(join|watch)/", text) == [(f"{shown}:8642", "join"), (f"{shown}:8642", "watch")]
    assert "only on this computer" not in text
