"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from vj.model.position import Position
from vj.model.values import parse_size


def parser_of[Parsed](parse: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    def parser(text: str) -> Parsed:
        try:
            return parse(text)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


position = parser_of(Position.parse)


def position_option(about: str) -> Any:
    return typer.Option(parser=position, metavar="POS", help=f"{about}: 64.5, 1:04.5 or 'bar 33'.")


Scenes = Annotated[
    list[str] | None,
    typer.Option(
        "--scene", metavar="NAME|FILE", help="A scene, shader, picture, clip or folder. Repeat it for a pool."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="ADDRESS=VALUE", help="Holds from the start. A bare name is a parameter."),
]
Effects = Annotated[
    list[str] | None,
    typer.Option("--effect", metavar="NAME|FILE", help="An effect on the master. Repeat it for a chain."),
]
Size = Annotated[Any, typer.Option(parser=parser_of(parse_size), metavar="WxH", help="The picture's size.")]
ConfigFile = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="Overlays your config.")]
Screen = Annotated[
    str | None, typer.Option(metavar="N|NAME", help="The output's screen: its number, or part of its name.")
]
Fullscreen = Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")]
NoConsole = Annotated[bool, typer.Option("--no-console", help="Open the output window alone.")]
NoFlashLimit = Annotated[
    bool, typer.Option("--no-flash-limit", help="Let the picture flash at any rate. That can cause seizures.")
]
Take = Annotated[Path | None, typer.Option("--take", metavar="TAKE", help="Replay a recorded performance.")]
Device = Annotated[str | None, typer.Option(metavar="NAME", help="Part of a sound device's name.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each input.")]
