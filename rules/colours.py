"""A car is its colour. Stored nights hold these, so none is ever removed."""

from typing import Literal, get_args

Colour = Literal["red", "blue", "green", "yellow", "black", "silver", "orange", "purple", "white"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
