"""Each of vj's saves, in a process that the system refuses or kills in the middle of its write."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

SAVER = """
import os, resource, signal, sys
from pathlib import Path
from PIL import Image
from vj.cli.new import Kind, new
from vj.export.images import save_image
from vj.files import grid, learned, venue
from vj.model.grid import Grid
from vj.model.problem import Failure

SAVES = (
    lambda n: grid.save_correction("5eed", Path("a.wav"), Grid.steady(100 + n, 0)),
    lambda n: venue.save_venue({("audio", "offset_ms"): n}),
    lambda n: learned.remember({"cc": n, "to": "master/brightness"}),
    lambda n: save_image(Image.new("L", (n, 9)), Path("a.png")),
    lambda n: new(Kind.SHADER, "mine", force=True),
)
for save in SAVES:
    if sys.argv[1] == "room":
        save(1)
    elif not os.fork():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if sys.argv[1] == "kill" else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
        try:
            save(2)
        except Failure as error:
            print(error, flush=True)
        os._exit(0)
    else:
        print("ended with", os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def run_saves(fault):
    return subprocess.check_output([sys.executable, "-B", "-c", SAVER, fault], text=True)


def saved():
    return {path: path.read_bytes() for path in Path().rglob("[!.]*") if path.is_file()}


@pytest.mark.parametrize(
    ("fault", "told"), [("full", "cannot save it: File too large"), ("kill", f"with -{signal.SIGXFSZ:d}")]
)
def test_what_was_saved_before_is_whole_after_a_save_that_was_cut_short(fault, told):
    run_saves("room")
    before = saved()
    assert run_saves(fault).count(told) == len(before) == 5
    assert saved() == before
