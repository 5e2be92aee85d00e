import numpy as np
import pytest

from tests.control.hardware import CC, OFF, ON, Player
from tests.running import write
from vj.control.midi_clock import CONTINUE, SONG_POSITION, START, STOP, TICK, MidiClock


def played(maps, *messages, port="Knobs MIDI 1"):
    return Player(maps, port).frames(*messages).show.play(1)


def test_the_shipped_config_plays_the_knobs_and_the_pads():
    assert played("", (CC, 21, 127))["size"] == 10
    assert played("", (CC + 5, 70, 0))["size"] == 0
    assert played("", (ON + 9, 38, 90), (OFF + 9, 38, 0)).scene == "c"
    assert played("", (CC, 28, 5), (0xF0, 1, 2, 3, 0xF7), (0xFE,), (0xE0, 21, 127))["size"] == 2


def test_a_users_map_replaces_the_shipped_one_for_that_knob():
    show = played("{ cc = 21, to = 'master/brightness' }", (CC, 21, 0))
    assert (show.plan.brightness, show["size"]) == (0, 2)


def test_device_channel_and_range():
    knob = "{ cc = 0, device = 'knobs', channel = 2, range = [8, 4], to = 'layer/1/param/size' }"
    assert played(knob, (CC + 1, 0, 127))["size"] == 4
    assert played(knob, (CC, 0, 127))["size"] == played(knob, (CC + 1, 0, 127), port="Other")["size"] == 2


PRESS, RELEASE = (ON, 1, 30), (ON, 1, 0)


@pytest.mark.parametrize(
    ("table", "messages", "brightness"),
    [
        ("note = 1", [PRESS, RELEASE], 0),
        ("note = 1", [PRESS, RELEASE, PRESS], 1),
        ("note = 1, mode = 'hold'", [PRESS], 0),
        ("note = 1, mode = 'hold'", [PRESS, (OFF, 1, 64)], 1),
        ("cc = 1", [(CC, 1, 127), (CC, 1, 0)], 0),
        ("cc = 1", [(CC, 1, 70), (CC, 1, 71)], 0),
        ("cc = 1, mode = 'absolute'", [(CC, 1, 127), (CC, 1, 0)], 1),
    ],
)
def test_buttons(table, messages, brightness):
    assert played(f"{{ {table}, to = 'master/blackout' }}", *messages).plan.brightness == brightness


def test_a_pad_can_name_a_scene_or_a_choice():
    assert played("{ note = 1, to = 'layer/1/scene', value = 'b' }", PRESS).scene == "b"
    assert played("{ note = 1, to = 'layer/1/param/mode', value = 'rings' }", PRESS, RELEASE)["mode"] == 2


def test_a_log_knob_is_at_the_geometric_mean_half_way():
    write("a.frag", "uniform float size; // = 2 [1, 100] log")
    assert played("", (CC, 21, 63))["size"] == pytest.approx(10, rel=0.02)


class Drummer:
    def __init__(self):
        self.clock, self.now, self._dice = MidiClock(), 10.0, np.random.default_rng(0)

    def tick(self, beats, bpm=125):
        for _ in range(24 * beats):
            self.clock.hear("drums", [TICK], self.now + self._dice.uniform(-0.003, 0.003))
            self.clock.hear("another", [TICK], self.now)
            self.now += 60 / bpm / 24
        return self.clock.tempo(self.now)

    def send(self, *data):
        self.clock.hear("drums", list(data), self.now)


def test_midi_clock_gives_a_steady_tempo_from_wandering_ticks():
    drummer = Drummer()
    drummer.tick(3)
    drummer.send(START)
    tempo = drummer.tick(8)
    assert (tempo.bpm, tempo.beat_at(drummer.now)) == (
        pytest.approx(125, abs=0.2),
        pytest.approx(8, abs=0.005),
    )
    assert drummer.tick(6, 140).bpm == pytest.approx(140, abs=0.2)
    assert drummer.clock.tempo(drummer.now + 1) is None


def test_midi_clock_goes_on_from_the_song_position():
    drummer = Drummer()
    drummer.tick(5)
    drummer.send(STOP)
    drummer.send(SONG_POSITION, 8, 1)
    drummer.tick(3)
    drummer.send(CONTINUE)
    assert drummer.tick(1).beat_at(drummer.now) == pytest.approx(136 / 4 + 1, abs=0.01)
