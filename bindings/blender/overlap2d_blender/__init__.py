"""Finds and mends z-fighting, and finds UV overlap, in the scene as it is drawn."""

from typing import Any

import bpy
from bpy.app import handlers

from . import changes, operators, panel, properties
from .session import session

# For Blender before 4.2, which has no manifests.
bl_info = {
    "name": "overlap2d",
    "description": "Find and mend z-fighting, and find UV overlap",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Overlap",
    "category": "Mesh",
}

_CLASSES = (*properties.CLASSES, *operators.CLASSES, *panel.CLASSES)
_painters: list[Any] = []


def _draw_outline() -> None:
    if session.outline and session.is_of(bpy.context) and not session.is_stale:
        session.outline.draw()


@handlers.persistent
def _before_loading(*_arguments: object) -> None:
    session.clear()


@handlers.persistent
def _after_undo(*_arguments: object) -> None:
    session.news = []


_HANDLERS = ((handlers.load_pre, _before_loading), (handlers.undo_post, _after_undo))


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
    properties.register()
    changes.register()
    for listeners, handler in _HANDLERS:
        listeners.append(handler)
    _painters.append(
        bpy.types.SpaceView3D.draw_handler_add(_draw_outline, (), "WINDOW", "POST_VIEW")
    )


def unregister() -> None:
    session.clear()
    bpy.types.SpaceView3D.draw_handler_remove(_painters.pop(), "WINDOW")
    for listeners, handler in _HANDLERS:
        listeners.remove(handler)
    changes.unregister()
    properties.unregister()
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
