"""The edits of a repair plan, and a scene with them made."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _abi as abi
from ._lending import whole_numbers
from ._library import copy_of, lib
from ._loops import coordinates
from ._scene import Instance, Mesh, PerCorner, Scene

if TYPE_CHECKING:
    from ._library import Array


@dataclass(frozen=True, eq=False)
class Edit:
    """One change. Make them in order: numbers are those of the model as it was given.

    Attributes:
        kind: "split-vertices" gives each of `corners` the vertex at the same place in `vertices`,
            a new copy of the one that it had. "move-vertices" puts `vertices` at `positions`.
            "move-instance" adds `move` to an instance, in the world. "delete-faces" has `faces`.
        reason: "duplicate", "inner", "decal", "lesser" or "makes-way".
        finding: A number among the findings from before.
        largest_move: In metres, of any point in any placement.
    """

    kind: Literal["split-vertices", "move-vertices", "move-instance", "delete-faces"]
    reason: str
    finding: int
    mesh_index: int
    instance_index: int | None
    largest_move: float
    corners: Array = field(repr=False)
    vertices: Array = field(repr=False)
    positions: Array = field(repr=False)
    move: Array = field(repr=False)
    faces: Array = field(repr=False)


def listed(item_at: Any, owner: object) -> Iterator[Any]:
    """The structs that a function of the library gives by number, up to its NULL."""
    pointers = (item_at(owner, number) for number in itertools.count())
    return (pointer.contents for pointer in itertools.takewhile(bool, pointers))


def edits_of(plan: object) -> tuple[Edit, ...]:
    def numbers(address: int | None, count: int) -> Array:
        return copy_of(address, np.uint32, count if address else 0).astype(np.intp)

    return tuple(
        Edit(
            lib.ov2_edit_kind_name(edit.kind).decode(),
            lib.ov2_edit_reason_name(edit.reason).decode(),
            edit.finding,
            edit.mesh,
            None if edit.instance == abi.NONE else edit.instance,
            edit.largest_move,
            numbers(edit.corners, edit.count),
            numbers(edit.vertices, edit.count),
            copy_of(edit.positions, np.float64, edit.count if edit.positions else 0, 3),
            np.array(edit.move),
            numbers(edit.faces, edit.count),
        )
        for edit in listed(lib.ov2_plan_edit, plan)
    )


def edited(scene: Scene, edits: Sequence[Edit]) -> Scene:
    """The given scene stays as it is, and the new one shares the arrays that did not change."""
    meshes = [replace(mesh) for mesh in scene.meshes]
    instances = [replace(instance) for instance in scene.instances or ()]
    placed: dict[int, list[Instance]] = {}
    for instance in instances:
        placed.setdefault(instance.mesh, []).append(instance)
    groups: dict[tuple[str, int], list[Edit]] = {}
    for edit in edits:
        if edit.instance_index is None:
            groups.setdefault((edit.kind, edit.mesh_index), []).append(edit)
        else:
            _move_instance(instances[edit.instance_index], edit.move)
    for (kind, number), group in groups.items():
        change, members = _CHANGES[kind]
        arrays = (np.concatenate([getattr(edit, member) for edit in group]) for member in members)
        change(meshes[number], placed.get(number, []), *arrays)
    return replace(scene, meshes=meshes, instances=None if scene.instances is None else instances)


def _change_attributes(mesh: Mesh, change: Any) -> None:
    mesh.uvs = [None if uvs is None else change(uvs) for uvs in mesh.uvs]
    mesh.normals = None if mesh.normals is None else change(mesh.normals)
    mesh.colours = None if mesh.colours is None else change(mesh.colours)


def _split(mesh: Mesh, instances: list[Instance], corners: Array, vertices: Array) -> None:
    faces = whole_numbers(mesh.faces, "faces").copy()
    sources = np.arange(vertices.max() + 1)
    sources[vertices] = faces.flat[corners]
    faces.flat[corners] = vertices

    def with_copies(values: Any) -> Any:
        return values if isinstance(values, PerCorner) else np.asarray(values)[sources]

    mesh.faces, mesh.positions = faces, with_copies(mesh.positions)
    _change_attributes(mesh, with_copies)
    for instance in instances:
        if instance.positions is not None:
            instance.positions = with_copies(instance.positions)


def _move(mesh: Mesh, instances: list[Instance], vertices: Array, places: Array) -> None:
    positions = coordinates(mesh.positions, "positions").copy()
    moves = places - positions[vertices]
    positions[vertices] = places
    mesh.positions = positions
    for instance in instances:
        if instance.positions is not None:
            posed = coordinates(instance.positions, "positions").copy()
            posed[vertices] += moves
            instance.positions = posed


def _move_instance(instance: Instance, move: Array) -> None:
    matrix = np.eye(4) if instance.transform is None else np.array(instance.transform, float)
    matrix[:3, 3] += move
    instance.transform = matrix


def _delete(mesh: Mesh, instances: list[Instance], faces: Array) -> None:
    corners = np.asarray(mesh.faces)
    kept = np.ones(len(corners) if mesh.face_sizes is None else np.size(mesh.face_sizes), bool)
    kept[faces] = False
    sizes = (
        corners.shape[1] if mesh.face_sizes is None else np.ravel(mesh.face_sizes).astype(np.intp)
    )
    kept_corners = np.repeat(kept, sizes)

    def of_corners(values: Any) -> Any:
        if not isinstance(values, PerCorner):
            return values
        if values.indices is None:
            return PerCorner(np.asarray(values.values)[kept_corners])
        return PerCorner(values.values, np.ravel(values.indices)[kept_corners])

    def of_faces(values: Any) -> Any:
        return np.ravel(values)[kept] if np.ndim(values) else values

    mesh.faces = corners[kept] if mesh.face_sizes is None else corners.ravel()[kept_corners]
    mesh.face_sizes, mesh.excluded = of_faces(mesh.face_sizes), of_faces(mesh.excluded)
    _change_attributes(mesh, of_corners)
    mesh.materials = of_faces(mesh.materials)
    for instance in instances:
        instance.materials = of_faces(instance.materials)


_CHANGES: dict[str, tuple[Any, tuple[str, ...]]] = {
    "split-vertices": (_split, ("corners", "vertices")),
    "move-vertices": (_move, ("vertices", "positions")),
    "delete-faces": (_delete, ("faces",)),
}
