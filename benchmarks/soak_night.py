"""A night's files, and a restless VJ who plays and edits them at random."""

import random
from collections import Counter
from pathlib import Path

from tests.running import flat, write
from tests.shows import cue
from tests.sounds import groove, noise, save
from vj.files.places import stock_scenes
from vj.files.playlist import playlist
from vj.model.address import BLENDS, PALETTES, WAITS

MOST_TRACKS, TRACK_S = 6, 100
LOG_FAULTS = ("Traceback", "a bug in vj", "starting it again", "started again", "set aside", "ignoring")
EDITED = """uniform float time, bass;
uniform float zoom;  // = 3 [1, 9]
uniform vec2 resolution;
out vec4 colour;
void main() {{
    vec2 at = gl_FragCoord.xy / resolution * zoom;
    colour = vec4(0.5 + 0.4 * sin(at.xyx * {number}.0 / 1000.0 + time + bass), 1.0){end}
}}
"""


def tracks_of(folder):
    """Noise makes each stretch of a made track unlike any other."""
    if folder:
        return [track.absolute() for track in playlist([folder])][:MOST_TRACKS]
    return [
        save(f"{bpm}.wav", 0.8 * groove(bpm, TRACK_S) + noise(TRACK_S, 0.02, bpm)) for bpm in (122, 128, 140)
    ]


class Night:
    """Each move is given a `hand`, which takes an address and a value."""

    def __init__(self, tracks, seed):
        self.random, self.done = random.Random(seed), Counter()
        self.show, self.shader, self.calm = Path("night.show.toml").absolute(), Path("edited.frag"), "calm"
        self._track, self._versions = tracks[0], 1000
        self.entries = [self.show, *tracks[1:]]
        self._save_shader(";")
        write("racked.toml", "shader = 'edited.frag'\neffects = ['kaleidoscope', 'trails']")
        own = flat("calm.frag", 0), self.shader.absolute(), Path("racked.toml").absolute()
        self.pool = [*map(str, (*own, *stock_scenes()))]
        self.clear_show()

    def knob(self, hand):
        layer, share = self.random.randint(1, 4), self.random.random()
        hand(f"layer/{layer}/knob/{self.random.randint(1, 8)}", share)

    def launch(self, hand):
        layer = self.random.choice((1, 1, 1, 2, 2, 3, 4))
        hand(f"layer/{layer}/scene", self.random.randint(1, len(self.pool)))
        hand(f"layer/{layer}/select", 1)

    def mix(self, hand):
        pick, layer = self.random, self.random.randint(2, 4)
        moves = [
            (f"layer/{layer}/opacity", pick.choice((0, 0, 0, 1, pick.random()))),
            (f"layer/{layer}/blend", pick.randrange(len(BLENDS))),
            (f"layer/{pick.randint(1, 4)}/{pick.choice(('resume', 'reset', 'next'))}", 1),
            ("master/brightness", pick.choice((1, pick.random()))),
            ("master/palette", pick.randrange(len(PALETTES))),
            (f"master/{pick.choice(('blackout', 'freeze'))}", float(pick.random() < 0.1)),
            ("launch/wait", pick.randrange(len(WAITS) - 1)),
        ]
        hand(*pick.choice(moves))

    def seek(self, hand):
        if self.random.random() < 0.7:
            hand("transport/position", self.random.uniform(0, 25))
        else:
            hand("transport/bars", self.random.choice((-8, -1, 1, 4)))

    def change_track(self, hand):
        hand(f"transport/{self.random.choice(('next', 'next', 'previous'))}", 1)

    def record(self, hand):
        hand("take/record", float(self.random.random() < 0.5))

    def edit_shader(self, _hand=None):
        """One save in eight has a mistake."""
        self._save_shader(";" if self.random.random() > 1 / 8 else " + mistake;")

    def edit_show(self, _hand=None):
        pick = self.random
        cues = (
            cue(
                round(pick.uniform(10, TRACK_S), 3),
                pick.choice(self.pool),
                transition=f"{{ name = '{pick.choice(('fade', 'iris', 'melt'))}', beats = 4 }}",
                set=f"{{ 'master/brightness' = {pick.uniform(0.5, 1)} }}",
                ramp="{ beats = 2 }",
            )
            for _ in range(8)
        )
        write(self.show, f"track = '{self._track}'\n{''.join(cues)}")

    def clear_show(self):
        write(self.show, f"track = '{self._track}'\n")

    def play(self, seconds, hand, every):
        """`every` has each move, and the seconds between two of them on average."""
        for move, gap in every.items():
            if self.random.random() < seconds / gap:
                self.done[move.__name__.replace("_", " ")] += 1
                move(hand)

    def habits(self):
        return {self.knob: 0.1, self.launch: 2, self.mix: 1, self.edit_shader: 5, self.edit_show: 10}

    def transport(self):
        return {self.seek: 10, self.change_track: 40}

    def verdicts(self, log):
        faults = [line for line in log.splitlines() if any(fault in line for fault in LOG_FAULTS)]
        yield not faults, "\n".join([f"{len(faults)} faults or restarts in the log", *faults[:10]])
        moves = ", ".join(f"{count} {name}" for name, count in sorted(self.done.items()))
        yield "reloaded" in log, f"{moves}; {log.count('reloaded')} reloads"

    def _save_shader(self, end):
        self._versions += 1
        write(self.shader, EDITED.format(number=self._versions, end=end))
