"""`vj render`."""

import sys
import time
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from vj.cli import options
from vj.cli.terminal import say
from vj.model.position import Position, clock_text
from vj.model.problem import failure, log
from vj.model.values import SIZES, parse_part, parse_rate
lazy from vj.export.camera import Optics
lazy from vj.export.codecs import check_size, choose_codec, on_hardware, tuned
lazy from vj.export.video import Export, Order, Outcome
lazy from vj.files.config import load_config
lazy from vj.files.request import Request
lazy from vj.model.show import title_of


def _choice(metavar: str, about: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=about, show_default=False, **more)


def render(
    track: Annotated[
        Path | None, typer.Argument(metavar="[TRACK|SHOW]", help="With none: the take's, or silence.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Ends in .mp4, .mov, .mkv, .avi or .png. Or a folder."
        ),
    ] = None,
    size: options.Size = None,
    fps: Annotated[
        Any, _choice("N", "60 unless set. Also 29.97.", parser=options.parser_of(parse_rate))
    ] = None,
    start: Annotated[Position | None, options.position_option("Where it starts")] = None,
    end: Annotated[Position | None, options.position_option("Where it ends")] = None,
    part: Annotated[
        Any,
        _choice("K/N", "The K-th of N parts, which join with no seam.", parser=options.parser_of(parse_part)),
    ] = None,
    joinable: Annotated[
        bool, typer.Option("--joinable", help="Keep to the whole export's frames, so that ranges join.")
    ] = False,
    codec: Annotated[
        str | None, _choice("NAME", "h264, prores, ffv1 or png. The output's name implies one.")
    ] = None,
    crf: Annotated[
        float | None, _choice("N", "H.264's quality: 18 unless set. Less is better.", min=1, max=51)
    ] = None,
    preset: Annotated[str | None, _choice("NAME", "H.264's effort, from ultrafast to veryslow.")] = None,
    hardware: Annotated[bool, typer.Option("--hardware", help="Encode H.264 on the graphics card.")] = False,
    supersample: Annotated[int, _choice("N", "Draw N by N samples for each pixel.", min=1, max=8)] = 1,
    motion_blur: Annotated[int, _choice("N", "Draw N instants for each frame.", min=1, max=256)] = 1,
    shutter: Annotated[
        float, _choice("DEGREES", "How much of a frame is blurred: 180, or half, unless set.", min=1, max=360)
    ] = 180,
    scene: options.Scenes = None,
    effect: options.Effects = None,
    settings: options.Settings = None,
    take: options.Take = None,
    no_flash_limit: options.NoFlashLimit = False,
    force: options.Force = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Save a video. With no flags it is ready to upload: H.264 and AAC, at 1080p and 60 frames a second."""
    size, rate, config = size or SIZES["1080p"], fps or Fraction(60), load_config(config_file)
    if output == Path("-"):
        raise failure("an export goes into a file, and not down a pipe")
    file = output if output and output.suffix and not output.is_dir() else None
    chosen = tuned(choose_codec(codec, file), crf, preset)
    check_size(chosen, size)
    order = Order(
        file or _default_name(output, track or take, part, chosen.suffixes[0]),
        on_hardware(chosen, size, rate) if hardware else chosen,
        Optics(size, supersample, motion_blur, shutter, config.picture.flash_limit and not no_flash_limit),
        rate,
        start,
        end,
        part,
        joinable,
        force,
    )
    request = Request([track] if track else [], scene or (), settings or (), effect or (), take)
    began, export = time.monotonic(), Export(request, order, config)
    outcome = _with_progress(export)
    _report(export, outcome, time.monotonic() - began)
    if outcome.signal:
        raise typer.Exit(128 + outcome.signal)


def _default_name(folder: Path | None, track: Path | None, part: tuple[int, int] | None, suffix: str) -> Path:
    """With no folder, in the working one, where a sequence gets a folder of its own."""
    name = f"{title_of(track)}-vj" if track else "vj"
    if suffix == ".png":
        return Path(folder or name, "%05d.png")
    which = f"-{part[0]:0{len(str(part[1]))}}of{part[1]}" if part else ""
    return Path(folder or "", name + which + suffix)


def _with_progress(export: Export) -> Outcome:
    with Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        "frames, {task.fields[speed]}",
        TimeRemainingColumn(),
        "left",
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    ) as progress:
        for name, frames in ("Warming up", export.lead_in), ("Rendering", export.frames):
            if frames:
                progress.add_task(name, total=len(frames), speed="starting,")

        def advance() -> None:
            task = next(each for each in progress.tasks if not each.finished)
            progress.advance(task.id)
            if not progress.disable and (speed := task.speed):
                progress.update(task.id, speed=f"{speed:.1f} a second, {speed / export.frames.rate:.2f}x,")

        return export.run(advance)


def _report(export: Export, outcome: Outcome, seconds: float) -> None:
    for start, stop in outcome.limited:
        log.info("The flash limiter softened %s to %s.", clock_text(start, 2), clock_text(stop, 2))
    if not outcome.path:
        say("Stopped before the first frame.")
    elif outcome.signal:
        say(f"Stopped. {outcome.frames} of {len(export.frames)} frames are in {outcome.path.absolute()}")
    else:
        length = clock_text(export.frames.seconds)
        say(f"Saved {outcome.frames} frames ({length}) in {seconds:.1f} s: {outcome.path.absolute()}")
