"""`python -m benchmarks FOLDER` runs every timing, on the folder's tracks. `gpu` and `soak` run apart."""

import subprocess
import sys

TAKE_TRACKS = ("commands", "long_mix")
OTHERS = (
    "frame_cost",
    "console",
    "midi",
    "live_latency",
    "switching",
    "seeking",
    "recovery",
    "export",
    "limiter",
    "scene_cost",
)

if len(sys.argv) != 2:
    sys.exit(__doc__)
failed = []
for name in (*TAKE_TRACKS, *OTHERS):
    print(f"\n== {name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:] * (name in TAKE_TRACKS)]
    failed += [name] * bool(subprocess.run(command, check=False).returncode)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
