"""Replays, charts, forks and rematches."""

import pytest
from msgspec.structs import replace

from starhall import catalog
from starhall.engine import Commit, Game, Resign
from starhall.engine.dice import Dice
from starhall.hall import Declined, NotAllowed, sequels
from starhall.hall.replay import UNVEILED, Replay
from starhall.hall.retrospect import retrospect
from tests.support.beacons import Bid, Scan
from tests.support.halls import Party, answer, off_turn, play_defaults
from tests.support.visitor import replayed


def replay(hall, table_id, holder, viewer):
    return Replay(hall.store, hall.room.table(table_id), holder, viewer)


def everything(seen):
    return seen.turns, [(moment.at, seen.look(place).view) for place, moment in enumerate(seen.moments)]


def test_a_replay_shows_each_moment_as_it_was_seen_and_plays_no_move_again(hall, table, monkeypatch):
    live = {0: hall.look(table, "teal").view}
    while (view := hall.look(table, None).view).result is None:
        answer(hall, table, view.waiting[0])
        live.setdefault((look := hall.look(table, "teal")).heard, look.view)
    monkeypatch.delattr(Game, "apply")
    shown = dict(everything(replay(hall, table, None, "teal"))[1])
    assert {at: (it.round, it.found, it.points) for at, it in shown.items()} == {
        at: (it.round, it.found, it.points) for at, it in live.items()
    }
    assert not any(view.decision or view.anytime for view in shown.values())


def test_until_the_end_only_a_seats_holder_looks_from_it(hall):
    table = hall.create("lodestar", ["human", "human"]).id
    for holder, viewer in (("teal", "rose"), (None, "teal"), ("teal", UNVEILED), ("teal", "nobody")):
        with pytest.raises(NotAllowed):
            replay(hall, table, holder, viewer)
    answer(hall, table, "teal", {"kind": "prospect", "star": "Vega"})
    assert list(retrospect(hall.store, hall.room.table(table), "teal").growth["Ore"]) == ["teal"]
    assert retrospect(hall.store, hall.room.table(table), None)[1:] == ({}, {})

    play_defaults(hall, table)
    assert [bool(replay(hall, table, None, it).look(1).view.ore) for it in ("teal", "rose", None, UNVEILED)] == [
        1,
        0,
        0,
        1,
    ]
    past, result = retrospect(hall.store, hall.room.table(table), None), hall.look(table, None).view.result
    assert {seat: line[len(past.turns) - 1] for seat, line in past.growth["Ore"].items()} == result.scores
    luck = past.luck["Claims that held"]["rose"]
    assert (luck.actual, luck.expected) == (
        past.growth["Stars"]["rose"][len(past.turns) - 1],
        pytest.approx(luck.throws * 2 / 3),
    )


def test_twin_worlds_that_differ_in_secret_moves_have_the_same_replay(hall, monkeypatch):
    monkeypatch.setattr(Dice, "from_seed", lambda _: Dice(b"the same"))
    seen = []
    for dice, bids in ((1, [3]), (3, [1, 1, 1])):
        table = hall.create("beacons", ["human", "human"], {"fog": True}).id
        for seat, action in (("teal", Scan()), ("rose", Scan(dice)), *(("rose", Bid(it)) for it in bids)):
            answer(hall, table, seat, action)
        for seat, action in (("rose", Commit()), ("teal", Commit()), ("teal", Scan())):
            answer(hall, table, seat, action)
        seen.append([everything(replay(hall, table, "teal", viewer)) for viewer in ("teal", None)])
    assert seen[0] == seen[1]
    assert len(seen[0][0][1]) == 3


def test_moves_that_were_rolled_back_are_left_out(hall):
    party = Party(hall, "beacons")
    party.play(until=lambda: party.view().round == 3)
    party.ask("host", "propose_rollback", to="Round 2")
    for seat in party.seats:
        party.ask(seat, "vote", to="Round 2", agree=True)
    party.answer("teal")
    assert [view.round for _, view in everything(replay(hall, party.id, None, None))[1]] == [1, 1, 1, 2]


