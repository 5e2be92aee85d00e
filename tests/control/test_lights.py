from tests.control.hardware import CC, Player
from vj.control.lights import Lights


def test_a_pad_of_one_colour_blinks_while_its_scene_waits_and_is_steady_while_it_plays():
    player = Player(port="nanoKONTROL2")
    player.show.do("launch/wait", "bar").play(0.5)
    player.frames((CC, 33, 127), (CC, 33, 0))
    lights = Lights(player.controller, player.show.performance)
    sent = [message for frame in range(60) for message in lights.changes(frame / 60)]
    playing, waiting = ([value for _, number, value in sent if number == pad] for pad in (32, 33))
    assert (playing, waiting[:4]) == ([127], [127, 0, 127, 0])
