import pickle
import zlib
from hashlib import sha256

import pytest

import starhall
from starhall import BadSave, dumps
from starhall.engine import Game, Upgrade, saves, upgrades
from tests.engine.toys import reloaded, trek
from tests.engine.toys.helpers import ROSE, TEAL, seen


def loads(data):
    return saves.loads(data, lambda _: trek.RULES)


def sealed(body):
    """Any bytes, under a sound header."""
    return saves.MAGIC + (1).to_bytes(2) + sha256(body).digest() + body


def test_a_save_keeps_views_options_and_future_dice():
    game = trek.start(weather="foul")
    game.apply(ROSE, trek.Lookout(True))
    game.apply(TEAL, trek.Walk(("hill",)))
    loaded = reloaded(game)
    assert dumps(loaded) == dumps(game)
    for twin in (game, loaded):
        twin.apply(TEAL, trek.Throw())
    assert all(seen(loaded, seat) == seen(game, seat) for seat in (TEAL, ROSE, None))


def test_a_save_keeps_its_own_components():
    custom = reloaded(Game.start(trek.RULES, 2, components=trek.Components({"figs": 1})))
    assert custom.view(TEAL).decision.choices({"kind": "pack"}).domain.limits == {"figs": 1}
    assert reloaded(trek.start()).components is trek.RULES.components


def test_events_are_stored_with_their_audiences():
    game = trek.start()
    events = game.apply(TEAL, trek.Peek()) + game.apply(TEAL, trek.Pay("own"))
    assert saves.load_events(trek.RULES, saves.dump_events(trek.RULES, events)) == events
    assert [event.audience for event in events] == [(TEAL,), None]


def test_every_truncation_is_a_bad_save():
    data = dumps(trek.start())
    for length in range(len(data)):
        with pytest.raises(BadSave):
            loads(data[:length])


def test_every_flipped_bit_is_a_bad_save():
    data = dumps(trek.start())
    for bit in range(8 * len(data)):
        damaged = bytearray(data)
        damaged[bit // 8] ^= 1 << bit % 8
        with pytest.raises(BadSave):
            loads(bytes(damaged))


@pytest.mark.parametrize(("owner", "chain"), [(upgrades, "ENGINE"), (type(trek.RULES), "upgrades")])
def test_a_newer_save_says_to_upgrade(monkeypatch, owner, chain):
    game = trek.start()
    with monkeypatch.context() as patch:
        patch.setattr(owner, chain, (*getattr(owner, chain), Upgrade()))  # Nothing is upgraded by it here.
        whole, snapshot, events = dumps(game), saves.snapshot(game), saves.dump_events(game.rules, [])
    with pytest.raises(BadSave, match="Upgrade"):
        loads(whole)
    with pytest.raises(BadSave, match="Upgrade"):
        saves.restore(snapshot, saves.dump_components(game), lambda _: trek.RULES)
    with pytest.raises(BadSave, match="Upgrade"):
        saves.load_events(game.rules, events)


def test_a_newer_format_of_another_shape_is_not_called_damaged():
    with pytest.raises(BadSave, match="Upgrade"):
        saves.restore(b'{"format":99,"position":[]}', b"", lambda _: trek.RULES)


def test_each_upgrade_since_a_save_is_applied_once_and_in_order(monkeypatch):
    def pot(change):
        return Upgrade(world=lambda it: it | {"pot": change(it["pot"])})

    first = dumps(trek.start())
    monkeypatch.setattr(type(trek.RULES), "upgrades", (pot(lambda it: it + 3),))
    second = dumps(loads(first))
    monkeypatch.setattr(type(trek.RULES), "upgrades", (pot(lambda it: it + 3), pot(lambda it: it * 10)))
    assert [loads(it).world.pot for it in (first, second, dumps(loads(first)))] == [30, 30, 30]
    monkeypatch.setattr(
        upgrades, "ENGINE", (lambda part, it: it | {"world": it["world"] | {"pot": 1}} if part == "state" else it,)
    )
    assert loads(first).world.pot == 40
    monkeypatch.setattr(upgrades, "ENGINE", (lambda part, it: it["missing"],))
    with pytest.raises(BadSave, match="damaged"):
        loads(first)


@pytest.mark.parametrize("data", [b"", b"{}", b"\x89PNG\r\n", pickle.dumps([1]), "STARHALL", None, 7])
def test_foreign_bytes_are_not_a_save(data):
    with pytest.raises(BadSave, match="not a Starhall save"):
        loads(data)


@pytest.mark.parametrize(
    "text", [b"", b"[]", b"\xff", b'{"components":{},"snapshot":{"format":1}}', b"[" * 10**5], ids=range(5)
)
def test_a_sound_header_over_nonsense_is_a_bad_save(text):
    for body in (text, zlib.compress(text)):
        with pytest.raises(BadSave, match="damaged"):
            loads(sealed(body))


@pytest.mark.parametrize(("old", "new"), [(b'"turn"', b'"spin"'), (b'"pot":0', b'"pot":"0"'), (b'"larder"', b'"l"')])
def test_a_save_of_the_wrong_shape_is_a_bad_save(old, new):
    text = zlib.decompress(dumps(trek.start())[len(sealed(b"")) :])
    with pytest.raises(BadSave, match="damaged"):
        loads(sealed(zlib.compress(text.replace(old, new))))


def test_a_save_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(saves, "LARGEST", 2**20)
    with pytest.raises(BadSave, match="more than 1 MiB"):
        loads(sealed(zlib.compress(b" " * 2**22)))


def test_a_save_of_a_game_that_is_not_installed_names_it():
    with pytest.raises(BadSave, match="no game 'trek'"):
        starhall.loads(dumps(trek.start()))
