"""The scene as it is drawn, copied out a step at a time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Callable, Literal

import bpy
import numpy as np

from .arrays import Array, Drawn, Faces
from .library import overlap2d
from .materials import Materials
from .names import Name

# The audit takes Y as up when it looks for undersides. This turn rounds nothing.
_Z_UP_TO_Y_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])


@dataclass(eq=False)
class Part:
    """A mesh of the audit, however often it is placed."""

    name: str
    drawn: Drawn
    stored: Faces | None  # the mesh that the artist edits, if the drawn faces start with its own
    materials: tuple[int, ...]  # for each slot, in its first placement
    edits: tuple[Literal["move", "split", "delete"], ...] = ()

    def face_materials(self, materials: tuple[int, ...]) -> Any:
        """Blender draws a face whose slot is past the last with the last."""
        if len(materials) == 1:
            return materials[0]
        return np.array(materials, np.int32).take(self.drawn.slots, mode="clip")


@dataclass(eq=False)
class Placement:
    part: int
    faces: Faces  # the part's, or the same in another pose
    materials: tuple[int, ...]
    owner: Name  # the object that a click on it would select
    source: Name | None  # the object whose mesh it is; None if nodes or a curve made it
    is_instance: bool
    matrix: Array
    is_movable: bool = False

    @property
    def path(self) -> tuple[str, ...]:
        if self.source is None or self.source == self.owner:
            return (self.owner.name,)
        return (self.owner.name, self.source.name)

    def in_world(self, points: Array) -> Array:
        return points @ self.matrix[:3, :3].T + self.matrix[:3, 3]


class Snapshot:
    def __init__(self, scene: bpy.types.Scene, shading: bool) -> None:
        self.scene_name: str = scene.name
        self.metres = metres_in_a_unit(scene)
        self.shading = shading
        self._render_first = scene.overlap2d.profile != "lightmap"
        self.parts: list[Part] = []
        self.placements: list[Placement] = []
        self.materials = Materials("CYCLES" if scene.render.engine == "CYCLES" else "EEVEE")
        self._meshes: dict[int, tuple[int, Faces]] = {}  # by the address of an evaluated mesh
        self._parts_of: dict[int, list[int]] = {}  # by the address of a stored one

    def gather(self, graph: bpy.types.Depsgraph, owners: set[bpy.types.Object]) -> Iterator[None]:
        """Must not be resumed once the graph has been evaluated again."""
        alike: dict[tuple[int, int, int], Placement] = {}
        for instance in graph.object_instances:
            shown = instance.object
            # A curve, a text or a metaball comes a second time, as an instance of its mesh.
            if shown.type != "MESH" or not instance.show_self:
                continue
            owner = (instance.parent if instance.is_instance else shown).original
            if owner not in owners or {owner.display_type, shown.display_type} & {"WIRE", "BOUNDS"}:
                continue
            matrix = np.array(instance.matrix_world)
            if not matrix[:3, :3].any():
                continue
            key = (shown.data.as_pointer(), shown.original.as_pointer(), owner.as_pointer())
            if key not in alike:
                alike[key] = self._place(graph, shown, owner)
            placement = replace(alike[key], is_instance=instance.is_instance, matrix=matrix)
            if len(placement.faces.sizes):
                self.placements.append(placement)
            yield

    def _place(
        self, graph: bpy.types.Depsgraph, shown: bpy.types.Object, owner: bpy.types.Object
    ) -> Placement:
        source = shown.original
        if source.type != "MESH" or source.evaluated_get(graph).data != shown.data:
            source = None
        slots = [slot.material and slot.material.original for slot in shown.material_slots]
        address = shown.data.as_pointer()
        if address not in self._meshes:
            self._meshes[address] = self._add_mesh(graph, shown, source, slots)
        part, faces = self._meshes[address]
        materials = self.materials.numbers(slots, self.parts[part].drawn)
        name = source and Name.of(source)
        return Placement(part, faces, materials, Name.of(owner), name, False, np.eye(4))

    def _add_mesh(
        self,
        graph: bpy.types.Depsgraph,
        shown: bpy.types.Object,
        source: bpy.types.Object | None,
        slots: list[bpy.types.Material | None],
    ) -> tuple[int, Faces]:
        drawn = self._read(graph, shown, source)
        stored = None
        if source:
            # Linked duplicates with modifiers or shape keys are evaluated apart, but are one mesh.
            siblings = self._parts_of.setdefault(source.data.as_pointer(), [])
            for part in siblings:
                known = self.parts[part].drawn
                if known.is_painted_as(drawn):
                    return part, known.faces if known.faces.equals(drawn.faces) else drawn.faces
            siblings.append(len(self.parts))
            stored = Faces.of(source.data) if is_modified(source) else drawn.faces
            stored = stored if drawn.faces.starts_with(stored) else None
        materials = self.materials.numbers(slots, drawn)
        self.parts.append(
            Part(source.data.name if source else shown.name, drawn, stored, materials)
        )
        return len(self.parts) - 1, drawn.faces

    def _read(
        self, graph: bpy.types.Depsgraph, shown: bpy.types.Object, source: bpy.types.Object | None
    ) -> Drawn:
        if source is None or not source.data.is_editmode:
            return Drawn.of(shown.data, self.shading, self._render_first)
        # In Edit mode, a mesh shows no UVs or other attributes, but a copy of it does.
        evaluated = source.evaluated_get(graph)
        try:
            return Drawn.of(evaluated.to_mesh(), self.shading, self._render_first)
        finally:
            evaluated.to_mesh_clear()

    def from_audit(self, points: Any) -> Array:
        """Points or moves of a report, in Blender's own axes and units."""
        return np.asarray(np.asarray(points, float) @ _Z_UP_TO_Y_UP / self.metres)

    @cached_property
    def first_placements(self) -> dict[int, Placement]:
        """For each part; an object's own comes before an instance."""
        ranked = sorted(self.placements, key=lambda placement: placement.is_instance)
        return {placement.part: placement for placement in reversed(ranked)}

    def scene(self, load_image: Callable[[Name], Array | None]) -> overlap2d.Scene:
        """Any thread may call this."""
        to_audit = _Z_UP_TO_Y_UP * self.metres
        uneven = {
            each.part for each in self.placements if self.materials.uneven & {*each.materials}
        }
        meshes = [_mesh_of(part, number in uneven) for number, part in enumerate(self.parts)]
        instances = []
        for each in self.placements:
            part = self.parts[each.part]
            instances.append(
                overlap2d.Instance(
                    each.part,
                    to_audit @ each.matrix[:3],
                    each.path,
                    None if each.faces is part.drawn.faces else each.faces.positions,
                    None
                    if each.materials == part.materials
                    else part.face_materials(each.materials),
                    each.is_movable,
                )
            )
        return overlap2d.Scene(
            meshes, instances, self.materials.for_audit(load_image), self.scene_name
        )


def _mesh_of(part: Part, is_uneven: bool) -> overlap2d.Mesh:
    drawn, faces = part.drawn, part.drawn.faces

    def at_corners(values: Array | None) -> overlap2d.PerCorner | None:
        return None if values is None else overlap2d.PerCorner(values)

    # A colour that is not a number is like no other.
    colours = np.full_like(faces.positions, np.nan) if is_uneven else at_corners(drawn.colours)
    return overlap2d.Mesh(
        part.name,
        faces.positions,
        faces.indices,
        faces.sizes,
        uvs=[at_corners(uvs) for uvs in drawn.uv_maps.values()],
        normals=at_corners(drawn.normals),
        colours=colours,
        materials=part.face_materials(part.materials),
        edits=part.edits,
    )


def metres_in_a_unit(scene: bpy.types.Scene) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def is_modified(source: bpy.types.Object) -> bool:
    """Whether what is drawn may differ from what is stored."""
    is_deformed_by_parent = source.parent_type in {"ARMATURE", "LATTICE"}
    return bool(source.modifiers or source.data.shape_keys or is_deformed_by_parent)