def test_a_fork_begins_at_that_moment_with_new_dice_and_leaves_the_game_alone(hall):
    table = hall.create("beacons", ["human", "human"], names=["Ada", "Bo"], advisor=False).id
    answer(hall, table, "teal", Scan(3))
    with pytest.raises(NotAllowed):
        sequels.fork(replay(hall, table, "teal", "teal"), 1, "teal", False)
    off_turn(hall, table, "rose", Resign())
    play_defaults(hall, table)
    seen, before = replay(hall, table, None, "rose"), hall.look(table, "rose")
    with pytest.raises(Declined):
        sequels.fork(seen, len(seen.moments) - 1, "rose", False)

    made = hall.found(sequels.fork(seen, 2, "rose", friends=True))
    forked = hall.look(made.id, "rose")
    assert seen.game(2).state.resigned == ("rose",)
    assert (forked.view.resigned, forked.view.waiting, forked.names) == ((), ("rose",), before.names)
    assert hall.look(made.id, "teal").view.found == hall.look(table, "teal").view.found[:3]
    assert [(bool(it.token), bool(it.invitation)) for it in made.places] == [(False, True), (True, False)]
    assert (forked.dice_commitment != before.dice_commitment, forked.desk.advisor) == (True, False)
    assert hall.look(table, "rose") == before


def test_a_running_game_is_forked_only_by_its_one_person(hall):
    table = hall.create("beacons", ["human", "random"]).id
    for holder, seat in ((None, "teal"), ("teal", "rose")):
        with pytest.raises(NotAllowed):
            sequels.fork(replay(hall, table, holder, None), 0, seat, False)
    made = hall.found(sequels.fork(replay(hall, table, "teal", "teal"), 0, "teal", False))
    assert hall.look(made.id, None).occupants == hall.look(table, None).occupants


def test_a_rematch_keeps_the_players_options_and_components(hall):
    components = replace(catalog.rules("beacons").components, most_dice=5)
    old = hall.create("beacons", ["human", "open", "random"], {"rounds": 1}, ["Ada", "Bo", None], components=components)
    hall.claim(old.places[1].invitation, "Bo")
    with pytest.raises(NotAllowed):
        sequels.rematch(hall.room.table(old.id), "rose")
    play_defaults(hall, old.id)
    made = hall.found(sequels.rematch(hall.room.table(old.id), "rose"))
    look = hall.look(made.id, None)
    assert (look.view.options.rounds, look.view.components, look.view.result) == (1, components, None)
    sitters = [(look.occupants[it.seat], bool(it.token)) for it in made.places]
    assert [(it.name, it.unclaimed, own) for it, own in sitters[:2]] == [("Ada", True, False), ("Bo", False, True)]
    assert sitters[2][0].bot == "random"


@pytest.mark.parametrize(("third", "tokens"), [("human", 3), ("open", 1)])
def test_a_rematch_gives_every_seat_to_one_screen_only_if_all_were_there(hall, third, tokens):
    old = hall.create("beacons", ["human", "human", third], {"rounds": 1})
    play_defaults(hall, old.id)
    made = hall.found(sequels.rematch(hall.room.table(old.id), "amber"))
    assert sum(bool(place.token) for place in made.places) == tokens


@pytest.mark.parametrize("length", [-5, 10**30])
def test_a_page_may_ask_for_any_length_of_log(hall, length):
    table = hall.create("lodestar", ["human", "human"]).id
    answer(hall, table, "teal")
    assert "Teal rolled" in replayed(hall, table, at=99, ui={"log_length": length})["chrome"]


def test_nothing_can_be_played_in_a_replay(hall):
    table = hall.create("lodestar", ["human", "human"]).id
    claim = {"kind": "act", "action": {"kind": "claim", "star": "Vega"}}
    assert "This is a replay" in replayed(hall, table, "teal", viewer="teal", gesture=claim)["chrome"]
    assert hall.look(table, "teal").heard == 0
