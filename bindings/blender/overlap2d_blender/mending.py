"""Tells the planner what may change, and makes its edits."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from . import edits
from .arrays import Array, Faces
from .library import overlap2d
from .selection import is_editable
from .snapshot import Part, Placement, Snapshot, is_modified

_DRAWN_AS_INSTANCES = {"CURVE", "FONT", "SURFACE"}


def set_limits(snapshot: Snapshot) -> None:
    placed = _placements_of_parts(snapshot)
    users = bpy.data.user_map(key_types={"OBJECT"}, value_types={"OBJECT"})
    for number, placements in placed.items():
        _limit_part(snapshot.parts[number], placements, users)
    # Moving an object would also move its instances, and those that copy it.
    uses = Counter(name for each in snapshot.placements for name in {each.owner, each.source})
    for each in snapshot.placements:
        if uses[each.owner] == 1:
            owner = each.owner.find_in(bpy.data.objects)
            is_carried = (
                not each.is_instance
                or owner.instance_type == "COLLECTION"
                or owner.type in _DRAWN_AS_INSTANCES
            )
            each.is_movable = is_carried and _is_free(owner)


def _placements_of_parts(snapshot: Snapshot) -> dict[int, list[Placement]]:
    placed = defaultdict(list)
    for placement in snapshot.placements:
        placed[placement.part].append(placement)
    return placed


def _limit_part(part: Part, placements: list[Placement], users: dict[Any, set[Any]]) -> None:
    stored, names = part.stored, {each.source for each in placements}
    sources = [name.find_in(bpy.data.objects) for name in names if name]
    if stored is None or None in names or not all(map(is_editable, sources)):
        return
    mesh = sources[0].data
    if mesh.users - mesh.use_fake_user > len(sources) or not stored.is_joined_as(part.drawn.faces):
        return
    # Vertex parents, hooks and bindings know a mesh by the numbers of its vertices.
    is_relied_on = any(
        user.modifiers or user.constraints or user.parent_type != "OBJECT"
        for source in sources
        for user in users[source]
    )
    rounding = 1e-6 * np.abs(stored.positions).max()
    if not is_relied_on and not any(map(is_modified, sources)):
        part.edits = ("move", "split", "delete")
    elif not any(source.modifiers or source.parent_type != "OBJECT" for source in sources) or all(
        np.abs(each.faces.positions - stored.positions).max() <= rounding for each in placements
    ):
        # Under shape keys, or a deformation that is at rest, a vertex moves as it is moved.
        part.edits = ("move",)


def _is_free(owner: bpy.types.Object) -> bool:
    animation = owner.animation_data
    is_animated = animation and (animation.action or animation.drivers or animation.nla_tracks)
    is_held = (
        owner.library or owner.override_library or owner.constraints or any(owner.lock_location)
    )
    is_rigged = any(each.parent_type != "OBJECT" for each in (owner, *owner.children))
    return not (is_animated or is_held or is_rigged)


def is_as_read(snapshot: Snapshot, plan: Sequence[overlap2d.Edit]) -> bool:
    """Renaming an object is not counted as an edit, nor is one made while the mode changes."""
    parts = {edit.mesh_index for edit in plan if edit.instance_index is None}
    moved = [edit.instance_index for edit in plan if edit.instance_index is not None]
    names = [snapshot.first_placements[number].source for number in parts]
    names += [snapshot.placements[number].owner for number in moved]
    if not all(name and name.find_in(bpy.data.objects) for name in names):
        return False
    for number in parts:
        stored = snapshot.parts[number].stored
        if not stored or not stored.equals(Faces.of(_mesh_of(snapshot, number))):
            return False
    return True


def _mesh_of(snapshot: Snapshot, part: int) -> bpy.types.Mesh:
    source = snapshot.first_placements[part].source
    assert source
    return source.find_in(bpy.data.objects).data


def apply(snapshot: Snapshot, plan: Sequence[overlap2d.Edit]) -> None:
    of_parts = defaultdict(list)
    for edit in plan:
        if edit.instance_index is None:
            of_parts[edit.mesh_index].append(edit)
        else:
            owner = snapshot.placements[edit.instance_index].owner.find_in(bpy.data.objects)
            edits.move_object(owner, Vector(snapshot.from_audit(edit.move)))
    for number, own in of_parts.items():
        _edit_mesh(_mesh_of(snapshot, number), snapshot.parts[number], own)


def _edit_mesh(mesh: bpy.types.Mesh, part: Part, plan: list[overlap2d.Edit]) -> None:
    def gathered(kind: str, member: str) -> Array:
        arrays = [getattr(edit, member) for edit in plan if edit.kind == kind]
        return np.concatenate(arrays) if arrays else np.empty(0, np.intp)

    faces = part.drawn.faces
    corners, copies = (gathered("split-vertices", each) for each in ("corners", "vertices"))
    moved, deleted = gathered("move-vertices", "vertices"), gathered("delete-faces", "faces")
    sources = np.arange(max(len(faces.positions), copies.max(initial=0) + 1))
    sources[copies] = faces.indices[corners]
    with edits.keeping_normals(mesh, ~faces.corners_of(deleted)):
        if len(corners):
            edits.split_vertices(mesh, corners, copies)
        if len(moved):
            moves = gathered("move-vertices", "positions") - faces.positions[sources[moved]]
            edits.move_vertices(mesh, moved, moves)
        if len(deleted):
            edits.delete_faces(mesh, deleted)
