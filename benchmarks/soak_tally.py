"""Writes down what cannot be seen from outside vj: its count of GL objects, and what its input hears."""

import mmap
import sys
import threading
from importlib.machinery import PathFinder
from pathlib import Path

IN_BATCHES = ("Textures", "Framebuffers", "Renderbuffers", "Buffers", "Samplers", "VertexArrays", "Queries")
SINGLY = {"Program": "glCreateProgram", "Shader": "glCreateShader", "Sync": "glFenceSync"}
KINDS = (*IN_BATCHES, *SINGLY)


def read(path):
    counts = memoryview(Path(path).read_bytes()).cast("q")
    return {f"GL {kind}": count for kind, count in zip(KINDS, counts, strict=True)}


def wrap(gl, path):
    with Path(path).open("w+b") as file:
        file.truncate(8 * len(KINDS))
        counts, lock = memoryview(mmap.mmap(file.fileno(), 0)).cast("q"), threading.Lock()

    def count(name, kind, sign):
        call, index = getattr(gl, name), KINDS.index(kind)

        def counted(*arguments):
            with lock:
                counts[index] += sign * (1 if kind in SINGLY else arguments[0])
            return call(*arguments)

        setattr(gl, name, counted)

    for kind in KINDS:
        count(SINGLY.get(kind, f"glGen{kind}"), kind, 1)
        count(f"glDelete{kind}", kind, -1)


def overhear(ear, path):
    feed, file = ear.Ear.feed, Path(path).open("ab", buffering=0)  # noqa: SIM115 (for the process's life)
    ear.Ear.feed = lambda self, block: (file.write(block.tobytes()), feed(self, block))[1]


def watch(tally, heard=None):
    """From when each module is imported: `pyglet.gl` has to wait until vj has set its options."""
    hooks = {"pyglet.gl": lambda gl: wrap(gl, tally), "vj.music.ear": lambda ear: overhear(ear, heard)}

    class Finder:
        @staticmethod
        def find_spec(name, folders, _target=None):
            if name not in hooks:
                return None
            spec = PathFinder.find_spec(name, folders)
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), hooks[name](module))
            return spec

    sys.meta_path.insert(0, Finder)
