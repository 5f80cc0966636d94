"""A first game: five turns in which to outfit, explore, settle, conquer and produce."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.guide.pointers import Pilot
from starhall.games.stellar_conquest.guide.position import BARNARD, HAMAL, PROCYON, SCORPII, start
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.movement import undirected
from starhall.games.stellar_conquest.rules.navigation import may_redirect, voyage
from starhall.games.stellar_conquest.screen import orders
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import WARSHIPS, Group
from starhall.games.stellar_conquest.view import View
from starhall.screen import Guide, Lesson, Pointer, Scene

LAST_LESSON_TURN = 12  # After it, whatever has not been done is let go.


def _ships(view: View, *types: str) -> list[Group]:
    return [group for group in view.me.groups if group.type in types]


def _can_reach(view: View, groups: Sequence[Group], star: Hex) -> bool:
    """Unless all have just left it (3.7.4), or are bound for good to a star out of range."""

    def can(group: Group) -> bool:
        if may_redirect(view, group):
            return group.hex == star or group.last_star != star
        return group.destination is not None and not voyage(view, [group], group.destination).stalls

    return any(map(can, groups))


def _scout_sent(view: View) -> bool:
    return view.turn > 1 or (view.turn == 1 and not all(it in undirected(view) for it in _ships(view, "scout")))


def _to_scout(pilot: Pilot) -> Pointer:
    return pilot.bring([replace(group, count=1) for group in _ships(pilot.view, "scout")[:1]], HAMAL)


def _settlers(view: View) -> list[Group]:
    """With all that enter beside them, on turn 1."""
    return _ships(view, "transport") + [group for group in undirected(view) if group.type != "transport"]


def _fleet_sent(view: View) -> bool:
    bound = all(group.destination == SCORPII for group in _ships(view, "transport"))
    return view.turn > 1 or (view.turn == 1 and bound and not undirected(view))


def _to_scorpii(pilot: Pilot) -> Pointer:
    return pilot.bring(_settlers(pilot.view), SCORPII)


def _settled(view: View) -> bool:
    return bool(view.me.home_stars) or (view.turn > 1 and not _can_reach(view, _ships(view, "transport"), SCORPII))


def _outpost_settled(view: View) -> bool:
    """It is taken, gone or beyond hope."""
    survey = view.me.surveys.get(BARNARD)
    if view.me.conquered() or (survey and not survey.colonies):
        return True
    return view.turn > 1 and not view.battle and not _can_reach(view, _ships(view, *WARSHIPS), BARNARD)


def _raid_sent(view: View) -> bool:
    return _outpost_settled(view) or any(BARNARD in (it.hex, it.destination) for it in _ships(view, *WARSHIPS))


def _spare_scouts(view: View) -> list[Group]:
    return [replace(it, count=1) for it in view.me.at(SCORPII) if it.type == "scout" and not it.destination][:1]


def _scouting_on(view: View) -> bool:
    sent = PROCYON in view.me.surveys or any(group.destination == PROCYON for group in view.me.groups)
    return sent or (_settled(view) and not _spare_scouts(view))


def _produced(view: View) -> bool:
    """Or there will be nothing to produce with."""
    produced = any(ledger.colony != accounts.FLEET for ledger in view.me.last_production)
    return produced or (_settled(view) and not view.me.colonies)


def _producing(view: View) -> bool:
    return view.phase == "production" and bool(view.me.colonies)


def _emigrants_loaded(view: View) -> bool:
    if _produced(view) or not (_producing(view) and view.draft):
        return _produced(view)
    desks = [orders.Desk(view, colony) for colony in view.me.colonies]
    return any(desk.ledger.emigrants for desk in desks) or not any(desk.offers_best_load for desk in desks)


def _spread(view: View) -> bool:
    second = sum(colony.people == view.seat for colony in view.me.colonies.values()) > 1
    return _produced(view) and (second or not any(group.hex == SCORPII for group in _ships(view, "transport")))


def _deed(title: str, text: str, rule: str, done: Callable[[View], bool], point: Callable[[Pilot], Pointer]) -> Lesson:
    def passed(scene: Scene[View, Ui]) -> bool:
        return scene.view.turn > LAST_LESSON_TURN or done(scene.view)

    return Lesson(title, text, rule, passed, lambda scene: point(Pilot(scene)))


LESSONS = (
    Lesson(
        "The aim",
        "Hold the best planets after turn 44. A Terran (Earth-like) one scores 3, a sub-Terran 1. For this lesson, a "
        "good planet and a weak enemy outpost have been put near your corner.",
        "Winning",
    ),
    _deed(
        "Outfit the fleet",
        "You have 25 industrial points (IP) to spend before you enter. Speed gets you to the planets first.",
        "2.7.2",
        lambda view: view.turn > 0,
        Pilot.onward,
    ),
    _deed(
        "Send a scout",
        "Pick ships, then a star. The numbers are turns of flight. Alone at a new star, a scout has one chance in six "
        "to be lost.",
        "3.11.3",
        _scout_sent,
        _to_scout,
    ),
    _deed(
        "Send the colonists",
        "Each transport carries a million people, and a warship keeps them safe while exploring. Yellow stars, such "
        "as Scorpii, most often have Terran planets.",
        "Exploration",
        _fleet_sent,
        _to_scorpii,
    ),
    _deed(
        "Fly and explore",
        "Ships fly when you end your turn, and cannot turn back between stars. Where they stop at a star, they find "
        "its planets.",
        "3.7.1",
        lambda view: SCORPII in view.me.surveys or _settled(view),
        _to_scorpii,
    ),
    _deed(
        "Land",
        "People in orbit neither grow nor work. On a Terran planet they grow by a fifth in each production.",
        "Landing",
        _settled,
        _to_scorpii,
    ),
    _deed(
        "Range",
        "Only scouts may go more than 8 hexes from a command post. A post is free, but it shows everyone where your "
        "colony is.",
        "3.6.1",
        lambda view: bool(view.me.posts) or (_settled(view) and not view.me.home_stars),
        Pilot.post,
    ),
    _deed(
        "Keep scouting",
        "The next colony needs a planet. With ships picked, the panel lists the nearest stars, and the chance of a "
        "good planet at each.",
        "Exploring odds",
        _scouting_on,
        lambda pilot: pilot.bring(_spare_scouts(pilot.view), PROCYON),
    ),
    _deed(
        "Pick a fight",
        "A command post gives away your rival’s outpost at Barnard. Send your warships. You see the odds first, from a "
        "guess at its defences.",
        "Battle odds",
        _raid_sent,
        lambda pilot: pilot.bring(_ships(pilot.view, *WARSHIPS), BARNARD),
    ),
    _deed(
        "Attack",
        "Warships and missile bases fire together, round by round. A corvette or a base hits on a die roll of 1. "
        "Destroy the bases, and the colony is yours.",
        "Attacks on colonies",
        _outpost_settled,
        lambda pilot: pilot.attack(_ships(pilot.view, *WARSHIPS), BARNARD),
    ),
    _deed(
        "Guard and wait",
        "A conquered colony scores for you only while a warship stays at its star. Play on to the production, which "
        "follows every fourth turn.",
        "4.4.6",
        lambda view: _producing(view) or _produced(view),
        Pilot.onward,
    ),
    _deed(
        "Emigrate",
        "Each million people makes 1 IP. Emigrants board transports, to settle new planets. Every 3 million who leave "
        "earn a bonus million, up to a limit.",
        "SC-41",
        _emigrants_loaded,
        Pilot.onward,
    ),
    _deed(
        "Research and build",
        "Industrial Technology lets you build factories, and each adds 1 IP to every later production. Research also "
        "brings faster ships and stronger weapons.",
        "Research",
        _produced,
        Pilot.onward,
    ),
    _deed(
        "Spread",
        "Points come from planets, however few people live on them. Scorpii has a second planet: end your move, and "
        "land the emigrants there.",
        "Winning",
        _spread,
        lambda pilot: pilot.onward("End your move: landings come after it."),
    ),
    Lesson(
        "Defence",
        "A colony with no warship or missile base falls without a shot. Research Missile Base, then build a few. "
        "Rival ships that meet at a star fight, and may withdraw after a round.",
        "Attacks on colonies",
    ),
    Lesson(
        "How it is won",
        "Keep scouting, settling and guarding. In the last turns, spread your ships out: at the end, any one ship "
        "claims the empty planets of its star.",
        "SC-48",
    ),
    Lesson(
        "Advice",
        "At any decision, the advisor suggests a move and says why. It knows only what you know.",
        "Secrets",
        lambda scene: scene.ui.advising or not scene.advisor,
        lambda scene: Pilot(scene).advisor(),
    ),
)

GUIDE = Guide(
    start,
    ["easy"],
    LESSONS,
    farewell="You have explored, settled, fought and produced. Play on against this easy rival, or start afresh.",
)
