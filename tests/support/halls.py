"""Shorthand for playing at a hall in this process."""


def answer(hall, table_id, seat, action=None):
    decision = hall.look(table_id, seat).view.decision
    return hall.act(table_id, seat, decision.id, action or decision.default)


def off_turn(hall, table_id, seat, action):
    return hall.act(table_id, seat, hall.look(table_id, seat).view.anytime.id, action)


def play_defaults(hall, table_id, until=lambda view: view.result):
    """Answer for every person with defaults, until a spectator's view satisfies `until`."""
    hall.settle()
    while not until(view := hall.look(table_id, None).view):
        answer(hall, table_id, view.waiting[0])
        hall.settle()


def bidding(view):
    return len(view.waiting) > 1
