"""Talk, notes, seats changing hands, rollbacks and trials."""

from hashlib import sha256

import pytest

from starhall import catalog
from starhall.engine import Commit
from starhall.hall import AlreadyClaimed, Declined, NotAllowed, StaleDecision, TooMany, UnknownToken, requests
from starhall.hall.hosting import HostRequest
from tests.hall.test_pace import SMALL
from tests.support.beacons import Bid, Found
from tests.support.halls import Party, off_turn

MASTERED = SMALL["quantum"] | {"game_master": True}


@pytest.fixture
def party(hall):
    return Party(hall, "beacons", 3)


def test_talk_is_heard_by_all_and_a_private_message_by_two(party, open_hall):
    party.ask("teal", "say", text="  Hello,\n all ")
    party.ask("host", "say", text="Welcome")
    versions = [party.look(seat).version for seat in ("amber", None)]
    party.ask("rose", "say", text="Psst", to="teal")
    party.hall = open_hall()

    assert party.talk("teal") == party.talk("rose") == ["Hello, all", "Welcome", "Psst"]
    assert party.talk("amber") == party.talk() == ["Hello, all", "Welcome"]
    assert [party.look(seat).version for seat in ("amber", None)] == versions


@pytest.mark.parametrize(
    ("game", "players", "options"), [("quantum", 2, SMALL["quantum"]), ("stelcon", 6, {"team_chat": "others_turns"})]
)
def test_some_games_allow_no_private_messages(hall, game, players, options):
    with pytest.raises(Declined, match="no private messages"):
        Party(hall, game, players, options=options).ask("teal", "say", text="Psst", to="rose")


@pytest.mark.parametrize(
    "fields", [{"text": " "}, {"text": "a\0"}, {"text": "\u202egnik"}, {"text": "a", "to": "lime"}]
)
def test_a_bad_message_is_declined(party, fields):
    with pytest.raises(Declined):
        party.ask("teal", "say", **fields)


def test_talk_has_a_limit(party, monkeypatch):
    monkeypatch.setattr(requests, "MOST_REMARKS", 1)
    party.ask("teal", "say", text="One")
    with pytest.raises(TooMany):
        party.ask("rose", "say", text="Two")


def test_notes_are_the_seats_own(party):
    for text in ("First", "Line one\n\tline two"):
        party.ask("teal", "keep_notes", text=text)
    assert [party.hall.notes(party.id, seat) for seat in ("teal", "rose")] == ["Line one\n\tline two", ""]


@pytest.mark.parametrize("request_", HostRequest.__subclasses__())
def test_a_player_has_none_of_the_hosts_powers(party, request_):
    given = dict.fromkeys(request_.__struct_fields__)
    with pytest.raises(NotAllowed):
        party.hall.ask(party.tokens["rose"], request_(**given))


def test_a_substitute_takes_the_seat_in_the_open_and_the_old_links_die(party, post):
    hall = party.hall
    party.subscribe().ask("host", "call_caretaker", seat="rose")
    party.ask("host", "invite", seat="rose")
    mailed = post.sent[-1].tokens["seat"]
    assert hall.find_seat(party.tokens["rose"]) == hall.find_seat(mailed) == (party.id, "rose")
    invitation = hall.invitations(party.tokens["host"])["rose"]

    token = hall.claim(invitation, "Sub")

    assert (hall.find_seat(token), party.look().names["rose"]) == ((party.id, "rose"), "Sub")
    assert (party.own("rose").contacts, party.own("rose").in_care) == ({}, False)
    assert party.talk()[-1] == "Sub has taken Rose’s seat, by the host’s invitation."
    for old in (party.tokens["rose"], mailed):
        with pytest.raises(UnknownToken):
            hall.find_seat(old)
    with pytest.raises(AlreadyClaimed):
        hall.claim(invitation)


