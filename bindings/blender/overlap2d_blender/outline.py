"""Draws the chosen finding over the 3D view."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from .arrays import Array

# Neither the orange of a selection nor a colour of an axis.
COLOUR = (1.0, 0.1, 0.75)


class Outline:
    """Triangles to tint and lines to draw, in the world."""

    def __init__(self, triangles: Array, lines: Array) -> None:
        self.triangles = np.ascontiguousarray(triangles, np.float32).reshape(-1, 3)
        self.lines = np.ascontiguousarray(lines, np.float32).reshape(-1, 3)

    @classmethod
    def of_region(cls, triangles: Array) -> Outline:
        """Sides that two triangles share are inside the region, and get no line."""
        corners = triangles.astype(np.float32).reshape(-1, 3)
        points, numbers = np.unique(corners, axis=0, return_inverse=True)
        sides = numbers.reshape(-1, 3)[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        sides, uses = np.unique(np.sort(sides), axis=0, return_counts=True)
        rim = sides[uses != 2]
        return cls(corners, points[rim if len(rim) else sides])

    @cached_property
    def _batches(self) -> tuple[Any, Any, Any, Any]:
        fill = gpu.shader.from_builtin("UNIFORM_COLOR")
        pen = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
        return (
            fill,
            batch_for_shader(fill, "TRIS", {"pos": self.triangles}),
            pen,
            batch_for_shader(pen, "LINES", {"pos": self.lines}),
        )

    def draw(self) -> None:
        fill, triangles, pen, lines = self._batches
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("NONE")
        fill.bind()
        fill.uniform_float("color", (*COLOUR, 0.2))
        triangles.draw(fill)
        pen.bind()
        pen.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
        pen.uniform_float("lineWidth", 2 * bpy.context.preferences.system.pixel_size)
        pen.uniform_float("color", (*COLOUR, 1.0))
        lines.draw(pen)
        gpu.state.blend_set("NONE")
