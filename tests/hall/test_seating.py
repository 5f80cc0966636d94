from concurrent.futures import ThreadPoolExecutor

import pytest

from starhall import BadSetup
from starhall.hall import AlreadyClaimed, NoSuchTable, Occupant, UnknownToken


def test_seats_keep_the_order_asked_and_only_people_get_links(hall):
    table = hall.create("beacons", ["normal", "human", "open"], names=[None, "  Ada \n Byron ", ""])

    bot, human, friend = table.places
    assert (bot.seat, bot.token, bot.invitation) == ("teal", None, None)
    assert (hall.find_seat(human.token), human.invitation) == ((table.id, "rose"), None)
    assert (hall.find_seat(friend.invitation, "invitation"), friend.token) == ((table.id, "amber"), None)
    assert hall.look(table.id, None).occupants == {
        "teal": Occupant("Teal", bot="normal"),
        "rose": Occupant("Ada Byron"),
        "amber": Occupant("Amber", unclaimed=True),
    }


def test_a_shuffle_deals_places_at_random_and_names_follow(hall):
    dealt = set()
    for _ in range(40):
        table = hall.create("beacons", ["human", "open"], names=["Ada", "Bo"], shuffle=True)
        mine, theirs = table.places
        look = hall.look(table.id, None)
        assert mine.token
        assert look.names == {mine.seat: "Ada", theirs.seat: "Bo"}
        assert list(look.names) == ["teal", "rose"]
        dealt.add(mine.seat)
    assert dealt == {"teal", "rose"}


def test_a_shuffle_keeps_teammates_together(hall):
    teams = [{"teal", "violet"}, {"rose", "lime"}, {"amber", "sky"}]
    firsts = set()
    for _ in range(40):
        dealt = [place.seat for place in hall.create("parley", ["human"] * 6, shuffle=True).places]
        assert sorted(teams.index({dealt[place], dealt[place + 3]}) for place in range(3)) == [0, 1, 2]
        firsts.add(dealt[0])
    assert len(firsts) > 2  # Both between teams and within them.


@pytest.mark.parametrize(
    ("seats", "more", "complaint"),
    [
        (["human"], {}, "for 2, 3 players"),
        (["human", "genius"], {}, "human, open, random, normal; not 'genius'"),
        (["human", "open"], {"names": ["Ada"]}, "one name for each"),
        (["human", "open"], {"names": ["A" * 25, None]}, "at most 24"),
        (["human", "open"], {"names": ["A\0", None]}, "control"),
        (["human", "open"], {"names": ["\u202eAda", None]}, "control"),
        (["human", "open"], {"options": {"seed": 7}}, "no option 'seed'"),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(hall, seats, more, complaint):
    with pytest.raises(BadSetup, match=complaint):
        hall.create("beacons", seats, **more)


def test_an_invitation_is_claimed_once_and_never_opens_the_seat_itself(hall, open_hall):
    table = hall.create("beacons", ["human", "open"])
    invitation = table.places[1].invitation
    assert hall.invitations(table.host_token) == {"rose": invitation}

    token = hall.claim(invitation, "Bo")

    hall = open_hall()
    assert hall.find_seat(token) == (table.id, "rose")
    assert hall.look(table.id, None).occupants["rose"] == Occupant("Bo")
    assert hall.invitations(table.host_token) == {}
    with pytest.raises(AlreadyClaimed):
        hall.claim(invitation, "Host")
    for other in (invitation, table.host_token, "nonsense"):
        with pytest.raises(UnknownToken):
            hall.find_seat(other)


def test_of_many_claims_at_once_one_wins(hall):
    invitation = hall.create("beacons", ["human", "open"]).places[1].invitation
    with ThreadPoolExecutor(8) as pool:
        claims = [pool.submit(hall.claim, invitation) for _ in range(8)]
    assert sorted(type(claim.exception()).__name__ for claim in claims) == ["AlreadyClaimed"] * 7 + ["NoneType"]


def test_a_claim_can_be_repeated_only_with_its_own_key(hall):
    invitation = hall.create("beacons", ["human", "open"]).places[1].invitation
    assert hall.claim(invitation, key="mine") == hall.claim(invitation, key="mine")
    with pytest.raises(AlreadyClaimed):
        hall.claim(invitation, key="yours")


def test_a_bad_name_does_not_use_up_the_invitation(hall):
    table = hall.create("beacons", ["human", "open"], names=[None, "Bo"])
    with pytest.raises(BadSetup):
        hall.claim(table.places[1].invitation, "B" * 25)
    hall.claim(table.places[1].invitation)
    assert hall.look(table.id, None).occupants["rose"] == Occupant("Bo")


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
def test_no_token_is_on_disk(hall, tmp_path):
    table = hall.create("beacons", ["human", "open"])
    mine, theirs = table.places
    tokens = [table.host_token, mine.token, theirs.invitation, hall.claim(theirs.invitation)]

    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir())
    assert table.id.encode() in stored
    assert not [token for token in tokens if token.encode() in stored]


def test_an_unknown_table_is_named_as_such(hall):
    with pytest.raises(NoSuchTable):
        hall.look("nowhere", None)