@pytest.mark.parametrize("then", ["withdraw_invitation", "invite"])
def test_a_withdrawn_or_replaced_invitation_opens_nothing(party, then):
    party.ask("host", "invite", seat="rose")
    invitation = party.hall.invitations(party.tokens["host"])["rose"]
    party.ask("host", then, seat="rose")
    with pytest.raises(AlreadyClaimed):
        party.hall.claim(invitation)


def test_a_substitute_takes_up_a_dropped_race_with_a_new_key(hall):
    party = Party(hall, "quantum", 3, options=SMALL["quantum"])
    address = hall.address(party.id, "rose")
    off_turn(hall, party.id, "rose", {"kind": "resign"})
    party.ask("host", "invite", seat="rose")
    hall.claim(hall.invitations(party.tokens["host"])["rose"])
    assert (party.view("rose").resigned, party.own("rose").orders) == ((), "none")
    assert hall.address(party.id, "rose").key != address.key


def test_a_player_replaces_their_own_link(party):
    token = party.ask("rose", "new_link")
    assert party.hall.find_seat(token) == (party.id, "rose")
    with pytest.raises(UnknownToken):
        party.ask("rose", "say", text="It is me")


def test_only_an_empty_seat_can_go_to_a_bot(hall, party):
    with pytest.raises(Declined):
        party.ask("host", "seat_bot", seat="rose", bot="normal")
    made = hall.create("beacons", ["open", "human"])
    party.id, party.tokens["host"] = made.id, made.host_token
    party.ask("host", "seat_bot", seat="teal", bot="normal")
    assert (party.view().waiting, hall.invitations(made.host_token)) == (("rose",), {})


def roll_back(party, to):
    party.ask("host", "propose_rollback", to=to)
    for seat in party.seats:
        party.ask(seat, "vote", to=to, agree=True)


def test_a_rollback_takes_everyones_consent(party):
    party.play(lambda: party.view().round == 3)
    party.ask("host", "propose_rollback", to="Round 2")
    party.ask("teal", "vote", to="Round 2", agree=True)
    party.ask("rose", "vote", to="Round 2", agree=True)
    assert [party.look(seat).desk.rollback.agreed for seat in ("teal", "amber", None)] == [True, False, None]
    with pytest.raises(Declined):
        party.ask("amber", "vote", to="Round 1", agree=True)

    party.ask("amber", "vote", to="Round 2", agree=False)

    assert (party.view().round, party.look().desk.rollback) == (3, None)
    assert party.talk()[-1] == "Amber declined the rollback to Round 2."


def test_a_rollback_has_new_dice_and_new_ids_and_withdraws_the_log(party, open_hall):
    party.play(lambda: party.view().round == 2)
    then = party.look("teal")
    party.play(lambda: party.view("teal").draft)
    party.answer("teal", Bid(5))
    party.play(lambda: party.view().round == 3)
    late = party.view("teal").decision_id

    roll_back(party, "Round 2")

    hall = party.hall = open_hall()
    now = party.look("teal")
    assert (now.view.round, now.view.found, now.view.points) == (2, then.view.found, then.view.points)
    assert now.dice_commitment != then.dice_commitment
    assert int(now.view.decision_id[1:]) > int(late[1:])
    with pytest.raises(StaleDecision):
        hall.act(party.id, "teal", late, {"kind": "scan"})
    assert hall.log(now) == hall.log(then)
    assert hall.log(now, last=1) == hall.log(then)[-1:]
    assert hall.milestones(party.id) == ["Round 1", "Round 2"]
    assert [(dice.commitment, dice.secret) for dice in now.desk.former_dice] == [(then.dice_commitment, None)]
    assert party.talk()[-1] == "All have agreed. The game is back at the start of Round 2, with new dice."

    party.play(lambda: False)

    assert len(party.heard("teal", Found)) == 3
    assert sha256(bytes.fromhex(party.look().desk.former_dice[0].secret)).hexdigest() == then.dice_commitment
    with pytest.raises(Declined, match="over"):
        party.ask("host", "propose_rollback", to="Round 1")


