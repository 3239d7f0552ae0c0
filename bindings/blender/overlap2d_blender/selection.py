"""Takes the artist to a finding: its faces in Edit mode, or else its objects and an outline."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

import bpy
import numpy as np

from .arrays import Array, Faces, column
from .job import Refusal
from .library import overlap2d
from .outline import Outline
from .snapshot import Placement, Snapshot


@dataclass
class Target:
    """What a finding comes to in the scene as it is now."""

    faces: dict[bpy.types.Object, Array] = field(default_factory=dict)
    whole: set[bpy.types.Object] = field(default_factory=set)  # their faces cannot be edited
    uv_maps: dict[bpy.types.Object, str] = field(default_factory=dict)


def placed_parts(
    snapshot: Snapshot, finding: overlap2d.Finding
) -> Iterator[tuple[Placement, Array]]:
    """A UV finding is of a mesh, so it is shown on one placement: one to edit, if there is any."""
    for listed in finding.parts:
        if listed.instance_index is None:
            placement = snapshot.first_placements[listed.mesh_index]
        else:
            placement = snapshot.placements[listed.instance_index]
        yield placement, listed.faces


def leave_edit_mode(context: bpy.types.Context) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def locate(context: bpy.types.Context, snapshot: Snapshot, finding: overlap2d.Finding) -> Target:
    target = Target()
    lists: dict[Placement, list[Array]] = {}
    for placement, faces in placed_parts(snapshot, finding):
        lists.setdefault(placement, []).append(faces)
    in_view = set(context.view_layer.objects)
    for placement, pieces in lists.items():
        name, faces = placement.owner.name, np.unique(np.concatenate(pieces))
        owner = placement.owner.find_in(bpy.data.objects)
        if owner is None or owner not in in_view:
            raise Refusal(f"{name} was deleted or renamed. Check again")
        if not owner.visible_get():
            raise Refusal(f"{name} is hidden now")
        if owner.hide_select:
            raise Refusal(f"{name} is not selectable. Allow that in the Outliner")
        part = snapshot.parts[placement.part]
        stored = None if placement.is_instance or not is_editable(owner) else part.stored
        if stored is None or not len(faces) or faces[-1] >= len(stored.sizes):
            target.whole.add(owner)
            continue
        if owner.data.is_editmode:
            owner.update_from_editmode()
        found = Faces.of(owner.data).find(stored, faces)
        if found is None:
            raise Refusal(f"These faces of {name} have changed. Check again")
        target.faces[owner] = found
        if finding.uv_set is not None and finding.uv_set < len(part.drawn.uv_maps):
            target.uv_maps[owner] = list(part.drawn.uv_maps)[finding.uv_set]
    return target


def is_editable(owner: bpy.types.Object) -> bool:
    mesh = owner.data
    return owner.type == "MESH" and not (owner.library or mesh.library or mesh.override_library)


def select(context: bpy.types.Context, target: Target) -> None:
    leave_edit_mode(context)
    for selected in context.selected_objects:
        selected.select_set(False)
    by_mesh: dict[bpy.types.Mesh, list[Array]] = {}
    for owner, faces in target.faces.items():
        by_mesh.setdefault(owner.data, []).append(faces)
        owner.select_set(True)
        layers = owner.data.uv_layers
        if target.uv_maps.get(owner, "") in layers:
            layers.active = layers[target.uv_maps[owner]]
    for mesh, lists in by_mesh.items():
        _select_faces(mesh, np.concatenate(lists))
    context.view_layer.objects.active = next(iter(target.faces or target.whole))
    if target.faces:
        # In vertex mode, a face would be selected with its duplicate or its neighbours.
        context.tool_settings.mesh_select_mode = (False, False, True)
        bpy.ops.object.mode_set(mode="EDIT")
        if not context.tool_settings.use_uv_select_sync and bpy.ops.uv.select_all.poll():
            bpy.ops.uv.select_all(action="SELECT")
    for owner in target.whole:
        owner.select_set(True)


def _select_faces(mesh: bpy.types.Mesh, faces: Array) -> None:
    shape = Faces.of(mesh)
    corners = shape.corners_of(faces)
    for items, numbers in (
        (mesh.vertices, shape.indices[corners]),
        (mesh.edges, column(mesh.loops, "edge_index", np.uint32)[corners]),
        (mesh.polygons, faces),
    ):
        chosen = np.zeros(len(items), bool)
        chosen[numbers] = True
        hidden = column(items, "hide", bool)
        if hidden[numbers].any():
            items.foreach_set("hide", hidden & ~chosen)
        items.foreach_set("select", chosen)


def outline_of(snapshot: Snapshot, finding: overlap2d.Finding) -> Outline:
    """The contested region, or the faces of a UV finding."""
    if finding.region is not None:
        return Outline.of_region(snapshot.from_audit(finding.region))
    lines = [
        placement.in_world(placement.faces.edges_of(faces))
        for placement, faces in placed_parts(snapshot, finding)
    ]
    return Outline(np.empty((0, 3)), np.concatenate(lines))
