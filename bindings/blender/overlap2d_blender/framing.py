"""Turns each 3D view and UV editor to a finding."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from .outline import Outline

_ROOM_AROUND = 1.8  # Blender's own framing leaves no surroundings, and ignores the sidebar


def _views(context: bpy.types.Context, kind: str) -> Iterator[dict[str, Any]]:
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            if area.ui_type == kind:
                region = [region for region in area.regions if region.type == "WINDOW"][-1]
                yield {"window": window, "area": area, "region": region}


def frame_selection(context: bpy.types.Context) -> None:
    for view in _views(context, "VIEW_3D"):
        with context.temp_override(**view):
            bpy.ops.view3d.view_selected()
        view["area"].spaces.active.region_3d.view_distance *= _ROOM_AROUND
    # A UV editor changes to the faces' image when it is next drawn, which would undo this.
    bpy.app.timers.register(_frame_uvs, first_interval=0.05)


def _frame_uvs() -> None:
    for view in _views(bpy.context, "UV"):
        with bpy.context.temp_override(**view):
            if bpy.ops.image.view_selected.poll():
                bpy.ops.image.view_selected()


def frame_outline(context: bpy.types.Context, outline: Outline) -> None:
    low, high = outline.lines.min(axis=0), outline.lines.max(axis=0)
    for view in _views(context, "VIEW_3D"):
        space = view["area"].spaces.active
        eye = space.region_3d
        if eye.view_perspective == "CAMERA":
            eye.view_perspective = "PERSP"
        eye.view_location = (low + high) / 2
        # The view's sensor is 72 mm wide, and a view is seldom under half as high as it is wide.
        distance = 2.5 * float(np.linalg.norm(high - low)) * space.lens / 72
        eye.view_distance = max(distance, 4 * space.clip_start)