@pytest.mark.parametrize("game", catalog.game_ids())
def test_each_game_plays_on_after_a_rollback(hall, game):
    party = Party(hall, game, options=SMALL.get(game))
    party.play(lambda: len(hall.milestones(party.id)) == 4)
    turns = hall.milestones(party.id)
    roll_back(party, turns[1])
    assert party.view().progress == turns[1]
    party.play(lambda: party.view().progress == turns[3])
    assert hall.milestones(party.id) == turns


def test_a_rollback_reshuffles_stelcons_decks(hall):
    party = Party(hall, "stelcon")
    before = party.game.world.decks
    roll_back(party, party.view().progress)
    for deck, cards in party.game.world.decks.items():
        assert cards != before[deck]
        assert sorted(cards) == sorted(before[deck])


def test_after_a_rollback_a_report_tells_only_of_the_year_as_it_was_played_again(hall):
    party = Party(hall, "quantum", options=SMALL["quantum"])
    party.play(lambda: party.view().year == 2)
    first = hall.report(party.id, "teal")
    party.answer("teal", {"kind": "broadcast", "text": "Never said"})
    party.play(lambda: party.view().year == 3)
    assert "Never said" in hall.report(party.id, "rose")

    roll_back(party, "Year 2")
    party.play(lambda: party.view().year == 3)

    assert "Never said" not in hall.report(party.id, "rose")
    assert hall.report(party.id, "teal", 1) == first


@pytest.fixture
def trial(hall):
    """Amber is the game master, and the sheets of year 1 are in: teal's, and none from rose."""
    party = Party(hall, "quantum", 3, options=MASTERED)
    off_turn(hall, party.id, "amber", {"kind": "hold_trials"})
    party.answer("amber")
    party.answer("teal", {"kind": "research", "tech": "electronics"})
    party.answer("teal", Commit())
    assert (party.view("amber").waiting, party.view("teal").waiting) == (("rose",), ())
    party.answer("rose")
    return party


def test_a_game_master_inspects_a_trial_and_what_they_confirm_is_what_they_saw(trial):
    before = [trial.look(seat).version for seat in ("teal", "amber", None)]

    preview = trial.hall.preview(trial.id, "amber")

    assert (preview.look.view.year, trial.view().year) == (2, 1)
    assert [trial.look(seat).version for seat in ("teal", "amber", None)] == before
    with pytest.raises(Declined):
        trial.hall.preview(trial.id, "teal")
    trial.answer("amber", {"kind": "confirm_year"})
    assert trial.view("amber").world == preview.look.view.world
    assert trial.view("rose").race.missed == 1


def test_a_discarded_trial_gives_the_sheets_back_after_a_review_and_is_logged(trial):
    trial.answer("amber", {"kind": "discard_year"})
    trial.answer("amber", {"kind": "set_reserve", "race": "teal", "amount": 9000})
    trial.answer("amber")

    assert [trial.own(seat).orders for seat in ("teal", "rose")] == ["draft", "none"]
    assert trial.view("teal").race.reserve == 9000
    assert [entry.power for entry in trial.view("amber").world.rulings.log] == ["discard_year", "set_reserve"]
    trial.play(lambda: False, but=["amber"])
    assert trial.view("amber").question.kind == "trial"


def test_a_game_master_has_the_hosts_desk_and_keeps_the_last_seat(hall):
    party = Party(hall, "quantum", 3, options=MASTERED)
    party.ask("amber", "pause")
    party.ask("teal", "say", text="A question", to="amber")
    assert party.talk("amber") == ["The game master stopped the clock.", "A question"]
    dealt = [hall.create("quantum", ["normal"] * 3 + ["human"], MASTERED, shuffle=True) for _ in range(6)]
    assert {table.places[3].seat for table in dealt} == {"violet"}
