"""The track that bare `vj` plays: melodic house, synthesised from nothing."""

from vj.music.demo.arrangement import BARS, BPM, compose

__all__ = ["BARS", "BPM", "compose"]
