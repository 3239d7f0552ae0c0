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
    def _batches(self) -> list[tuple[Any, Any, bool]]:
        batches = []
        for kind, corners in (("TRIS", self.triangles), ("LINES", self.lines)):
            is_pen = kind == "LINES"
            shader = gpu.shader.from_builtin(
                "POLYLINE_UNIFORM_COLOR" if is_pen else "UNIFORM_COLOR"
            )
            if len(corners):
                batches.append((shader, batch_for_shader(shader, kind, {"pos": corners}), is_pen))
        return batches

    def draw(self) -> None:
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("NONE")
        for shader, batch, is_pen in self._batches:
            shader.bind()
            shader.uniform_float("color", (*COLOUR, 1.0 if is_pen else 0.2))
            if is_pen:
                shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
                shader.uniform_float("lineWidth", 2 * bpy.context.preferences.system.pixel_size)
            batch.draw(shader)
        gpu.state.blend_set("NONE")
