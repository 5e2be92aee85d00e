"""An export's CPU time against that of ffmpeg alone on the same pictures, and what its options add."""

import subprocess

from benchmarks.bench import child_cpu_s, fresh_home
from tests.running import VJ
from tests.sounds import groove, save

SECONDS, FPS, SIZE = 5, 60, "1280x720"
X264 = "-preset veryfast -crf 20"
OPTIONS = ("--no-flash-limit", "--supersample 2", "--motion-blur 4")


def cpu_s(*command):
    before = child_cpu_s()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return child_cpu_s() - before


def render(flags, seconds=SECONDS):
    arguments = f"render song.wav --scene quasicrystal --force --fps {FPS} --end {seconds} {flags}"
    return cpu_s(*VJ, *arguments.split())


def main():
    with fresh_home():
        save("song.wav", groove(125, 32))
        tiny = "--size 64x36 --codec ffv1 -o tiny.mkv"
        render(tiny, 1)
        short, long = render(tiny, 1), render(tiny, 31)
        print(f"one more frame at 64x36: {1000 * (long - short) / (30 * FPS):.2f} ms")

        render(f"--size {SIZE} --codec ffv1 -o master.mkv")
        cpu_s(*["ffmpeg", "-v", "error", "-i", "master.mkv", "-pix_fmt", "rgb24", "master.rgb"])
        raw = (
            f"-pixel_format rgb24 -video_size {SIZE} -framerate {FPS} -i master.rgb -i song.wav -t {SECONDS}"
        )
        alone = cpu_s(*f"ffmpeg -v error {raw} -c:v libx264 {X264} -pix_fmt yuv420p alone.mp4".split())
        flags = f"--size {SIZE} {X264.replace('-', '--')} -o out.mp4"
        plain = render(flags)
        print(f"drawing and encoding at {SIZE}: {plain / alone:.2f} x ffmpeg's encoding alone")
        for option in OPTIONS:
            print(f"{option}: {render(f'{flags} {option}') / plain:.2f} x the default")


main()
