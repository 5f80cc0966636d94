"""What a host or a game master may ask at the desk. Each request is recorded for all, and none shows a secret."""

from typing import Annotated, ClassVar

from msgspec import Meta

from starhall import catalog
from starhall.engine import Seat
from starhall.engine.records import family
from starhall.hall import notices, rollback, tenure, timekeeping
from starhall.hall.affairs import LONGEST_CLOCK, Hold, Occupant, Pace, Proposal
from starhall.hall.change import Change
from starhall.hall.errors import Declined, NotAllowed
from starhall.hall.history import History
from starhall.hall.requests import Address, Caller, Request, ask_to_confirm, give_to_caretaker, ration
from starhall.hall.words import described, span


class HostRequest(Request, frozen=True):
    in_play_only: ClassVar = True

    def carry_out(self, change: Change, caller: Caller) -> None:
        if not caller.hosts:
            raise NotAllowed("Only the host or a game master may do that.")
        seat = getattr(self, "seat", None)
        if seat is not None and seat not in change.affairs.people(()):
            raise Declined("No person has that seat at this table.")
        self.for_host(change, caller, "The game master" if caller.seat else "The host")

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        raise NotImplementedError


class SetPace(HostRequest, frozen=True):
    pace: Pace

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        if (pace := self.pace.filled()) != change.affairs.pace:
            hold = change.affairs.hold
            change.edit(pace=pace)
            if hold and hold.why == "silence":
                timekeeping.resume(change, forced=False)
            timekeeping.wind(change)
            _announce(change, f"{host} set the pace: {described(pace)}.")


class Pause(HostRequest, frozen=True):
    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        if change.affairs.hold is None:
            change.edit(hold=Hold("pause", change.now))
            change.record(f"{host} stopped the clock.")


class Resume(HostRequest, frozen=True):
    without_the_silent: bool = False

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        if hold := change.affairs.hold:
            forced = self.without_the_silent and hold.why == "silence"
            news = f"{host} let the game go on without the silent." if forced else f"{host} started the clock again."
            change.record(news)
            timekeeping.resume(change, forced)
            notices.send_news(change, news)


class Extend(HostRequest, frozen=True):
    """Every running deadline alike, since it may be a secret whose they are."""

    seconds: Annotated[int, Meta(ge=1, le=LONGEST_CLOCK)]

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        timekeeping.extend(change, self.seconds)
        _announce(change, f"{host} extended the deadline by {span(self.seconds)}.")


class Resend(HostRequest, frozen=True):
    """A fresh link and the latest report, to the seat's own addresses."""

    in_play_only: ClassVar = False
    seat: Seat

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        ration(change, caller)
        notices.send(change, self.seat, "link")
        notices.send(change, self.seat, "confirm")
        if not change.notices:
            raise Declined(f"{change.name(self.seat)} has given no address. Invite them to the seat again instead.")
        change.edit_chair(self.seat, reported=-1)
        change.record(f"{host} had {change.name(self.seat)}’s link sent again.")


class Invite(HostRequest, frozen=True):
    """For a substitute, or for a player who has lost their link. The seat's links work until it is claimed."""

    seat: Seat
    email: Address | None = None  # Only for a seat that nobody has taken.

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        seat, view = self.seat, change.game.view(None)
        if seat in view.resigned and not change.game.rules.take_over:
            raise Declined("That seat has been given up for good.")
        if change.chair(seat).occupant.unclaimed and self.email:
            ask_to_confirm(change, seat, self.email, caller, text="invitation")
        elif self.email:
            raise Declined("Only an empty seat's invitation can be mailed. Send the link yourself.")
        else:
            tenure.invite(change, seat, caller.token)
            if not change.chair(seat).occupant.unclaimed:
                change.record(f"{host} made a new invitation to {change.name(seat)}’s seat.")
                warning = "A new invitation to your seat has been made. Once it is claimed, your links stop working."
                notices.send(change, seat, "news", text=warning)


class WithdrawInvitation(HostRequest, frozen=True):
    seat: Seat

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        chair = change.chair(self.seat)
        if chair.occupant.unclaimed:
            raise Declined("An empty seat needs its invitation. Make a new one, or seat a bot.")
        if chair.invitation:
            change.edit_chair(self.seat, invitation=None)
            change.record(f"{host} withdrew the invitation to {change.name(self.seat)}’s seat.")


class SeatBot(HostRequest, frozen=True):
    seat: Seat
    bot: Annotated[str, Meta(max_length=100)]

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        bots, name = catalog.bots(change.game.rules.id), change.name(self.seat)
        if self.bot not in bots or not change.chair(self.seat).occupant.unclaimed:
            raise Declined(f"Only an empty seat can go to a bot, and the bots are {', '.join(bots)}.")
        tenure.set_contact(change, self.seat, "email", None)
        change.edit_chair(self.seat, occupant=Occupant(name, self.bot), invitation=None)
        change.record(f"{host} gave {name}’s empty seat to the {self.bot} bot.")


class CallCaretaker(HostRequest, frozen=True):
    seat: Seat

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        name = change.name(self.seat)
        give_to_caretaker(change, self.seat, f"{host} gave {name}’s seat to the caretaker, until they take it back.")
        notices.send(change, self.seat, "news", text=f"{host} gave your seat to the caretaker. You can take it back.")


class ProposeRollback(HostRequest, frozen=True):
    to: Annotated[str, Meta(max_length=200)] | None  # The progress to go back to. None withdraws the proposal.

    def for_host(self, change: Change, caller: Caller, host: str) -> None:
        if self.to is None:
            if change.affairs.proposal:
                change.edit(proposal=None)
                change.record(f"{host} withdrew the proposal to roll back.")
            return
        steps = {it.progress: it.step for it in History(caller.store.database, change.table).milestones()}
        if self.to not in steps:
            raise Declined("The game has had no such turn.")
        change.edit(proposal=Proposal(steps[self.to], self.to))
        _announce(change, f"{host} proposes to roll the game back to the start of {self.to}. Every player must agree.")
        rollback.carry_out_if_agreed(change, caller.store)


def _announce(change: Change, news: str) -> None:
    change.record(news)
    notices.send_news(change, news)


REQUESTS = tuple(request for request in family(Request) if not request.__subclasses__())
