"""The commands: wiring only. Their imports are lazy, so that `--help` is quick.

`play` and `live` import inside their functions, so that other processes start before the slow imports do.
"""
