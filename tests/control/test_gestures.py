import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.control.hardware import BEND, CC, ON, Player
from tests.running import write
from tests.shows import Rehearsal, cue
from vj.control.learning import Learner
from vj.files import learned
from vj.files.config import load_config
from vj.files.places import BUNDLE
from vj.model.midi import Rank
from vj.model.problem import Failure

SIZE = "layer/1/param/size"
"""From 0 to 10, and 2 at first: a knob meets it at 25.4."""
PICKUP = f"{{ cc = 1, to = '{SIZE}', pickup = true }}"


def turn(*amounts):
    return [(CC, 1, amount) for amount in amounts]


def at(amount):
    return pytest.approx(10 * amount / 127)


class Recorder:
    def __init__(self, show):
        self._desk, self.actions = show.performance, []

    def apply(self, action):
        self.actions.append((action.address, action.value))

    def __getattr__(self, name):
        return getattr(self._desk, name)


def actions(maps, *messages):
    show = Rehearsal(cue(0, "a"))
    Player(maps, show=show, desk=(recorder := Recorder(show))).frame(*messages).frame()
    return recorder.actions


@pytest.mark.parametrize("pace", [Player.frame, Player.frames])
@pytest.mark.parametrize(
    ("story", "size"),
    [
        pytest.param([turn(100)], 2, id="far away"),
        pytest.param([turn(100, 60, 40)], 2, id="not there yet"),
        pytest.param([turn(10, 5, 0)], 2, id="turning away"),
        pytest.param([turn(26)], at(26), id="already there"),
        pytest.param([turn(100, 3)], at(3), id="a fast turn down across it"),
        pytest.param([turn(3, 100)], at(100), id="a fast turn up across it"),
        pytest.param([turn(100, 3, 90)], at(90), id="across and back"),
        pytest.param([turn(25), turn(127), turn(0)], 0, id="once caught it follows any jump"),
        pytest.param([turn(25, 40), (SIZE, 9), turn(41)], 9, id="something else moved it"),
        pytest.param([turn(25, 40), (SIZE, 9), turn(41, 120)], at(120), id="and it is caught again"),
        pytest.param([turn(25, 100), "b", turn(101)], 2, id="another scene"),
        pytest.param([turn(25, 100), "b", turn(60), "a", turn(61)], at(100), id="A, B, then A again"),
        pytest.param([turn(25, 100), "b", "a", turn(101)], at(101), id="A, B, A with the knob left alone"),
    ],
)
def test_pick_up(story, size, pace):
    player = Player(PICKUP)
    for step in story:
        if isinstance(step, list):
            pace(player, *step)
        else:
            player.show.do(*(("layer/1/scene", step) if isinstance(step, str) else step))
    assert player[SIZE] == size


def test_pick_up_meets_a_value_beyond_its_range_at_the_end_and_a_choice_anywhere_on_it():
    narrow = f"{{ cc = 1, to = '{SIZE}', pickup = true, range = [4, 8] }}"
    assert Player(narrow).frames(*turn(64))[SIZE] == 2
    assert Player(narrow).frames(*turn(64, 0, 127))[SIZE] == 8
    choice = "{ cc = 1, to = 'layer/1/param/mode', pickup = true }"
    assert Player(choice).frames(*turn(90, 127))["layer/1/param/mode"] == 2


@pytest.mark.parametrize(
    ("table", "messages", "size"),
    [
        ("cc = 1, invert = true", turn(0), 10),
        ("cc = 1, curve = 2", turn(64), 10 * (64 / 127) ** 2),
        ("cc = 1, relative = 'twos', step = 0.5", turn(3, 127), 3),
        ("cc = 1, relative = 'offset', step = 0.5", turn(67, 63), 3),
        ("cc = 1, relative = 'signed', step = 0.5", turn(3, 65), 3),
        ("cc = 1, relative = 'twos', invert = true", turn(5), 2 - 50 / 127),
        ("cc = 1, relative = 'twos', range = [0, 3], step = 1", turn(9), 3),
        ("cc = 1, fine = 33", [(CC, 1, 64), (CC, 33, 5)], 10 * (64 * 128 + 5) / 16383),
        ("cc = 1", [(CC, 1, 64), (CC, 33, 5)], 10 * 64 / 127),
        ("bend = true", [(BEND, 5, 96)], 10 * (96 * 128 + 5) / 16383),
        ("note = 1, velocity = true", [(ON, 1, 40)], 10 * 40 / 127),
        ("note = 1, velocity = true, range = [1, 5]", [(ON, 1, 40), (ON, 1, 0)], 1),
        ("note = 1, mode = 'toggle', range = [3, 7]", [(ON, 1, 9), (ON, 1, 0)] * 2, 3),
    ],
)
@pytest.mark.parametrize("pace", [Player.frame, Player.frames])
def test_what_a_message_is_worth(table, messages, size, pace):
    assert pace(Player(f"{{ {table}, to = '{SIZE}' }}"), *messages).frame()[SIZE] == pytest.approx(size)


def test_a_jog_wheel_seeks_once_a_frame_by_the_sum_of_its_ticks():
    jog = "{ cc = 1, to = 'transport/nudge', relative = 'offset', step = 0.25 }"
    assert actions(jog, *turn(65, 66, 63, 60)) == [("transport/nudge", -0.5)]


