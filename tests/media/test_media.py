import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.running import flat, write
from tests.servers import wait_for
from vj.media import projector
from vj.media.clip import ClipPlayer
from vj.media.fonts import font_named
from vj.model.media import Clip, Glimpse
from vj.model.problem import Failure

FRAMES, FPS = 50, 25


def quarters(name="logo.png", **options):
    """Red, green above blue, clear."""
    pixels = np.array(
        [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 0)]], np.uint8
    )
    Image.fromarray(pixels.repeat(18, 0).repeat(18, 1)).save(name, **options)
    return name


def corners(picture, left=16, right=47):
    return picture[[2, 2, -3, -3], [left, right, left, right]].tolist()


def test_a_logo_is_upright_fits_and_shows_what_is_under_it(still):
    picture = still(flat("a.frag", 9, 9, 9), settings=[f"layer/2/scene={quarters()}"])
    assert corners(picture) == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 9, 9]]
    assert (picture[:, :14] == 9).all()


def test_fill_covers_the_picture_and_clear_pixels_leave_no_fringe(still):
    picture = still(quarters(), settings=["fit=fill"])
    assert corners(picture, 0, 63) == [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]]
    assert not picture[20:, :, :2].any()


def test_a_photo_is_turned_as_its_camera_says(still):
    exif = Image.Exif()
    exif[0x0112] = 3
    assert corners(still(quarters(exif=exif)))[3] == [255, 0, 0]


def test_a_picture_can_be_any_shaders_image_input(still):
    write("a.frag", "uniform sampler2D logo; out vec4 c; void main() { c = texture(logo, vec2(0.75)); }")
    write("s.toml", f"shader = 'a'\nparams.logo = '{quarters()}'")
    assert (still("s") == [0, 255, 0]).all()
    assert (still("a", settings=["logo=logo.png"]) == [0, 255, 0]).all()


def text_scene(table):
    return write("t.toml", f"media = {{ {table} }}\nparams.tint = '#ff0000'")


def test_text_is_drawn_upright_and_tinted(still):
    red = still(text_scene("text = 'L'"))[..., 0] > 128
    assert not still("t")[..., 1:].any()
    assert red[18:].sum() > 1.3 * red[:18].sum()
    assert red[:, :32].sum() > 1.3 * red[:, 32:].sum()


@pytest.mark.parametrize(
    ("one", "other"),
    [("\u0416\u0416", "\u042e\u042e"), ("\u05d0\u05d0", "\u05e9\u05e9"), ("\u0633\u0644", "\u0643\u0645")],
)
def test_text_in_other_scripts_is_letters_and_not_boxes(still, one, other):
    assert abs(still(text_scene(f"text = '{one}'")) - still(text_scene(f"text = '{other}'"))).mean() > 5


def test_a_font_is_chosen_by_name(still):
    assert (
        abs(still(text_scene("text = 'DJ', font = 'DejaVu Serif'")) - still(text_scene("text = 'DJ'"))).mean()
        > 2
    )
    with pytest.raises(Failure, match="lacks the letters '\u97f3'"):
        still(text_scene("text = 'DJ \u97f3', font = 'DejaVu Serif'"))


def numbered_clip(name, flags):
    """Frame n is grey 5n above, and green below."""
    frames = np.zeros((FRAMES, 36, 64, 3), np.uint8)
    frames[:, :18], frames[:, 18:] = 5 * np.arange(FRAMES)[:, None, None, None], (51, 204, 76)
    command = f"ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 64x36 -r {FPS} -i - {flags} {name}"
    subprocess.run(command.split(), input=frames.tobytes(), check=True)
    return name


def number(picture):
    return round(picture[4, 32].mean() / 5)


BT709 = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709"
CODECS = {
    "h264.mp4": f"-c:v libx264 -crf 4 -g 20 -bf 3 -pix_fmt yuv420p {BT709}",
    "h264.mkv": "-c:v libx264 -crf 4 -pix_fmt yuv420p",
    "untagged_hd.mp4": "-crf 4 -preset ultrafast -pix_fmt yuv420p -vf scale=1280:720:out_color_matrix=bt709",
    "h264.avi": "-c:v libx264 -crf 4 -g 20 -bf 2 -b_strategy 0 -pix_fmt yuv420p",
    "prores.mov": f"-c:v prores_ks {BT709}",
    "hap.mov": "-c:v hap -format hap_q",
}


