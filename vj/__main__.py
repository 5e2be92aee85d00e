"""The `vj` command. Every child process imports this too, so it imports nothing until it runs."""

import os


def main() -> None:
    # The analysis multiplies small matrices, where threads only spin and take cores from the picture.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from vj.cli.app import run

    run()


if __name__ == "__main__":
    main()
