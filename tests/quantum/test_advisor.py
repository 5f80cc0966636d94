"""The advisor fills in the `normal` bot's sheet, and then leaves the player's changes alone."""

from starhall.games.quantum import bot, orders
from starhall.games.quantum.advisor import advise
from starhall.games.quantum.sheets import spell
from tests.quantum.scenes import AMBER, FAR, GUARD, ROSE, SCOUT, SOL, TEAL, Scene


def follow(scene, seat=TEAL):
    advice = advise(scene.view(seat), {})
    scene.do(*advice.actions, seat=seat)
    return advice


def sheet(scene):
    return [spell(line) for line in scene.view().draft.lines]


def test_it_keeps_the_race_and_then_the_purchase():
    scene = Scene(fresh=True).do(orders.NameRace("Second"), orders.Government("hive"))

    assert follow(scene).reason.startswith("Only 2,000 of your 8,000 RP can be saved")
    assert sheet(scene)[:2] == ["race Second", "government hive"]
    assert "firstyear" not in sheet(scene)
    scene.do({"kind": "remove_line", "index": 5})
    assert follow(scene).move == "Begin year 1."
    bought = sheet(scene)
    assert follow(scene).label == "Fill in my orders"

    assert sheet(scene)[: len(bought)] == bought
    assert any(line.startswith("explore") for line in sheet(scene)[len(bought) :])
    assert not scene.view().draft.struck
    assert scene.view().decision


def test_it_writes_the_bots_sheet_says_what_that_replaces_and_then_seals_what_the_player_left():
    scene = Scene().system(FAR, "habitable").chart(TEAL, FAR).fleet(TEAL, SOL, "Cook", SCOUT)
    plan = bot.plan(scene.view())
    advice = follow(scene.do(orders.Broadcast("Hello")))
    assert scene.view().draft.lines == plan
    assert advice.move.startswith("Send 1 colony, ")
    assert advice.move.endswith(", in place of your 1 order.")
    assert advice.reason == "1 more Colony would add 500 RP to your 2,000 a year."

    edited = sheet(scene.do({"kind": "remove_line", "index": 0}, orders.Broadcast("Hello")))
    advice = follow(scene)

    assert (advice.move, sheet(scene), scene.view().decision) == ("Seal your orders for year 1.", edited, None)
    scene.do({"kind": "commit"}, seat=ROSE)
    assert advice.reason == f"You spend {scene.accounts().spent:,} RP and keep {scene.accounts().kept:,}."


def test_a_blockade_is_the_reason_before_any_growth():
    scene = Scene().war().population(TEAL, FAR).population(ROSE, "9/5", "dome")
    scene.fleet(ROSE, FAR, "Raid", GUARD, GUARD, orbit=True).year()

    assert advise(scene.view(), {}).reason == "The enemy blockades New colony (7/5) with 2 ships."


def test_a_game_master_is_advised_to_go_on():
    scene = Scene(3, game_master=True).do({"kind": "hold_trials"}, seat=AMBER)
    assert follow(scene, AMBER).move == "Let year 1 begin."
    scene.do({"kind": "commit"}).do({"kind": "commit"}, seat=ROSE)

    assert follow(scene, AMBER).move == "Confirm year 1."
    assert scene.game.world.year == 2