def test_a_flood_of_knob_moves_loses_no_press():
    flood = [message for amount in range(50) for message in (*turn(amount), (ON, 2, 9), (ON, 2, 0))]
    done = actions(f"{{ cc = 1, to = '{SIZE}' }}, {{ note = 2, to = 'tempo/tap', mode = 'hold' }}", *flood)
    assert done.count(("tempo/tap", 1)) == sum(address == "tempo/tap" for address, _ in done) == 50


def test_a_stab_shorter_than_a_frame_shows_for_one():
    player = Player("{ note = 1, to = 'master/blackout', mode = 'hold' }")
    assert player.frame((ON, 1, 9), (ON, 1, 0))["master/blackout"] == 1
    assert player.frame()["master/blackout"] == 0


def test_a_release_leaves_alone_a_scene_that_came_on_during_the_press():
    player = Player(f"{{ note = 1, to = '{SIZE}' }}").frame((ON, 1, 9))
    player.show.do("layer/1/scene", "b")
    assert player.frame((ON, 1, 0))[SIZE] == 2


def test_learning_ignores_a_send_all_and_a_brushed_neighbour():
    learner = Learner()
    for number in range(33):
        learner.hear("mix", [CC, number, 64], now := 10 + number * 0.02)
        assert learner.gesture(now) is None
    assert learner.gesture(12) is None
    for message in ((CC, 2, 9), *turn(5, 6, 7)):
        learner.hear("mix", message, 13)
    gesture = learner.gesture(14)
    assert (gesture.source, gesture.is_knob) == (("cc", 1, 1), True)


def test_shift_opens_a_layer_and_a_release_goes_where_its_press_went():
    player = Player(
        f"{PICKUP}, {{ note = 9, to = 'shift' }}, {{ cc = 1, to = 'master/brightness', shift = true }},"
        "{ note = 2, to = 'master/blackout', mode = 'hold', shift = true }"
    )
    player.frame(*turn(25, 50), (ON, 9, 1), *turn(0), (ON, 2, 1), (ON, 9, 0), *turn(1))
    assert (player[SIZE], player["master/brightness"], player["master/blackout"]) == (at(50), 0, 1)
    assert player.frame((ON, 2, 0))["master/blackout"] == 0


def test_a_profile_replaces_the_shipped_maps_and_gives_way_to_the_users():
    korg = "nanoKONTROL2:nanoKONTROL2 MIDI 1 20:0"
    assert Player(port=korg).frames((CC, 16, 127), (ON, 37, 9)).show.play(1).scene == "a"
    assert Player(port=korg).frames((CC, 16, 127))[SIZE] == 2
    assert Player(port=korg).frames((CC, 16, 0), (CC, 16, 127))[SIZE] == 10
    own = Player("{ cc = 16, to = 'master/brightness' }", korg).frames((CC, 16, 127), (CC, 16, 0))
    assert (own[SIZE], own["master/brightness"]) == (2, 0)


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("note = 1, relative = 'twos', to = 'tempo/bpm'", "relative goes with a cc"),
        ("cc = [1, 2], fine = 33, to = 'tempo/bpm'", "fine goes with one"),
        ("cc = [1, 2, 3, 4, 5], to = 'layer/#/opacity'", "names no layer"),
        ("cc = 1, to = 'tempo/tap', led = 'pad'", "midi.leds.pad"),
        ("cc = 128, to = 'tempo/tap'", "127"),
    ],
)
def test_a_map_that_cannot_work_is_refused(table, fault):
    with pytest.raises(Failure, match=f"maps.toml:1: .*{fault}"):
        load_config(write("maps.toml", f"midi.map = [{{ {table} }}]"))


MIXED = (
    f"{PICKUP}, {{ cc = 2, to = 'layer/1/opacity', pickup = true, curve = 3, invert = true }},"
    "{ note = 1, to = 'shift' }, { cc = 1, to = 'master/brightness', shift = true, pickup = true },"
    "{ note = 2, to = 'layer/1/next' }, { note = 3, to = 'master/blackout' },"
    "{ cc = 3, to = 'master/freeze', mode = 'hold' }"
)


@given(st.lists(st.tuples(st.sampled_from([CC, ON]), st.integers(1, 3), st.integers(0, 127)), max_size=30))
def test_the_outcome_does_not_depend_on_where_frames_fall_and_unplugging_lets_go(messages):
    together, apart = Player(MIXED).frame(*messages).frame(), Player(MIXED).frames(*messages)
    for address in (
        SIZE,
        "layer/1/opacity",
        "layer/1/scene",
        *map("master/".__add__, ("brightness", "blackout", "freeze")),
    ):
        assert together[address] == pytest.approx(apart[address])
    apart.controller.unplug()
    assert apart["master/freeze"] == 0


def test_a_knob_learns_one_thing_at_a_time_and_a_map_to_a_lost_scene_can_be_forgotten():
    scene = write("gone.frag", "")
    learned.remember({"cc": 1, "to": "tempo/tap"})
    learned.remember({"cc": 1, "to": "tempo/bpm"})
    learned.remember({"note": 1, "to": "layer/1/scene", "value": str(scene)})
    scene.unlink()
    assert [each.to for each in load_config().midi if each.rank == Rank.LEARNED] == ["tempo/bpm"]
    assert learned.lasting(str(BUNDLE / "scenes/aurora.toml")) == "aurora"
    assert learned.forget("layer/1/scene") == 1
    assert [each.to for each in learned.learned_maps()] == ["tempo/bpm"]
