"""The table's own clock, in each game."""

import pytest

from starhall import catalog
from starhall.engine import Commit, TimeRanOut
from starhall.hall import Declined
from starhall.hall.affairs import DAY, HOUR
from starhall.hall.timekeeping import QUIET, RECONNECTING
from tests.support.beacons import Bid
from tests.support.halls import Party, off_turn

GRACE = 2 * HOUR
SMALL = {"quantum": {"galaxy": 12, "home_gap": 2, "black_holes": 0}}
TAKING_TURNS = [game for game in catalog.game_ids() if not catalog.rules(game).take_over]
every_game = pytest.mark.parametrize("game", catalog.game_ids())


def waiting_for_rose(hall, game, **more):
    """Teal and amber have done all that they can, and rose has just been told of her turn."""
    party = Party(hall, game, 3, options=SMALL.get(game), **more)
    party.play(lambda: party.view().progress.split()[1:2] == ["1"])
    until_rose(party)
    return party.subscribe()


def until_rose(party):
    party.play(lambda: False, but=["rose"])
    while party.view("rose").decision.terms.on_expiry == "default" and not party.view("rose").draft:  # A poll.
        party.answer("rose")
        party.play(lambda: False, but=["rose"])


@every_game
def test_a_reminder_then_the_deadline_then_the_grace_and_only_then_the_computer(hall, wait, post, game):
    party = waiting_for_rose(hall, game)
    decision = party.view("rose").decision_id
    wait(hall, QUIET)
    assert post.to("rose") == ["turn"]

    wait(hall, 18 * HOUR - QUIET - 1)
    assert (post.to("rose"), party.left("rose")) == (["turn"], 6 * HOUR + 1)
    wait(hall, 1)
    assert post.to("rose") == ["turn", "reminder"]
    wait(hall, 6 * HOUR)
    assert "time of grace" in post.sent[-1].notice.text
    wait(hall, GRACE - 1)
    assert (party.view("rose").decision_id, post.to("rose")) == (decision, ["turn", "reminder", "reminder"])
    wait(hall, 1)

    assert party.view("rose").decision_id != decision
    assert [len(party.heard(seat, TimeRanOut)) for seat in ("rose", "teal", None)] == [1, 0, 0]


@every_game
def test_a_move_in_the_grace_is_no_missed_turn(hall, wait, game):
    party = waiting_for_rose(hall, game)
    progress = party.view().progress
    wait(hall, DAY + GRACE - 1)

    party.play(lambda: party.view().progress != progress)
    wait(hall, 1)

    assert (party.heard("rose", TimeRanOut), party.talk()) == ([], [])


@pytest.mark.parametrize("game", TAKING_TURNS)
def test_the_caretaker_plays_one_missed_turn_stays_after_two_and_gives_the_seat_back(hall, wait, post, game):
    party = waiting_for_rose(hall, game)
    progress = party.view().progress
    wait(hall, DAY + GRACE)
    until_rose(party)
    assert party.view().progress != progress
    assert (party.own("rose").in_care, party.left("rose")) == (False, DAY)

    wait(hall, DAY + GRACE)
    progress = party.view().progress
    party.play(lambda: party.view().progress != progress, but=["rose"])
    assert party.view().progress != progress
    assert (party.own("rose").in_care, party.look().desk.seats["rose"].away) == (True, True)
    assert party.talk()[-1].endswith("until they take the seat back.")
    assert post.to("rose").count("news") == 2

    party.ask("rose", "come_back")
    until_rose(party)

    assert (party.own("rose").in_care, party.left("rose")) == (False, DAY)
    assert party.talk()[-1] == "Rose has taken the seat back."


@pytest.mark.parametrize(("dropout", "orders"), [("isolationist", False), ("computer", True)])
def test_quantum_drops_a_race_after_three_missed_sheets_and_tells_nobody_else(hall, wait, dropout, orders):
    party = Party(hall, "quantum", 3, options=SMALL["quantum"] | {"dropout": dropout})
    for missed in range(3):
        assert (party.view("rose").race.missed, party.own("rose").in_care) == (missed, False)
        party.play(lambda: False, but=["rose"])
        wait(hall, DAY + GRACE)
    assert (party.own("rose").in_care, party.own("rose").orders) == (True, "final")
    assert bool(party.view("rose").draft.lines) == orders
    assert (party.talk("teal"), party.view("teal").resigned, party.look().desk.seats["rose"].away) == ([], (), False)
    assert party.view("teal").race.missed == 0  # Its empty sheets were sealed on purpose.

    party.ask("rose", "come_back")

    assert (party.own("rose").in_care, party.left("rose"), party.game.waiting) == (False, DAY, tuple(party.seats))
    with pytest.raises(Declined, match="own rule for absentees"):
        party.ask("rose", "step_away")


@every_game
def test_a_deadline_that_passes_while_the_server_is_down_is_held_and_then_comes(
    hall, open_hall, clock, wait, post, game
):
    party = waiting_for_rose(hall, game)
    wait(hall, 12 * HOUR)
    view = party.look("rose").view
    hall.close()
    clock.now += 3 * DAY

    hall = party.hall = open_hall()
    hall.settle()

    assert (party.look("rose").view, party.left("rose")) == (view, DAY + RECONNECTING)
    assert party.talk() == ["The server was down for about 3 days. Deadlines have been put back."]
    assert (post.to("rose"), post.sent[-1].notice.due) == (["turn", "turn"], clock.now + DAY + RECONNECTING)
    wait(hall, DAY + RECONNECTING + GRACE)
    assert party.heard("rose", TimeRanOut)


