"""The frame step, and the music that drives it: a track at a given position, playback, or a live input.

This is where the folders under it, which do not know each other, are put together.
"""
