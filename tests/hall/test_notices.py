"""The outbox."""

import pytest

from starhall.hall import Declined, StoreError, TooMany, UnknownToken, outbox, requests
from starhall.hall.affairs import DAY
from starhall.hall.timekeeping import QUIET
from tests.support.halls import Party


@pytest.fixture
def party(hall):
    return Party(hall, "beacons", 2, pace="unclocked", options={"rounds": 1})


def test_each_is_told_of_their_turn_and_all_of_the_result(party, post, wait):
    party.subscribe().answer("teal")
    assert (post.to("teal"), post.to("rose")) == (["turn"], [])
    wait(party.hall, QUIET)  # She has only just taken her seat.
    assert post.to("rose") == ["turn"]

    party.play(lambda: False)

    assert (post.to("teal"), post.to("rose")) == (["turn", "turn", "result"], ["turn", "result"])
    assert post.sent[-1].notice.winners == ("Teal", "Rose")


def test_someone_at_the_table_is_told_only_of_a_turn_that_they_leave_open(hall, post, wait):
    party = Party(hall, "beacons", 1, bots=["normal"], options={"rounds": 9}).subscribe()
    party.play(lambda: party.view().round == 5)
    assert post.to("teal") == ["turn"]
    wait(hall, QUIET)
    wait(hall, 9 * DAY)
    assert post.to("teal") == ["turn", "turn"]


def test_an_address_gets_nothing_but_a_request_to_confirm_until_it_does(party, post):
    party.ask("teal", "set_email", address=" Ada@Example.org ", zone="Europe/Paris")
    with pytest.raises(Declined, match="nowhere"):
        party.ask("teal", "send_test")
    [request] = post.sent
    assert (request.notice.kind, request.address, list(request.tokens)) == ("confirm", "ada@example.org", ["confirm"])

    for _ in range(2):
        party.hall.confirm(request.tokens["confirm"])
    party.ask("teal", "send_test")

    assert post.to("teal") == ["confirm", "welcome", "turn", "test"]
    tokens = {parcel.tokens["seat"] for parcel in post.sent[1:]}
    assert [party.hall.find_seat(token) for token in tokens] == [(party.id, "teal")] * 3
    party.hall.unsubscribe(post.sent[1].tokens["unsubscribe"])
    party.play(lambda: False)
    assert len(post.sent) == 4


def test_one_address_cannot_confirm_another(party, post):
    party.ask("teal", "set_email", address="mine@example.org")
    party.ask("teal", "set_email", address="theirs@example.org")
    with pytest.raises(UnknownToken):
        party.hall.confirm(post.sent[0].tokens["confirm"])


@pytest.mark.parametrize(
    "address", ["ada", "a@b.example\r\nBcc: c@d.example", "a@b.example, c@d.example", '"a"@b', "é@b"]
)
def test_what_is_not_one_plain_address_is_declined(party, address):
    with pytest.raises(Declined, match="not an e-mail address"):
        party.ask("teal", "set_email", address=address)


def test_nobody_can_be_flooded(party, post):
    for _ in range(requests.CONFIRMATIONS_A_DAY):
        party.ask("teal", "set_email", address="victim@example.org")
    with pytest.raises(TooMany, match="a day"):
        party.ask("rose", "set_email", address="victim@example.org")
    party.subscribe()
    for _ in range(requests.ASKED_FOR_AN_HOUR - requests.CONFIRMATIONS_A_DAY):
        party.ask("teal", "send_test")
    with pytest.raises(TooMany, match="an hour"):
        party.ask("teal", "send_test")


def test_a_notice_outlasts_a_long_failure_and_a_restart_and_the_host_sees_why(party, post, wait, open_hall):
    post.down = True
    party.subscribe().play(lambda: False)
    for _ in range(20):
        wait(party.hall, outbox.LONGEST_RETRY)
    assert party.hall.failures(party.id) == [("rose", "webhook", "It is down."), ("teal", "webhook", "It is down.")]
    party.hall = open_hall()

    post.down = False
    for _ in range(2):
        wait(party.hall, 2 * outbox.LONGEST_RETRY)

    assert (post.to("teal"), post.to("rose")) == (["turn", "result"], ["result"])
    assert party.hall.failures(party.id) == []


def test_notices_that_were_delayed_keep_their_order(party, post, wait):
    post.down = True
    party.subscribe().ask("teal", "send_test")
    party.play(lambda: False)
    post.down = False
    wait(party.hall, 60)
    assert post.to("teal") == ["turn", "test", "result"]


def test_an_action_whose_notice_cannot_be_stored_is_not_stored_either(party, disk, wait):
    wait(party.subscribe().hall, QUIET)
    disk.fail("outbox")
    with pytest.raises(StoreError):
        party.answer("teal")
    assert party.hall.store.load(party.id).step == 0