def bidding(hall, players=3, **more):
    party = Party(hall, "beacons", players, **more)
    party.play(lambda: party.view("teal").draft)
    return party


def test_a_shorter_outage_is_given_back(hall, open_hall, clock, wait):
    party = bidding(hall)
    wait(hall, 10 * HOUR)
    hall.close()
    clock.now += HOUR
    party.hall = open_hall()
    party.hall.settle()
    assert party.left("teal") == 14 * HOUR + RECONNECTING


def test_a_laptop_that_has_slept_has_had_an_outage(hall, clock):
    party = bidding(hall)
    with hall.watch._lock:
        clock.now += 2 * DAY
        hall.watch._looked -= 2 * DAY
    hall.settle()
    assert party.left("teal") == DAY + RECONNECTING


def test_no_orders_a_draft_and_final_orders_each_fare_differently(hall, wait):
    party = bidding(hall)
    party.answer("rose", Bid(2))
    party.answer("amber", Commit())
    assert [party.own(seat).orders for seat in party.seats] == ["none", "draft", "final"]

    wait(hall, DAY + GRACE)

    assert party.view().points == {"teal": 7, "rose": 2, "amber": 0}
    assert party.talk() == ["Teal missed the deadline. The caretaker plays for them this turn."]


def test_neither_editing_nor_reopening_buys_time(hall, wait):
    party = bidding(hall)
    wait(hall, 20 * HOUR)
    party.answer("rose", Bid(2))
    party.answer("rose", Commit())
    off_turn(hall, party.id, "rose", {"kind": "reopen"})
    assert party.left("rose") == 4 * HOUR


def test_with_most_seats_silent_the_run_is_held_until_enough_are_back(hall, wait, post):
    party = bidding(hall).subscribe()
    party.answer("teal", Commit())
    wait(hall, 30 * DAY)
    assert (party.view().round, party.look().desk.held.why, post.to("teal")) == (1, "silence", ["news"])

    party.answer("rose", Commit())

    assert (party.look().desk.held, party.left("amber")) == (None, DAY)
    wait(hall, DAY + GRACE)
    assert party.view().round == 2


def test_the_caretaker_never_finishes_a_game_that_all_have_left(hall, wait):
    party = Party(hall, "beacons", 2, options={"rounds": 50})
    for _ in range(10):
        wait(hall, DAY + GRACE)
    assert (party.view().round, party.look().desk.held.why) == (1, "silence")


@pytest.mark.parametrize(("forced", "round_"), [(True, 2), (False, 1)])
def test_the_host_lets_a_held_game_go_on_or_gives_a_new_deadline(hall, wait, forced, round_):
    party = bidding(hall)
    party.answer("teal", Commit())
    wait(hall, 3 * DAY)
    party.ask("host", "resume", without_the_silent=forced)
    assert (party.view().round, party.look().desk.held) == (round_, None)
    assert party.left("teal") == DAY


def test_a_pause_stops_the_clock_and_an_extension_adds_to_it(hall, wait):
    party = Party(hall, "beacons", 2)
    wait(hall, 4 * HOUR)
    party.ask("host", "pause")
    wait(hall, 9 * DAY)
    party.ask("host", "resume")
    assert party.left("teal") == 20 * HOUR
    for _ in range(2):
        party.ask("host", "extend", seconds=DAY, id="one click")
    assert party.left("teal") == 44 * HOUR

    party.ask("host", "pause")
    wait(hall, HOUR)
    party.answer("teal")
    wait(hall, 9 * DAY)
    party.ask("host", "resume")

    assert party.left("rose") == DAY
    assert party.talk()[:3] == [
        "The host stopped the clock.",
        "The host started the clock again.",
        "The host extended the deadline by 1 day.",
    ]


def test_an_unclocked_table_waits_until_the_host_sets_a_pace(hall, wait):
    party = Party(hall, "beacons", 2, pace="unclocked")
    wait(hall, 400 * DAY)
    assert (party.left("teal"), party.view().waiting) == (None, ("teal",))
    party.ask("host", "set_pace", pace={"kind": "live", "seconds": 120})
    wait(hall, 129)
    assert party.left("teal") == -9
    wait(hall, 1)
    assert party.view().waiting == ("rose",)


def test_one_person_among_bots_is_never_hurried(hall):
    assert Party(hall, "beacons", 1, bots=["normal"]).left("teal") is None


def test_by_correspondence_a_poll_has_the_tables_clock_and_stelcon_asks_only_those_involved(hall, wait):
    assert Party(hall, "stelcon").view().options.pace == "correspondence"
    party = Party(hall, "parley")
    party.answer("teal")
    assert party.left("rose") == DAY
    wait(hall, DAY + GRACE)
    assert (party.view().votes, party.talk()) == (((),), [])


def test_a_game_masters_deadline_replaces_the_tables(hall):
    party = Party(hall, "quantum", 3, options=SMALL["quantum"] | {"game_master": True})
    party.answer("amber", {"kind": "set_deadline", "hours": 72})
    party.answer("amber")
    assert party.left("teal") == 3 * DAY


def test_a_secret_seal_changes_nothing_that_a_rival_or_the_host_sees(hall):
    party = Party(hall, "quantum", 3, options=SMALL["quantum"])
    before = [party.look(seat).version for seat in ("teal", None)]
    party.answer("rose", Commit())
    off_turn(hall, party.id, "amber", {"kind": "resign"})
    off_turn(hall, party.id, "rose", {"kind": "resign"})
    party.ask("rose", "set_webhook", url="https://hooks.example/rose")
    party.ask("rose", "keep_notes", text="Plans")
    assert [party.look(seat).version for seat in ("teal", None)] == before
