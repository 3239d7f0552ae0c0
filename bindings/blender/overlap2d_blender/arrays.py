"""Copies of Blender's meshes, which outlive an edit and which another thread may read."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def column(items: Any, name: str, dtype: type, width: int = 1) -> Array:
    """One property of every item. Blender copies in bulk only if `dtype` is the property's own."""
    values: Array = np.empty(len(items) * width, dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


@dataclass(eq=False)
class Faces:
    """The shape of a mesh."""

    positions: Array
    sizes: Array
    indices: Array  # a vertex for each corner

    @classmethod
    def of(cls, mesh: bpy.types.Mesh) -> Faces:
        return cls(
            column(mesh.vertices, "co", np.float32, 3),
            column(mesh.polygons, "loop_total", np.uint32),
            column(mesh.loops, "vertex_index", np.uint32),
        )

    @cached_property
    def starts(self) -> Array:
        return np.cumsum(self.sizes, dtype=np.int64) - self.sizes

    def corners_of(self, faces: Array) -> Array:
        """A flag for each corner of the mesh."""
        chosen = np.zeros(len(self.sizes), bool)
        chosen[faces] = True
        return np.repeat(chosen, self.sizes)

    def is_joined_as(self, other: Faces) -> bool:
        return (
            len(self.positions) == len(other.positions)
            and np.array_equal(self.sizes, other.sizes)
            and np.array_equal(self.indices, other.indices)
        )

    def equals(self, other: Faces) -> bool:
        return self.is_joined_as(other) and np.array_equal(self.positions, other.positions)

    def starts_with(self, other: Faces) -> bool:
        """Whether the other's faces come first, as they do after Mirror, Array or a deformation."""
        if not np.array_equal(self.sizes[: len(other.sizes)], other.sizes):
            return False
        ours = self.indices[: len(other.indices)]
        return np.array_equal(ours, other.indices) or np.array_equal(
            self.positions[ours], other.positions[other.indices]
        )

    def find(self, before: Faces, faces: Array) -> Array | None:
        """The numbers that faces of `before` have now; None if any is gone or is in doubt."""
        if self.is_joined_as(before):
            return faces
        if not len(self.sizes):
            return None
        wanted = before._fingerprints()[faces]
        prints = self._fingerprints()
        found = np.flatnonzero(np.isin(prints, wanted))
        return found if np.array_equal(np.sort(prints[found]), np.sort(wanted)) else None

    def _fingerprints(self) -> Array:
        """A hash of each face's corner positions, in any order."""
        hashes = np.zeros(len(self.positions), np.uint64)
        for bits in self.positions.view(np.uint32).T:
            hashes = (hashes ^ bits) * np.uint64(0x9E3779B97F4A7C15)
            hashes ^= hashes >> np.uint64(29)
        return np.add.reduceat(hashes[self.indices], self.starts)

    def edges_of(self, faces: Array) -> Array:
        """Both ends of each side of the faces."""
        following = np.arange(1, len(self.indices) + 1)
        following[self.starts + self.sizes - 1] = self.starts
        corners = np.flatnonzero(self.corners_of(faces))
        return self.positions[self.indices[np.stack([corners, following[corners]], axis=1)]]


@dataclass(eq=False)
class Drawn:
    """A mesh as Blender draws it, after shape keys and modifiers."""

    faces: Faces
    slots: Array  # a material slot for each face
    uv_maps: dict[str, Array] = field(default_factory=dict)
    render_set: int = 0  # the place among those of the one that textures use by default
    normals: Array | None = None
    colours: Array | None = None
    colour_name: str = ""

    @classmethod
    def of(cls, mesh: bpy.types.Mesh, shading: bool, render_first: bool) -> Drawn:
        """Only z-fights need the `shading`. An engine takes UV maps in the order of their list."""
        drawn = cls(Faces.of(mesh), _slots(mesh))
        layers = sorted(mesh.uv_layers, key=lambda layer: render_first and not layer.active_render)
        for number, layer in enumerate(layers):
            drawn.uv_maps[layer.name] = _uvs(layer)
            drawn.render_set = number if layer.active_render else drawn.render_set
        # Before 3.5, geometry nodes turn UV maps into plain attributes.
        for stored in mesh.attributes if bpy.app.version < (3, 5) else ():
            if (stored.data_type, stored.domain) == ("FLOAT2", "CORNER"):
                drawn.uv_maps[stored.name] = column(stored.data, "vector", np.float32, 2)
        if shading:
            drawn.normals = _shading_normals(mesh)
            drawn.colour_name, drawn.colours = _colours(mesh, drawn.faces)
        return drawn

    def is_painted_as(self, other: Drawn) -> bool:
        """Whether the two differ at most in where their vertices are."""
        return (
            self.faces.is_joined_as(other.faces)
            and np.array_equal(self.slots, other.slots)
            and list(self.uv_maps) == list(other.uv_maps)
            and all(np.array_equal(uvs, other.uv_maps[name]) for name, uvs in self.uv_maps.items())
        )


def corner_normals(mesh: bpy.types.Mesh) -> Array:
    if bpy.app.version >= (4, 1):
        return column(mesh.corner_normals, "vector", np.float32, 3)
    mesh.calc_normals_split()
    return column(mesh.loops, "normal", np.float32, 3)


def _slots(mesh: bpy.types.Mesh) -> Array:
    stored = mesh.attributes.get("material_index")
    if stored is None or stored.domain != "FACE":
        return np.zeros(len(mesh.polygons), np.int32)
    return column(stored.data, "value", np.int32)


def _uvs(layer: bpy.types.MeshUVLoopLayer) -> Array:
    if bpy.app.version >= (3, 5):
        return column(layer.uv, "vector", np.float32, 2)
    return column(layer.data, "uv", np.float32, 2)


def _shading_normals(mesh: bpy.types.Mesh) -> Array | None:
    is_flat = not mesh.has_custom_normals and not column(mesh.polygons, "use_smooth", bool).any()
    return None if is_flat else corner_normals(mesh)


def _colours(mesh: bpy.types.Mesh, faces: Faces) -> tuple[str, Array | None]:
    layers = mesh.color_attributes
    if not len(layers):
        return "", None
    layer = layers[max(layers.render_color_index, 0)]
    colours = column(layer.data, "color", np.float32, 4)[:, :3]
    return layer.name, colours[faces.indices] if layer.domain == "POINT" else colours
