"""The console's share of the time."""

import time

from vj.ui.console.turns import Turns


def after(*costs, due=0):
    turns = Turns()
    for cost in costs:
        with turns.take(0, due):
            time.sleep(cost)
    return turns


def test_a_slow_console_waits_longer_unless_a_hand_is_on_it():
    turns = after(*[0.02] * 5)
    assert [turns.is_due(now, False) for now in (1 / 30, 0.15, 0.2)] == [False, False, True]
    assert [turns.is_due(now, True) for now in (1 / 60, 1 / 30)] == [False, True]


def test_neither_a_hiccup_nor_a_turn_in_spare_time_makes_it_wait():
    assert after(*[0.02] * 5, due=time.perf_counter() + 60).is_due(1 / 30, False)
    assert after(0, 0, 0, 0, 0.05).is_due(1 / 30, False)
