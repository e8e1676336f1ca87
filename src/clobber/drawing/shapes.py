"""What a picture is made of. The unit is a square, y runs upwards, and colours are `RRGGBB`."""

from typing import NamedTuple

Point = tuple[float, float]


class Areas(NamedTuple):
    """Filled polygons."""

    polygons: list[list[Point]]
    color: str


class Strokes(NamedTuple):
    """Straight lines."""

    segments: list[tuple[Point, Point]]
    color: str
    width: float


class Discs(NamedTuple):
    """Filled circles with a thin rim."""

    centres: list[Point]
    radius: float
    color: str
    rim: str


class Label(NamedTuple):
    """A line of text, centred on a point or starting at it."""

    at: Point
    text: str
    color: str
    size: float
    centred: bool = True
    latex: str | None = None
    """Without it, the text must be letters and digits."""


class Picture(NamedTuple):
    """Shapes from back to front, between two corners."""

    shapes: list[Areas | Strokes | Discs | Label]
    low: Point
    high: Point
    description: str


RIM_WIDTH = 0.03


def short(number: float) -> str:
    """A coordinate, with no more digits than can be seen."""
    return f"{round(number, 3) + 0.0:g}"
