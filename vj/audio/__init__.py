"""Decoding, the sound devices and the playback clock.

Devices are opened only in child processes, so nothing that the drawing process does can starve them, and
a dead sound server cannot hang it.
"""
