"""Takes as files, and as pictures."""

import json
import math
import resource
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.perform.passes import Booth, assert_replays
from tests.running import flat, frame, vj, write
from tests.servers import wait_for
from tests.shows import cue
from tests.sounds import save, tone
from vj.engine.deck import Deck
from vj.engine.step import Engine
from vj.engine.takes import open_take
from vj.export.stills import Stills
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.request import Request
from vj.files.setups import replaying
from vj.files.take import load_take
from vj.files.take_writer import TakeWriter
from vj.model.control import Action
from vj.model.problem import Failure
from vj.model.take import NO_TAKE, Dial, Launch, Moves, Pass, Take

SIZE = "layer/1/param/size"
HEAD = '{"format": 1}\n'
MOVE = '{"at": 1, "to": "master/brightness", "value": 0.5}\n'


@pytest.fixture
def played():
    booth = Booth(cue(0, "a"), "take.jsonl").play(0.2).do(SIZE, 4).play(0.2).do("layer/1/scene", "b")
    return booth.play(0.3).close().seen


def test_a_take_saved_by_notepad_or_with_its_lines_out_of_order_plays_the_same(played):
    first, *rest = Path("take.jsonl").read_text().splitlines()
    Path("take.jsonl").write_bytes(("\ufeff" + "\r\n\r\n".join([first, *reversed(rest)])).encode())
    assert_replays(played, "take.jsonl")


def test_a_take_cut_off_at_any_byte_after_its_first_line_opens(played):
    whole = Path("take.jsonl").read_bytes()
    ends = []
    for length in range(whole.index(b"\n"), len(whole), 17):
        Path("cut.jsonl").write_bytes(whole[:length])
        ends.append(load_take(Path("cut.jsonl")).passes[0].end)
    assert ends == sorted(ends)
    assert ends[-1] > 0.3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "this is no take"),
        ("track = 'song.flac'\n", "this is no take"),
        ('{"format": 2}\n', ":1: .*format 1, not 2"),
        (HEAD + "{oops\n" + MOVE, ":2: .*not valid JSON"),
        (HEAD + MOVE + MOVE.replace("0.5", "NaN"), ":3: .*finite"),
        (HEAD + MOVE + MOVE.replace("0.5", '"half"'), ":3: .*number"),
        (HEAD + MOVE + MOVE.replace(": 1,", ": -1,"), ":3: .*at"),
        (HEAD + MOVE + MOVE.replace("}", ', "strat": 1}'), ":3: .*did you mean 'start'"),
        (HEAD + MOVE.replace("brightness", "brightnes"), ":2: .*did you mean"),
        (HEAD + MOVE.replace("master/brightness", "transport/position"), ":2: .*cannot hold"),
        (HEAD + MOVE.replace("master/brightness", SIZE), ":2: .*needs a scene"),
        (HEAD + '{"at": 1, "to": "layer/1/scene", "value": "gone"}\n', ":2: .*no scene 'gone'"),
    ],
)
def test_a_broken_take_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(Failure, match=f"take.jsonl.*{message}"):
        load_take(write("take.jsonl", text))


keys = st.sampled_from(["at", "to", "value", "scene", "start", "fade", "grid", "autopilot", "mark", "sound"])
words = st.sampled_from(["master/brightness", "layer/1/scene", SIZE, "aurora", "rewind", "overdub", "", "\0"])
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=4,
)


@given(st.lists(st.dictionaries(keys, values, max_size=3), max_size=3))
def test_any_lines_give_a_take_or_a_message(changes):
    lines = "".join(json.dumps(json.loads(MOVE) | change) + "\n" for change in changes)
    try:
        outcome = len(load_take(write("take.jsonl", HEAD + MOVE + lines)).passes)
    except Failure as error:
        outcome = error.problems[0].line - 2
    assert 1 <= outcome <= 1 + len(changes)


numbers = st.floats(-1e300, 1e300) | st.just(math.nan)


@given(st.lists(st.tuples(st.floats(0, 9999), numbers, numbers, numbers), min_size=1, max_size=5))
def test_any_moves_under_an_overdub_are_read_back_as_they_were(rows):
    scene = write('a "\u97f3" {0} 100%.frag', "").absolute()
    dial, columns = Dial(SIZE, scene), list(zip(*sorted(rows, key=lambda row: row[0]), strict=True))
    take = Take(passes=(Pass({dial: Moves(columns)}), Pass()))
    TakeWriter(Path("take.jsonl"), take, replaces=True).close(wait=True)
    under, _ = load_take(Path("take.jsonl")).passes
    np.testing.assert_allclose(under.moves[dial].at, columns[0], atol=1e-6)
    np.testing.assert_allclose(under.moves[dial].columns[1:], columns[1:], rtol=1e-9)


def test_a_full_disk_stops_nothing_and_loses_nothing_once_there_is_room(caplog):
    booth = Booth(cue(0, "a"), "take.jsonl")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        for size in range(40):
            booth.do(SIZE, size / 4).play(1 / 30)
        wait_for(lambda: "cannot save the take" in caplog.text)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert_replays(booth.play(0.2).close().seen, "take.jsonl")
    assert caplog.text.count("cannot save") == 1


