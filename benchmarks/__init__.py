"""Timings, each beside its floor or its peer from the same run. Run one with `python -m benchmarks.NAME`."""
