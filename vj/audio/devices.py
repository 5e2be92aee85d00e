"""Sound devices, known by name. Importing this starts PortAudio."""

import re
from dataclasses import dataclass
from typing import Any, Literal

import sounddevice

from vj.model.sound import RATE

Direction = Literal["input", "output"]
LIKED_APIS = "WASAPI|JACK"
"""The best of the APIs on Windows, and a server that would not be running unless it were wanted."""
LONGEST_LATENCY_S = 2


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    api: str
    channels: int
    rate: int
    is_default: bool


def list_devices(direction: Direction) -> list[Device]:
    """The default first."""
    apis = sounddevice.query_hostapis()
    liked = (n for n, api in enumerate(apis) if api["devices"] and re.search(LIKED_APIS, api["name"]))
    preferred = next(liked, sounddevice.default.hostapi if apis else None)
    devices = [
        (
            entry["hostapi"] != preferred,
            entry["index"] != apis[entry["hostapi"]][f"default_{direction}_device"],
            entry,
        )
        for entry in sounddevice.query_devices()
        if entry[f"max_{direction}_channels"]
    ]
    return [
        Device(
            entry["index"],
            entry["name"],
            apis[entry["hostapi"]]["name"],
            entry[f"max_{direction}_channels"],
            round(entry["default_samplerate"]),
            rank == 0,
        )
        for rank, (*_, entry) in enumerate(sorted(devices, key=lambda device: device[:2]))
    ]


def look_again() -> None:
    """PortAudio lists devices only when it starts. Call it with no stream open."""
    sounddevice._terminate()
    sounddevice._initialize()


def find_device(name: str, direction: Direction) -> Device:
    """By its whole name or part of it, and the default for no name. Raises LookupError with the reason."""
    devices = list_devices(direction)
    matches = [device for device in devices if name.casefold() in device.name.casefold()]
    if matches:
        return min(matches, key=lambda device: device.name.casefold() != name.casefold())
    if not name:
        raise LookupError(f"there is no sound {direction}")
    names = ", ".join(dict.fromkeys(f"'{device.name}'" for device in devices)) or "none"
    raise LookupError(f"no sound {direction} is named '{name}' (found: {names})")


def open_stream(device: Device, direction: Direction, **options: object) -> Any:
    """At vj's own rate if the device takes it. Raises LookupError with the reason."""
    kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
    for rate in (RATE, device.rate):
        try:
            return kind(device=device.index, samplerate=rate, dtype="float32", **options)
        except sounddevice.PortAudioError as error:
            reason = error.args[0]
    raise LookupError(f"cannot open the sound {direction} '{device.name}': {reason}")


def trusted_latency(reported_s: float, stream: Any) -> float:
    """The difference of a callback's two times, unless the driver made them up."""
    return reported_s if 0 < reported_s < LONGEST_LATENCY_S else float(stream.latency)