TRAIL = """uniform sampler2D previous; uniform vec2 resolution; uniform float time;
uniform float spot; // = 0.1 [0, 1]
out vec4 colour;
void main() {{
    vec2 uv = gl_FragCoord.xy / resolution;
    colour = vec4(max(texture(previous, uv).rgb * 0.9, vec3({}) * float(abs(uv.x - spot) < 0.1)), 1);
    colour.g = max(colour.g, uv.y * fract(time));
}}"""


class Clock:
    def __init__(self, track):
        self.listen = lambda now, repertoire: track.listen(repertoire, now, now + 50, 0, True)


def test_any_still_of_a_take_is_the_picture_that_was_seen_in_a_freeze_and_a_cut_off_fade(renderer):
    write("red.frag", TRAIL.format("1, 0, 0"))
    write("blue.frag", TRAIL.format("0, 0, 1"))
    request = Request([save("song.wav", tone(220, 2))], ["red", "blue"], ["layer/1/scene=red"])
    stills = Stills(renderer, request, load_config())
    deck = Deck(lambda: stills.track, request)
    deck.record(Path("take.jsonl"), replaces=False)
    engine = Engine(Clock(stills.track), stills.repertoire, load_config(), 0, None, deck)
    script = {
        5: Action("layer/1/param/spot", 0.9),
        10: Action("master/freeze"),
        12: Action("layer/1/param/spot", 0.3),
        20: Action("master/freeze", 0),
        30: Action("layer/1/scene", "blue"),
        35: Action("layer/1/param/spot", 0.7),
        42: Action("layer/1/scene", "red"),
    }
    seen = []
    for number in range(70):
        seen.append(renderer.draw(engine.step(number / 60)).pixels().astype(int))
        if number in script:
            engine.apply(script[number])
    deck.close()
    assert (seen[15] == seen[10]).all()
    for number in (8, 15, 38, 48):
        renderer.resize((64, 36))
        replay = Stills(renderer, Request(take=Path("take.jsonl")), load_config())
        assert abs(np.asarray(replay.at(number / 60)) - seen[number]).max() <= 1, number


def test_the_flags_that_a_take_was_played_with_can_be_given_again():
    Booth(cue(0, "a"), "take.jsonl", effects=["kaleidoscope"], settings=["size=5"]).play(0.1).close()
    request = Request([], ["a"], ["size=7"], ["kaleidoscope"], Path("take.jsonl"))
    request, config = replaying(load_take(request.take), request, load_config())
    repertoire = Library(request, config, lambda scene: None).repertoire()
    assert (len(repertoire.master.stages), len(repertoire.chosen)) == (1, 3)
    assert repertoire.presets[-1].settings == ((SIZE, 7),)


def test_frame_needs_only_the_take_and_refuses_another_track(renderer):
    song, red, green = save("song.wav", tone(220, 2)), flat("red.frag", 255), flat("green.frag", 0, 255)
    sound = Stills(renderer, Request([song], [str(red)]), load_config()).track.analysis.fingerprint
    head = json.dumps({"format": 1, "track": "song.wav", "sound": sound, "scenes": ["red"]})
    write("take.jsonl", f'{head}\n{{"at": 1, "to": "layer/1/scene", "value": "{green.stem}"}}\n')
    assert frame("--take", "take.jsonl", "--at", 1.5)[0, 0].tolist() == [0, 255, 0]
    refused = vj("frame", save("other.wav", tone(330, 2)), "--take", "take.jsonl", "-o", "other.png")
    assert refused.returncode == 1
    assert "take.jsonl: error: it was played to song.wav" in refused.stderr


def test_another_master_is_not_silently_passed_over_for_the_track_of_the_takes_show():
    take = write("take.jsonl", '{"format": 1, "track": "song.wav", "show": "a.show.toml"}')
    show, song = write("a.show.toml", "track = 'song.wav'"), save("song.wav", tone(220, 1))
    assert open_take(Request([song], take=take), load_config())[1].entries == [show]
    with pytest.raises(Failure, match=r"name .*master\.wav as that show's track"):
        open_take(Request([save("master.wav", tone(221, 1))], take=take), load_config())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--record", "take.jsonl"], "add --force"),
        (["--record", "take.jsonl", "--take", "./take.jsonl", "--force"], "record to another file"),
        (["--record", "take.jsonl/inside.jsonl"], "cannot be written there"),
    ],
)
def test_recording_never_replaces_a_file_unasked(flags, message):
    write("take.jsonl", HEAD)
    assert message in vj("play", *flags).stderr
    assert Path("take.jsonl").read_text() == HEAD


def test_a_take_that_is_slow_to_spell_keeps_its_name_and_spares_the_next(monkeypatch):
    monkeypatch.setattr("vj.files.take_writer.LINES_AT_ONCE", 1)
    path, long = Path("take.jsonl"), Pass()
    for at in range(100):
        long.add(Launch(at, 1, is_free=True))
    first = TakeWriter(path, replace(NO_TAKE, passes=(long,)), replaces=True)
    second = TakeWriter(path, NO_TAKE, after=first)
    first.close(wait=True), second.close(wait=True)
    assert (first.path.name, second.path.name) == ("take.jsonl", "take-2.jsonl")
