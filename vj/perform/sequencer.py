"""Which scene a layer shows, and how it gets there: by the score's cues, or by hand."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from vj.model.moment import Count, Moment
from vj.model.plan import Still
from vj.model.show import Transition
from vj.model.take import LEAD_S, Fade, Launch, On
from vj.perform.lane import TOUCH_S, Key
from vj.perform.score import Score
from vj.perform.showing import Entrance, Passage, Showing, entered, handed_over

GRACE_S = 0.06
"""A press this long after a beat was meant for that beat."""

Holder = Literal["", "score", "autopilot", "take", "hand"]


@dataclass(frozen=True)
class _Launched:
    on: On
    cue: Key[Entrance] | None
    """The hand has the layer while this written cue is in force."""
    elapsed: float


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
    still_at: float
    """The position of the last frame before it."""


class Sequencer:
    def __init__(self, layer: int, score: Score) -> None:
        self.held: float | None = None
        """The position at which the layer stopped following the score."""
        self._held_key: Key[Entrance] | None = None
        """The cue that was then in force. It stays, whatever becomes of the score."""
        self.shown_at = 0.0
        """The position of the picture on screen, which a freeze keeps."""
        self.programme = score.programmes[layer]
        self._layer, self._last_position = layer, 0.0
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
        if key.is_taken:
            return "take"
        return "" if not key.value.scene else "score" if key.written else "autopilot"

    def showing(self, moment: Moment) -> Showing:
        showing = self._by_hand(moment) or self._scored(moment)
        if self._fade and (progress := (moment.elapsed - self._fade.since) / self._fade.seconds) < 1:
            return Passage(self._fade.outgoing, showing, self._fade.shader, max(progress, 0))
        return showing

    def as_launch(self, moment: Moment, passed: float = 0) -> Launch:
        """How it now differs from its programme, with any fade begun in the seconds just `passed`."""
        on, fade = self._by_hand(moment), self._fade
        is_free = not on and self._follows(moment)
        launch = Launch(moment.position, self._layer, is_free, None if is_free else self._current(moment))
        if is_free and self._handover and self._handover[0] == self._key(moment):
            is_fading = isinstance(self.programme.showing(moment.position), Passage)
            launch = launch._replace(handover=self._handover[1] if is_fading else None)
        if not fade or (age := moment.elapsed - fade.since) >= max(fade.seconds, passed):
            return launch
        outgoing = fade.still_at if isinstance(fade.outgoing, Still) else fade.outgoing
        return launch._replace(fade=Fade(fade.shader, moment.position - age, fade.seconds, outgoing))

    def launch(self, scene: Path, transition: Transition | None, wait: str, moment: Moment) -> None:
        count = _count(wait, moment)
        if count and moment.playing and moment.has_beat and count.phase * count.seconds > GRACE_S:
            self._pending = _Pending(scene, transition, wait, math.floor(count.value))
        else:
            self._fire(scene, transition, moment, moment)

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
        self.programme = score.programmes[self._layer]
        cued_just_now = moment.epoch == last.epoch and last.position < self._key(moment).position
        if scene != self.scene(moment) and not cued_just_now:
            self._fade_from(showing, scene, transition, moment)

    def advance(self, moment: Moment, seeked: bool) -> None:
        jump = moment.position - self._last_position
        if seeked:
            self._handover = None
        if seeked and self._launched:
            # A scene that a hand launched keeps its age, which is how far back its feedback is replayed.
            on = self._launched.on
            self._launched = replace(self._launched, on=On(on.scene, max(on.since + jump, 0)))
        if self._pending:
            self._wait(self._pending, moment, None if seeked else jump)
        if self._launched and not self._by_hand(moment):
            key, cue = self._key(moment), self._launched.cue
            is_the_takes = key.is_taken or (cue and cue.is_taken and not key.written)
            if is_the_takes and not seeked and moment.elapsed - self._launched.elapsed < TOUCH_S:
                self._launched = replace(self._launched, cue=self._written(moment))
            else:
                self._handover = None if seeked else (key, self._launched.on)
                self._launched = None
        self._last_position = moment.position

    def _wait(self, pending: _Pending, moment: Moment, jump: float | None) -> None:
        """`jump` is how far the music has played since the last frame, and None after a seek."""
        count = _count(pending.wait, moment)
        if jump is None or not (count and moment.playing and moment.has_beat):
            self.launch(pending.scene, pending.transition, "now", moment)
        elif math.floor(count.value) != pending.number:
            # It starts on the line that it waited for, from what was on before any cue at that line.
            late = count.phase * count.seconds if count.phase * count.seconds < jump else 0
            then = replace(moment, position=moment.position - late, elapsed=moment.elapsed - late)
            self._fire(
                pending.scene, pending.transition, replace(then, position=then.position - LEAD_S), then
            )

    def _fire(self, scene: Path, transition: Transition | None, last: Moment, moment: Moment) -> None:
        showing, on = self.showing(last), self._current(last)
        kept = on if on and on.scene == scene else On(scene, moment.position)
        self._pending, self._launched = None, _Launched(kept, self._written(moment), moment.elapsed)
        self._fade_from(showing, on.scene if on else None, transition, moment)

    def _fade_from(
        self, showing: Showing, scene: Path | None, transition: Transition | None, moment: Moment
    ) -> None:
        if scene == self.scene(moment) and showing == self.showing(moment):
            return
        unseen, self._fade = self._fade if self._fade and self._fade.since == moment.elapsed else None, None
        if transition:
            self._stills += 1
            outgoing = Still(self._stills) if isinstance(showing, Passage) else showing
            # Of two launches within one frame, the first was never on screen to fade from.
            outgoing = unseen.outgoing if unseen else outgoing
            seconds = transition.length * (moment.beat.seconds if transition.in_beats else 1)
            self._fade = _Fade(outgoing, transition.shader, moment.elapsed, seconds, self.shown_at)

    def _key(self, moment: Moment) -> Key[Entrance]:
        return self._held_key or self.programme.key(moment.position)

    def _written(self, moment: Moment) -> Key[Entrance] | None:
        key = self._key(moment)
        return key if key.written else None

    def _current(self, moment: Moment) -> On | None:
        return self._by_hand(moment) or entered(self._key(moment))

    def _by_hand(self, moment: Moment) -> On | None:
        return self._launched.on if self._launched and self._launched.cue == self._written(moment) else None

    def _follows(self, moment: Moment) -> bool:
        """A held layer does, until its programme moves on."""
        if not self._held_key:
            return True
        key = self.programme.key(moment.position)
        return (key, key.position) == (self._held_key, self._held_key.position)

    def _scored(self, moment: Moment) -> Showing:
        if not self._follows(moment):
            return entered(self._key(moment))
        showing = self.programme.showing(moment.position)
        if self._handover and self._handover[0] == self._key(moment):
            return handed_over(showing, self._handover[1])
        return showing


def _count(wait: str, moment: Moment) -> Count | None:
    return {"beat": moment.beat, "bar": moment.bar, "phrase": moment.phrase}.get(wait)
