"""The colours by which cars are known. Stored logs hold them, so never remove one."""

from typing import Literal, get_args

Colour = Literal["red", "blue", "green", "yellow", "black", "silver", "orange", "purple", "white"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
