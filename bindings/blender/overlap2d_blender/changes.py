"""Counts changes to the scene, so that nothing stale is read or trusted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.app import handlers

evaluations = 0  # after each, evaluated meshes may have been freed
edits = 0  # to geometry, placements or materials; not to the selection or the mode
_editing: set[str] = set()
_is_ours = False
_view: object = None  # what was visible for the last check, until that changes


@contextmanager
def not_an_edit(context: bpy.types.Context) -> Iterator[None]:
    """For our own changes of selection and mode, which Blender reports as it does an edit."""
    global _is_ours
    context.evaluated_depsgraph_get()
    _is_ours = True
    try:
        yield
        context.evaluated_depsgraph_get()
    finally:
        _is_ours = False


def _view_of(graph: bpy.types.Depsgraph) -> object:
    layer, units = graph.view_layer, graph.scene.unit_settings
    visible = [each.name for each in layer.objects if each and each.visible_get(view_layer=layer)]
    return set(visible), units.system, units.scale_length


def watch_view(graph: bpy.types.Depsgraph) -> None:
    """Blender reports hiding and unhiding just as it does a change of selection."""
    global _view
    _view = _view_of(graph)


def _is_edit(update: bpy.types.DepsgraphUpdate) -> bool:
    block = update.id
    if isinstance(block, bpy.types.Object):
        if block.type in {"CAMERA", "LIGHT"}:
            return False
        # In Edit mode, a change of selection marks the object's geometry, but not the mesh's.
        is_reshaped = update.is_updated_geometry and block.original.mode != "EDIT"
        return bool(update.is_updated_transform or is_reshaped)
    if isinstance(block, (bpy.types.Mesh, bpy.types.Curve, bpy.types.Collection)):
        return bool(update.is_updated_geometry)
    return isinstance(block, bpy.types.Material)


@handlers.persistent
def _after_evaluation(_scene: bpy.types.Scene, graph: bpy.types.Depsgraph) -> None:
    global evaluations, edits, _editing, _view
    evaluations += 1
    if _view and graph.id_type_updated("SCENE") and _view != _view_of(graph):
        edits, _view = edits + 1, None
    active = graph.view_layer.objects.active
    editing = {active.name} if active and active.mode == "EDIT" else set()
    if editing == _editing and not _is_ours and any(map(_is_edit, graph.updates)):
        edits += 1
    _editing = editing


@handlers.persistent
def _before_undo(*_arguments: object) -> None:
    global evaluations, edits
    evaluations += 1
    edits += 1


_HANDLERS = (
    (handlers.depsgraph_update_post, _after_evaluation),
    (handlers.frame_change_post, _after_evaluation),
    (handlers.undo_pre, _before_undo),
    (handlers.redo_pre, _before_undo),
    (handlers.load_pre, _before_undo),
)


def register() -> None:
    for listeners, handler in _HANDLERS:
        listeners.append(handler)


def unregister() -> None:
    for listeners, handler in _HANDLERS:
        listeners.remove(handler)
