"""No frame waits for a long show's cues to be compiled, and none shows the wrong scene meanwhile."""

import pytest

from tests.running import write
from tests.servers import wait_for
from tests.shows import SHADER, cue, load
from vj.engine.track import Track, unheard
from vj.model.grid import Grid

BARS = 600


@pytest.fixture
def night():
    """Scenes a and b take turns by the bar, written from the last to the first."""
    write("a.frag", SHADER), write("b.frag", SHADER)
    cues = (cue(f"bar {bar}", "ba"[bar % 2]) for bar in range(BARS, 0, -1))
    entry = write("night.show.toml", "".join(cues))
    return entry, load(entry).repertoire()


def cued(track, repertoire, playing=True):
    """Each cue's position and scene."""
    keys = track.listen(repertoire, 0, playing=playing)[1].entrances[1].keys
    return [(key.position, key.value.scene.stem) for key in keys]


def by_the_bar(seconds):
    return [(bar * seconds, "ab"[bar % 2]) for bar in range(BARS)]


def test_a_show_that_comes_on_as_the_music_plays_starts_on_its_opening_and_the_rest_follows(night):
    entry, repertoire = night
    track = Track(entry, None, unheard(2000), waits=False)
    opening = cued(track, repertoire)
    assert 10 < len(opening) < BARS / 2
    assert opening == by_the_bar(2)[: len(opening)]
    wait_for(lambda: cued(track, repertoire) == by_the_bar(2))


def test_a_corrected_grid_moves_the_beats_at_once_and_the_cues_soon_after(night):
    entry, repertoire = night
    track = Track(entry, None, unheard(2000), waits=False)
    assert cued(track, repertoire, playing=False) == by_the_bar(2)
    track.correct(Grid.steady(60, 0))
    moment, score = track.listen(repertoire, 0, playing=True)
    assert (moment.beat.seconds, score.entrances[1].keys[1].position) == (1, 2)
    wait_for(lambda: cued(track, repertoire) == by_the_bar(4))


def test_an_export_has_every_cue_from_its_first_frame(night):
    entry, repertoire = night
    assert cued(Track(entry, None, unheard(2000)), repertoire) == by_the_bar(2)
