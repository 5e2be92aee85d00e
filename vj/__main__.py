"""The `vj` command. Every child process imports this too, so it imports nothing until it runs."""

import os
import sys


def main() -> None:
    # The analysis multiplies small matrices, where threads only spin and take cores from the picture.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from vj.cli.minder import MINDED, mind, wants_minding

    if wants_minding(sys.argv[1:]):
        sys.exit(mind(sys.argv[1:]))
    if os.environ.pop(MINDED, None):
        from vj.engine.lifeline import lifeline

        lifeline.take_up()
    from vj.cli.app import run

    run()


if __name__ == "__main__":
    main()
