"""The commands: wiring only. Their imports are lazy, so that `--help` is quick."""
