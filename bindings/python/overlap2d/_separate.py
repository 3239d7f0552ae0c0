"""Pushes shapes apart."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._index import listed
from ._job import Job
from ._library import lib, require
from ._loops import SHAPE
from ._shapes import Shapes

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._library import Array

_AXES = (None, "x", "y", "+x", "-x", "+y", "-y")
_BODY = np.dtype(
    [
        ("shape", SHAPE),
        ("move", float, 2),
        ("weight", float),
        ("reach", float),
        ("pinned", bool),
        ("unplaced", bool),
    ],
    align=True,
)


@dataclass(frozen=True, eq=False)
class Separation:
    """The `shapes` where they end, the (x, y) that each `moves`, and which are `unplaced`.

    Those had no room, and stay where they were. It is `shapes` that are exactly apart: adding
    `moves` to the old ones rounds.
    """

    shapes: Shapes
    moves: Array
    unplaced: Array


def separate(
    shapes: Any,
    *,
    gap: float = 0,
    bounds: Sequence[float] | None = None,
    pinned: ArrayLike = False,
    weight: ArrayLike = 1,
    reach: ArrayLike = math.inf,
    axis: Literal["x", "y", "+x", "-x", "+y", "-y"] | None = None,
    keep_order: bool = False,
) -> Separation:
    """Moves shapes until no two interiors meet, with the least sum of weight * move² that it finds.

    Args:
        shapes: Shapes with area. They never turn.
        gap: The least distance between them.
        bounds: (x0, y0, x1, y1), which holds all that are not pinned.
        pinned: For all or for each, whether it stays still.
        weight: For all or for each. A heavier one moves less, and is given up later.
        reach: For all or for each, the farthest that it may move.
        axis: The one along which they move. With a sign, they move only that way.
        keep_order: With an axis, they keep their order along it.
    """
    given, table = listed(shapes)
    bodies = np.zeros(len(table), _BODY)
    bodies["shape"] = table
    for name, values in (("pinned", pinned), ("weight", weight), ("reach", reach)):
        if np.shape(values) not in ((), bodies.shape):
            raise InputError(f"{name} must be one value or {len(bodies)}, not {np.shape(values)}")
        bodies[name] = values
    if axis not in _AXES:
        raise InputError(f"axis must be one of {_AXES}, not {axis!r}")
    options = abi.PushOptions()
    lib.ov2_push_defaults(ctypes.byref(options), ctypes.sizeof(options))
    options.gap, options.axes, options.keep_order = gap, _AXES.index(axis), keep_order
    if bounds is not None:
        if len(bounds) != 4:
            raise InputError("bounds must be (x0, y0, x1, y1)")
        options.low[:], options.high[:] = bounds[:2], bounds[2:]

    def solve() -> Separation:
        done, error = ctypes.c_size_t(), abi.Error()
        pointers = map(ctypes.byref, (options, done, error))
        status = lib.ov2_py_separate(bodies.ctypes.data, len(bodies), *pointers)
        require(status, error, f"shapes[{done.value}]" if done.value < len(bodies) else "")
        placed = Shapes(bodies["shape"].copy(), given._owners)
        return Separation(placed, bodies["move"].copy(), bodies["unplaced"].copy())

    return Job().run(solve)
