from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from starhall import IllegalAction, to_json
from starhall.hall import StaleDecision, StoreError
from tests.support.halls import answer, bidding, play_defaults

SCAN = {"kind": "scan", "dice": 2}


def bid(amount):
    return {"kind": "bid", "amount": amount}


def test_a_repeated_command_counts_once_even_after_a_restart(hall, table, open_hall):
    decision = hall.look(table, "teal").view.decision.id
    first = hall.act(table, "teal", decision, SCAN)

    assert len(first.view.found) == 2
    assert hall.act(table, "teal", decision, SCAN).version == first.version
    assert open_hall().act(table, "teal", decision, {"dice": 2, "kind": "scan"}).version == first.version


@pytest.mark.parametrize("again", [{"kind": "scan"}, {"kind": "scan", "dice": 1}])
def test_a_repeat_is_known_as_it_was_sent_and_in_its_canonical_form(hall, table, again):
    decision = hall.look(table, "teal").view.decision.id
    hall.act(table, "teal", decision, {"kind": "scan"})
    assert len(hall.act(table, "teal", decision, again).view.found) == 1


def test_clicks_that_arrive_together_count_once(hall, table):
    play_defaults(hall, table, until=bidding)
    decision = hall.look(table, "teal").view.decision.id
    with ThreadPoolExecutor(8) as pool:
        looks = list(pool.map(lambda _: hall.act(table, "teal", decision, bid(4)), range(8)))
    assert {look.view.draft.sheet for look in looks} == {4}


def test_any_other_old_or_unknown_id_is_stale(hall, table):
    decision = hall.look(table, "teal").view.decision.id
    version = hall.act(table, "teal", decision, SCAN).version
    for stale, action in [(decision, {"kind": "scan", "dice": 3}), ("d99", SCAN), ("", SCAN)]:
        with pytest.raises(StaleDecision):
            hall.act(table, "teal", stale, action)
    assert hall.look(table, "teal").version == version


def test_simultaneous_seats_never_collide(hall, table):
    play_defaults(hall, table, until=bidding)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda seat: [answer(hall, table, seat, bid(1)) for _ in range(20)], ["teal", "rose"]))
    assert [hall.look(table, seat).view.draft.sheet for seat in ("teal", "rose")] == [20, 20]


@pytest.mark.parametrize("offer", ["decision", "anytime"])
def test_undo_may_name_either_id_and_its_double_click_counts_once(hall, table, offer):
    play_defaults(hall, table, until=bidding)
    answer(hall, table, "teal", bid(2))
    named = getattr(answer(hall, table, "teal", bid(3)).view, offer).id
    for _ in range(2):
        assert hall.act(table, "teal", named, {"kind": "undo"}).view.draft.sheet == 2


def test_standing_orders_may_name_the_decisions_id_without_using_it_up(hall, table):
    decision = hall.look(table, "teal").view.decision.id
    for enabled in (True, False, True):
        order = {"kind": "delegate", "decision": "scanning", "enabled": enabled}
        look = hall.act(table, "teal", decision, order)
        assert bool(look.view.delegated) == enabled
        assert hall.act(table, "teal", decision, order).version == look.version
    assert len(hall.act(table, "teal", decision, SCAN).view.found) == 2


def test_a_refusal_cites_its_rule_and_leaves_the_id_usable(hall, table):
    before = hall.look(table, "teal")
    with pytest.raises(IllegalAction) as refusal:
        answer(hall, table, "teal", {"kind": "scan", "dice": 4})
    assert refusal.value.rule == "2.1"
    assert len(hall.act(table, "teal", before.view.decision.id, SCAN).view.found) == 2


def test_a_seat_cannot_move_out_of_turn_on_its_off_turn_id(hall, table):
    with pytest.raises(IllegalAction, match="not waiting for you"):
        hall.act(table, "rose", hall.look(table, "rose").view.anytime.id, SCAN)


def test_a_failed_write_changes_nothing_in_memory_or_on_disk(hall, table, disk, open_hall):
    before = hall.look(table, "teal")
    woken = []
    disk.fail()
    with hall.watching(table, lambda: woken.append(True)), pytest.raises(StoreError, match="disk is full"):
        answer(hall, table, "teal", SCAN)
    assert not woken
    assert hall.look(table, "teal").version == before.version

    disk.mend()
    after = hall.act(table, "teal", before.view.decision.id, SCAN)
    assert len(after.view.found) == 2
    assert open_hall().look(table, "teal").version == after.version


def test_the_dice_secret_shows_only_at_the_end_and_matches_the_commitment(hall, table):
    first = hall.look(table, None)
    play_defaults(hall, table, until=lambda view: view.round == 3 and bidding(view))
    assert {hall.look(table, seat).dice_secret for seat in (None, "teal", "rose")} == {None}

    play_defaults(hall, table)

    assert sha256(bytes.fromhex(hall.look(table, None).dice_secret)).hexdigest() == first.dice_commitment
    assert hall.look(hall.create("beacons", ["human", "human"]).id, None).dice_commitment != first.dice_commitment


def test_each_viewer_has_its_own_log_without_gaps_or_audiences(hall, table):
    play_defaults(hall, table, until=bidding)

    def lines(seat):
        log = hall.log(hall.look(table, seat))
        assert all(entry.event.audience == () and "audience" not in to_json(entry)["event"] for entry in log)
        return [(entry.number, entry.event.kind, entry.event.seat) for entry in log]

    assert lines("teal") == [(1, "scanned", "teal"), (2, "found", "teal"), (3, "scanned", "rose")]
    assert lines("rose") == [(1, "scanned", "teal"), (2, "scanned", "rose"), (3, "found", "rose")]
    assert lines(None) == [(1, "scanned", "teal"), (2, "scanned", "rose")]


def test_any_stretch_of_the_log_can_be_read(hall, table, open_hall):
    play_defaults(hall, table, until=bidding)
    early = hall.look(table, "teal")
    play_defaults(hall, table)
    hall = open_hall()
    look = hall.look(table, "teal")
    whole = hall.log(look)

    assert [entry.number for entry in whole] == list(range(1, 11))
    assert hall.log(early) == whole[:3]
    for cut in range(13):
        assert hall.log(look, after=cut) == whole[cut:]
        assert hall.log(look, until=cut) == whole[:cut]
        assert hall.log(look, last=cut) == whole[max(10 - cut, 0) :]


def test_a_private_edit_changes_only_its_own_seats_version(hall, table):
    play_defaults(hall, table, until=bidding)
    before = {seat: hall.look(table, seat).version for seat in ("teal", "rose", None)}
    answer(hall, table, "teal", bid(5))
    assert [seat for seat in before if hall.look(table, seat).version != before[seat]] == ["teal"]


def test_tables_in_memory_are_bounded_and_come_back_unchanged(open_hall):
    hall = open_hall(tables_in_memory=2)
    ids = [hall.create("beacons", ["human", "human"]).id for _ in range(5)]
    versions = [answer(hall, table, "teal").version for table in ids]
    assert [hall.look(table, "teal").version for table in ids] == versions
    assert list(hall.room.tables) == ids[-2:]
