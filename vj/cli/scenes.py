"""`vj scenes`."""

from vj.cli.terminal import say, say_table
from vj.model.problem import Failure


def scenes() -> None:
    """List the scenes of the pool, with the numbers that keys and pads launch them by."""
    from vj.files.places import stock_scenes, user_folder
    from vj.files.reading import Reading
    from vj.files.scene import load_scene

    rows = [["", "scene", "energy", "tags", "knobs"]]
    for path in stock_scenes():
        try:
            scene = load_scene(path, Reading())
            rows.append(
                [
                    str(len(rows)),
                    scene.name,
                    f"{scene.energy:g}",
                    ", ".join(scene.tags),
                    " ".join(scene.knobs),
                ]
            )
        except Failure as error:
            error.report()
    say_table(rows)
    say(f"\nYour own config.toml, scenes/ and shaders/ go in {user_folder()}")
