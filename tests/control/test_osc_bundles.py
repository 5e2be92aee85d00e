"""OSC bundles, through a socket of the test's own."""

import contextlib
import socket

from hypothesis import given
from hypothesis import strategies as st
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg

from tests.servers import wait_for
from tests.ui.test_controllers import free_port
from vj.control.osc import Osc
from vj.model.address import CONTROLS

LEVELS = st.integers(1, 64).map(lambda n: n / 64)
BUNDLES = st.lists(st.recursive(LEVELS, st.lists, max_leaves=8), max_size=4)


class Desk(list):
    control, apply = CONTROLS.get, list.append


def packed(tree):
    if not isinstance(tree, list):
        return build_msg("/master/brightness", tree)
    bundle = OscBundleBuilder(IMMEDIATELY)
    for part in tree:
        bundle.add_content(packed(part))
    return bundle.build()


def leaves(tree):
    return [leaf for part in tree for leaf in leaves(part)] if isinstance(tree, list) else [tree]


def values_from(packet):
    desk, place = Desk(), ("127.0.0.1", free_port())
    with contextlib.closing(Osc(*place, desk)) as osc, socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(packet, place)
        sender.sendto(build_msg("/master/blackout", 1).dgram, place)
        wait_for(lambda: osc.poll(0) or (desk and desk[-1].address == "master/blackout"))
    return [action.value for action in desk[:-1]]


@given(BUNDLES)
def test_any_nest_of_bundles_is_played_in_the_order_that_it_was_written(tree):
    assert values_from(packed(tree).dgram) == leaves(tree)


@given(BUNDLES, st.integers(0, 200))
def test_a_bundle_that_is_cut_off_plays_nothing_that_was_not_sent(tree, length):
    values = values_from(packed(tree).dgram[:length])
    assert values == leaves(tree)[: len(values)]