@pytest.mark.parametrize("name", CODECS)
def test_a_clip_follows_the_position_scrubs_and_loops(still, name):
    numbered_clip(name, CODECS[name])
    positions = (0, 0.04, 0.078, 1.5, 0.5, 1.96, 2, 101.2, 0.2)
    assert [number(still(name, at)) for at in positions] == [0, 1, 1, 37, 12, 49, 0, 30, 5]
    assert abs(still(name)[30, 32] - [51, 204, 76]).max() <= 4


def test_a_clip_can_follow_the_beat_run_at_a_speed_or_stop_at_its_end(still):
    numbered_clip("c.mov", "-c:v png")

    def at(position, keys):
        return number(still(write("s.toml", f"media = {{ file = 'c.mov', {keys} }}"), position))

    assert [at(9, "beats = 8"), at(9, "speed = 0.5"), at(9, "loop = false")] == [12, 12, 49]


@pytest.mark.parametrize(
    "flags", ["-c:v prores_ks -profile:v 4444 c.mov", "-c:v libvpx-vp9 -lossless 1 c.webm"]
)
def test_a_clips_alpha_is_honoured(still, flags):
    subprocess.run(f"ffmpeg -v error -i {quarters()} {flags}".split(), check=True)
    picture = still(flat("a.frag", 9, 9, 9), 5, [f"layer/2/scene={flags.split()[-1]}"])
    assert abs(np.array(corners(picture)) - [[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 9, 9]]).max() <= 2


def test_on_screen_a_clip_never_waits_and_catches_up():
    player = ClipPlayer(Clip(Path(numbered_clip("c.mov", "-c:v png"))))

    def shown(time):
        return np.asarray(player.frame(time, wait=False).data)[-1, 0, 0] // 5

    assert shown(1.5) == 0
    wait_for(lambda: shown(1.5) == 37)


@pytest.mark.parametrize("name", ["bad.png", "bad.mp4"])
def test_a_broken_file_is_named(still, name):
    with pytest.raises(Failure, match=f"{name}: error: this is not a"):
        still(write(name, "words " * 99))


def test_a_large_pool_of_clips_does_not_stay_open(monkeypatch):
    monkeypatch.setattr(projector, "KEPT_PIXELS", 1)
    path, shown, before = (
        Path(numbered_clip("c.mov", "-c:v png")),
        projector.Projector(),
        threading.active_count(),
    )
    assert all(
        shown(Glimpse(Clip(path, version=number), 1), wait=True).size == (64, 36) for number in range(40)
    )
    wait_for(lambda: threading.active_count() < before + 15)


def test_a_flag_gives_a_picture_to_the_layer_or_the_effect_that_it_names(still):
    for name in ("red", "lime", "blue"):
        Image.new("RGB", (16, 9), name).save(f"{name}.png")
    top = ["layer/2/scene=lime.png", "layer/2/blend=add", "layer/2/param/media=blue.png"]
    assert (still("red.png", settings=top) == [255, 0, 255]).all()
    write(
        "mask.frag",
        "uniform sampler2D source, mask; out vec4 c;\n"
        "void main() { c = texture(source, vec2(.5)) + texture(mask, vec2(.5)); }",
    )
    assert (
        still("red.png", settings=["master/effect/mask/param/mask=lime.png"], effects=["mask"])
        == [255, 255, 0]
    ).all()


def test_text_is_letters_to_a_shader_that_reads_no_alpha(still):
    write(
        "a.frag",
        "uniform sampler2D t; out vec4 c; void main() { c = texture(t, gl_FragCoord.xy / vec2(64, 36)); }",
    )
    assert 20 < still(write("s.toml", "shader = 'a'\nparams.t = { text = 'DJ' }")).mean() < 160


def test_an_anamorphic_clip_has_its_own_shape(still):
    assert still(numbered_clip("c.mov", "-vf scale=48:36,setsar=4/3 -c:v prores_ks"))[30, :, 1].min() > 150


def test_a_font_that_was_copied_from_a_mac_is_not_hidden_by_its_dot_file(home, monkeypatch):
    font = font_named("DejaVu Serif", None).read_bytes()
    monkeypatch.setenv("HOME", str(home))
    write(".fonts/._Club.ttf", "\0\5\x16\7").with_name("Club.ttf").write_bytes(font)
    assert font_named("club", None).name == "Club.ttf"
