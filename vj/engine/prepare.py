"""From a track's file to its tape and its analysis, through the cache."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from vj.audio.ending import missing_wav_bytes
from vj.audio.tape import Label, Reel, Tape
from vj.child import give_way
from vj.engine.lifeline import lifeline
from vj.files import cache
from vj.files.cache import Analysis
from vj.files.saving import replacing, save_text
from vj.model.features import Features
from vj.model.problem import failure, warn
from vj.model.show import DEMO_TRACK
from vj.model.sound import RATE
from vj.music.features import Survey, measure_features

OPENINGS_S = (30, 480)
"""A track that plays while it is prepared gets the features of these first stretches early."""


@dataclass(frozen=True)
class Progress:
    duration: float
    """The header's claim, until the track is decoded."""
    features: Features | None = None


def sound_file(track: Path) -> Path:
    """The demo track is synthesised when the cache has no whole copy of it."""
    if track != DEMO_TRACK:
        return track
    if not cache.demo_path().exists() or missing_wav_bytes(cache.demo_path()) != 0:
        import soundfile

        from vj.music.demo import compose

        with replacing(cache.demo_path()) as file:
            soundfile.write(file, compose(), RATE, format="WAV")
    return cache.demo_path()


def reel_of(track: Path) -> Reel:
    """A track that played before a restart keeps its tape, even if its stick has been pulled out."""
    if (stem := lifeline.state.get("tapes", {}).get(str(track))) and not track.exists():
        return Reel(Path(stem))
    return Reel(cache.tape_stem(sound_file(track)))


def cached(track: Path) -> Analysis | None:
    """None unless both the tape and the analysis are there."""
    reel = reel_of(track)
    label = reel.label()
    if not (label and (analysis := cache.load_analysis(label.fingerprint))):
        return None
    cache.mark_used(reel.label_path(RATE), label.fingerprint)
    warn_of_damage(label, track)
    return analysis


def warn_of_damage(label: Label, track: Path) -> None:
    if label.damaged:
        warn("part of it is damaged or cut off; using what can be decoded", track)


def analysed(track: Path, limit_gb: float) -> Analysis:
    """Waits for whatever is not in the cache. Raises Failure."""
    if analysis := cached(track):
        return analysis
    prepare(track, RATE, None)
    cache.trim(limit_gb * 1e9, [reel_of(track).stem])
    if analysis := cached(track):
        return analysis
    raise failure("it changed while it was being analysed", track)


def prepare(track: Path, rate: int, tell: Callable[[Progress], None] | None) -> None:
    """The analysis is of the tape at vj's own rate. Any other rate is only decoded."""
    label = decoded(track, rate, tell)
    if rate == RATE and not cache.load_analysis(label.fingerprint):
        from vj.music.analysis import find_structure

        tape = Tape(reel_of(track))
        if tape.frames != label.frames:
            raise failure("it was removed from the cache while it was being analysed", track)
        survey = Survey(tape)
        features = cache.save_features(label.fingerprint, survey.totals(), survey.spectra())
        cache.save_structure(Analysis(features, find_structure(tape, features), label.fingerprint))
        tape.close()


def decoded(track: Path, rate: int = RATE, tell: Callable[[Progress], None] | None = None) -> Label:
    from vj.audio.decode import Decoder

    reel = reel_of(track)
    if not (label := reel.label(rate)):
        decoder, openings = Decoder(sound_file(track), rate), [0, *OPENINGS_S[: 2 * (rate == RATE)]]
        for _ in decoder.write(reel.samples_path(rate)):
            if tell and openings and decoder.frames > openings[0] * rate:
                tell(Progress(decoder.duration, measure_features(Tape(reel)) if openings.pop(0) else None))
        label = decoder.label()
        save_text(reel.label_path(rate), json.dumps(asdict(label)))
    if tell:
        tell(Progress(label.frames / rate))
    return label


def prepare_in_background(
    pipe: Connection[Any, Any], track: Path, rate: int, limit_gb: float, spare: list[Path]
) -> None:
    """Once there is sound to play, it gives way to the picture."""

    def tell(progress: Progress) -> None:
        pipe.send(progress)
        give_way()

    prepare(track, rate, tell)
    cache.trim(limit_gb * 1e9, spare)
