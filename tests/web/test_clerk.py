"""Commands that arrive together are played in batches."""

import asyncio
from threading import Event
from types import SimpleNamespace

import pytest

from starhall.hall import StaleDecision
from starhall.web.clerk import Clerk


def clerk_for(act_together):
    return Clerk(SimpleNamespace(act_together=act_together), show=None)


def test_a_batch_has_one_command_for_each_table_and_a_tables_commands_keep_their_order():
    batches = []

    async def play():
        clerk = clerk_for(lambda commands: batches.append(commands) or commands)
        return await asyncio.gather(*(clerk.act(command[0], command) for command in ("a1", "a2", "b1", "a3", "c1")))

    assert asyncio.run(play()) == ["a1", "a2", "b1", "a3", "c1"]
    assert batches == [{"a": "a1", "b": "b1", "c": "c1"}, {"a": "a2"}, {"a": "a3"}]


def test_a_slow_move_does_not_hold_up_those_that_come_after_it():
    started, others_played = Event(), Event()

    def act_together(commands):
        if "slow" in commands:
            started.set()
            return {"slow": others_played.wait(30)}
        return commands

    async def play():
        clerk = clerk_for(act_together)
        slow = asyncio.create_task(clerk.act("slow", None))
        await asyncio.to_thread(started.wait)
        await clerk.act("quick", None)
        others_played.set()
        return await slow

    assert asyncio.run(play()) is True


def test_a_refusal_or_a_fault_reaches_its_sender_and_the_clerk_goes_on():
    async def play():
        clerk = clerk_for(lambda commands: {table: command() for table, command in commands.items()})
        for command, error in ((StaleDecision, StaleDecision), (lambda: 1 / 0, ZeroDivisionError)):
            with pytest.raises(error):
                await clerk.act("a", command)
        return await clerk.act("a", lambda: "played")

    assert asyncio.run(play()) == "played"
