"""Seats changing hands, and the links and addresses that go with a seat."""

from sqlalchemy import delete

from starhall.engine import Reopen, Seat
from starhall.hall import notices, timekeeping
from starhall.hall.affairs import Channel, Contact, Occupant
from starhall.hall.change import Change
from starhall.hall.desk import orders_of
from starhall.hall.schema import outbox
from starhall.hall.seating import hashed, invitation_for, new_sheet_key


def invite(change: Change, seat: Seat, host_token: str) -> str:
    """A new invitation, in place of any other."""
    number = change.chair(seat).invitations + 1
    invitation = invitation_for(host_token, seat, number)
    change.edit_chair(seat, invitation=hashed(invitation), invitations=number)
    change.add_link(invitation, "invitation", seat)
    return invitation


def hand_over(change: Change, seat: Seat, name: str) -> None:
    """To whoever has taken up the seat's invitation."""
    before = change.chair(seat).occupant
    if not before.unclaimed:
        change.record(f"{name or before.name} has taken {before.name}’s seat, by the host’s invitation.")
        change_locks(change, seat)
    for channel in list(change.chair(seat).contacts):
        set_contact(change, seat, channel, None)
    change.edit_chair(seat, occupant=Occupant(name or before.name), invitation=None, absence=None, queue=None)
    change.edit_chair(seat, turn=None)
    take_back(change, seat)


def take_back(change: Change, seat: Seat) -> None:
    """From the caretaker, or from the game's own rule for absentees."""
    take_over, anytime = change.game.rules.take_over, change.game.view(seat).anytime
    if take_over and anytime and anytime.offers(type(take_over)):
        change.play(seat, take_over)
        if orders_of(change.game.view(seat)) == "final":  # Sealed for it while it was dropped.
            change.play(seat, Reopen())
    timekeeping.heard_from(change, seat)


def change_locks(change: Change, seat: Seat) -> None:
    """Every link to the seat stops working, those in its notices too, and so does the key of its sheets."""
    change.revoke(seat, "seat")
    change.edit_chair(seat, lock=change.chair(seat).lock + 1, sheet_key=new_sheet_key(), reported=-1)


def set_contact(change: Change, seat: Seat, channel: Channel, contact: Contact | None) -> None:
    """Notices that have yet to reach the old address are no longer wanted there."""
    contacts = {other: it for other, it in change.chair(seat).contacts.items() if other != channel}
    change.edit_chair(seat, contacts=contacts | ({channel: contact} if contact else {}))
    waiting = delete(outbox).filter_by(table_key=change.table.key, seat=seat, channel=channel)
    change.statements.append(waiting.where(outbox.c.due.is_not(None)))
    if channel == "email":
        change.revoke(seat, "confirm", "unsubscribe")


def confirm(change: Change, seat: Seat) -> None:
    """An address to which the host sent an empty seat's invitation takes that seat."""
    chair = change.chair(seat)
    contact = chair.contacts.get("email")
    if contact is None or contact.confirmed:
        return
    if chair.occupant.unclaimed:
        change.edit_chair(seat, occupant=Occupant(chair.occupant.name), invitation=None)
    change.edit_chair(seat, contacts={**chair.contacts, "email": Contact(contact.address, True)}, reported=-1)
    timekeeping.wind(change)
    notices.send(change, seat, "welcome", "email")
