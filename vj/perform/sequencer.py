"""Which scene a layer shows, and how it gets there: by the score's cues, or by hand."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from vj.model.moment import Count, Moment
from vj.model.plan import Still
from vj.model.show import Transition
from vj.perform.lane import Key
from vj.perform.score import Entrance, Score

GRACE_S = 0.06
"""A press this long after a beat was meant for that beat."""


@dataclass(frozen=True)
class On:
    scene: Path
    since: float
    """The position at which it came on."""


@dataclass(frozen=True)
class Passage:
    """A transition under way."""

    outgoing: "On | Still | None"
    incoming: "Showing"
    shader: Path
    progress: float


Showing: TypeAlias = On | Passage | None
Holder = Literal["", "score", "autopilot", "hand"]


@dataclass(frozen=True)
class _Launched:
    on: On
    cue: Key[Entrance] | None
    """The hand has the layer while this written cue is in force."""


@dataclass(frozen=True)
class _Pending:
    scene: Path
    transition: Transition | None
    wait: str
    number: int
    """It fires when the count leaves this beat, bar or phrase, or a loop goes round."""


@dataclass(frozen=True)
class _Fade:
    """Started by hand, so it runs on elapsed time and goes on while paused."""

    outgoing: On | Still | None
    shader: Path
    since: float
    seconds: float


class Sequencer:
    def __init__(self, layer: int, score: Score) -> None:
        self.held: float | None = None
        """The position at which the layer stopped following the score."""
        self._held_key: Key[Entrance] | None = None
        """The cue that was then in force. It stays, whatever becomes of the score."""
        self._layer, self._score, self._last_position = layer, score, 0.0
        self._launched: _Launched | None = None
        self._pending: _Pending | None = None
        self._fade: _Fade | None = None
        self._handover: tuple[Key[Entrance], On] | None = None
        """The cue that took the layer from a hand, and the hand's scene, which it fades from."""
        self._stills = 0

    def scene(self, moment: Moment) -> Path | None:
        """The one that the knobs play: in a transition, the incoming one."""
        on = self._current(moment)
        return on.scene if on else None

    def coming(self, moment: Moment) -> Path | None:
        return self._pending.scene if self._pending else self.scene(moment)

    def holder(self, moment: Moment) -> Holder:
        """Who put the scene on."""
        if self._by_hand(moment):
            return "hand"
        key = self._key(moment)
        return "" if not key.value.scene else "score" if key.written else "autopilot"

    def showing(self, moment: Moment) -> Showing:
        showing = self._by_hand(moment) or self._scored(moment)
        if self._fade and (progress := (moment.elapsed - self._fade.since) / self._fade.seconds) < 1:
            return Passage(self._fade.outgoing, showing, self._fade.shader, max(progress, 0))
        return showing

    def launch(self, scene: Path, transition: Transition | None, wait: str, moment: Moment) -> None:
        self._pending = None
        count = _count(wait, moment)
        if count and moment.playing and moment.has_beat and count.phase * count.seconds > GRACE_S:
            self._pending = _Pending(scene, transition, wait, math.floor(count.value))
        else:
            before = self.showing(moment), self.scene(moment)
            on = self._current(moment)
            on = on if on and on.scene == scene else On(scene, moment.position)
            self._launched = _Launched(on, self._written(moment))
            self._fade_from(*before, transition, moment)

    def resume(self, transition: Transition | None, moment: Moment) -> None:
        before = self.showing(moment), self.scene(moment)
        self._launched = self._pending = self.held = self._held_key = None
        self._fade_from(*before, transition, moment)

    def hold(self, position: float | None, transition: Transition | None, moment: Moment) -> None:
        before = self.showing(moment), self.scene(moment)
        self.held, self._held_key = position, None if position is None else self._key(moment)
        self._fade_from(*before, transition, moment)

    def rescore(self, score: Score, transition: Transition | None, last: Moment, moment: Moment) -> None:
        """Where the new score has another scene on, and no cue of its own brings it in, fade to it."""
        showing, scene = self.showing(last), self.scene(last)
        self._score = score
        cued_just_now = moment.epoch == last.epoch and last.position < self._key(moment).position
        if scene != self.scene(moment) and not cued_just_now:
            self._fade_from(showing, scene, transition, moment)

    def advance(self, moment: Moment, seeked: bool) -> None:
        jump, self._last_position = moment.position - self._last_position, moment.position
        if seeked:
            self._handover = None
        if seeked and self._launched:
            # A scene that a hand launched keeps its age, which is how far back its feedback is replayed.
            on = self._launched.on
            self._launched = replace(self._launched, on=On(on.scene, max(on.since + jump, 0)))
        if self._launched and not self._by_hand(moment):
            self._handover = None if seeked else (self._key(moment), self._launched.on)
            self._launched = None
        if pending := self._pending:
            count = _count(pending.wait, moment)
            waits = count and moment.playing and moment.has_beat and math.floor(count.value) == pending.number
            if seeked or not waits:
                self.launch(pending.scene, pending.transition, "now", moment)

    def _fade_from(
        self, showing: Showing, scene: Path | None, transition: Transition | None, moment: Moment
    ) -> None:
        if scene == self.scene(moment) and showing == self.showing(moment):
            return
        self._fade = None
        if transition:
            self._stills += 1
            outgoing = Still(self._stills) if isinstance(showing, Passage) else showing
            seconds = transition.length * (moment.beat.seconds if transition.in_beats else 1)
            self._fade = _Fade(outgoing, transition.shader, moment.elapsed, seconds)

    def _key(self, moment: Moment) -> Key[Entrance]:
        return self._held_key or self._score.entrances[self._layer].at(moment.position)

    def _written(self, moment: Moment) -> Key[Entrance] | None:
        key = self._key(moment)
        return key if key.written else None

    def _current(self, moment: Moment) -> On | None:
        return self._by_hand(moment) or _on(self._key(moment))

    def _by_hand(self, moment: Moment) -> On | None:
        return self._launched.on if self._launched and self._launched.cue == self._written(moment) else None

    def _scored(self, moment: Moment) -> Showing:
        lane = self._score.entrances[self._layer]
        index = lane.index(moment.position)
        key, end = self._key(moment), self._score.transition_end(self._layer, index)
        if not (key.value.transition and key is lane.keys[index] and moment.position < end):
            return _on(key)
        outgoing = _on(lane.keys[index - 1]) if index else None
        if self._handover and self._handover[0] is key:
            outgoing = self._handover[1]
        progress = max(moment.position - key.position, 0) / (end - key.position)
        return Passage(outgoing, _on(key), key.value.transition.shader, progress)


def _on(key: Key[Entrance]) -> On | None:
    return On(key.value.scene, key.position) if key.value.scene else None


def _count(wait: str, moment: Moment) -> Count | None:
    return {"beat": moment.beat, "bar": moment.bar, "phrase": moment.phrase}.get(wait)
