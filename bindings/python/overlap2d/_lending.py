"""A scene as the library's structs, which point into its arrays.

The library checks every index and number. It cannot know the arrays' lengths, so those are checked
here.
"""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._images import Images, pixels_of
from ._library import c_text, c_texts
from ._loops import coordinates
from ._scene import Instance, Material, Mesh, PerCorner, Scene, Texture

if TYPE_CHECKING:
    from ._library import Array

_ROLES = {"colour": 0, "baked": 1, "normal": 2, "other": 2}
_WRAPS = {"repeat": 0, "clamp": 1, "mirror": 2, "unknown": 3}
_UV_IDENTITY = np.eye(2, 3)


@contextmanager
def _naming(what: str, number: int, name: object) -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        raise InputError(f"{what} {number}{f' {name!r}' if name else ''}: {fault}") from None


def _choice(word: str, choices: dict[str, int], name: str) -> int:
    if word not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {word!r}")
    return choices[word]


def _index(number: int, name: str) -> int:
    if not 0 <= operator.index(number) < abi.NONE:
        raise InputError(f"there is no {name} {number}")
    return operator.index(number)


def whole_numbers(values: Any, name: str) -> Array:
    """Packed in 32 bits, where -1 is the library's OV2_NONE."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} has rows of different lengths; see face_sizes") from None
    if array.size and array.dtype.kind not in "iu":
        raise InputError(f"{name} must be whole numbers, not {array.dtype}")
    if array.dtype not in (np.int32, np.uint32):
        if array.size and (int(array.min()) < -1 or int(array.max()) > abi.NONE):
            raise InputError(f"{name} has a number that is negative or too large")
        array = array.astype(np.uint32)
    return np.require(array, requirements=("C", "A")).view(np.uint32)


def _array_of(struct: Any, items: Sequence[Any]) -> Any:
    # With no room it could be NULL, which for instances has another meaning.
    return (struct * max(len(items), 1))(*items)


class LentScene:
    """`scene` and `names` are good for as long as this lives."""

    def __init__(self, given: Scene, texture_sizes: bool) -> None:
        self.images = Images()
        if given.instances is not None and len(given.meshes) and not len(given.instances):
            raise InputError(f"{given.name}: instances is empty; None places each mesh once")
        self._mesh_names = {number: mesh.name for number, mesh in enumerate(given.meshes)}
        self._kept: list[object] = []
        self._arrays: dict[int, Array] = {}
        self._in_order = functools.cache(lambda count: np.arange(count, dtype=np.uint32))
        self._finishes: dict[Hashable, int] = {}
        self._texture_sizes = texture_sizes
        self._meshes = self._each("mesh", given.meshes, self._mesh)
        materials = self._each("material", given.materials, self._material)
        self.scene = abi.sized(
            abi.Scene,
            meshes=_array_of(abi.Mesh, self._meshes),
            mesh_count=len(given.meshes),
            materials=_array_of(abi.Material, materials),
            material_count=len(materials),
            images=self.images.source,
        )
        self.names = abi.sized(
            abi.SceneNames,
            meshes=c_texts([mesh.name for mesh in given.meshes]),
            materials=c_texts([material.name for material in given.materials]),
            uv_sets=c_texts(given.uv_set_names),
            uv_set_count=len(given.uv_set_names),
        )
        if given.instances is not None:
            instances = self._each("instance", given.instances, self._instance)
            self.scene.instances = _array_of(abi.Instance, instances)
            self.scene.instance_count = len(instances)
            self._name_nodes(given.instances)
        self._sums = self._sum_arrays()

    def _sum_arrays(self) -> list[bytes]:
        with np.errstate(all="ignore"):
            return [array.sum().tobytes() for array in self._arrays.values()]

    def has_changed(self) -> bool:
        """The library checked the arrays once, and would crash on an index that has grown since."""
        return self._sums != self._sum_arrays()

    def with_names(self, message: str) -> str:
        """The library's message gives a mesh only by its number."""
        found = re.search(r": (?:.*, )?(mesh (\d+))", message)
        name = self._mesh_names.get(int(found[2])) if found else None
        if not found or name is None:
            return message
        return message.replace(found[1], f"{found[1]} {name!r}", 1)

    def _each(self, what: str, items: Sequence[Any], lend: Any) -> list[Any]:
        structs = []
        for number, item in enumerate(items):
            with _naming(what, number, getattr(item, "name", None)):
                structs.append(lend(item))
        self._kept.append(structs)
        return structs

    def _address(self, array: Array) -> int:
        self._arrays[id(array)] = array
        return int(array.ctypes.data)

    def _vectors(self, values: Any, name: str, width: int, count: int | None = None) -> Any:
        array = coordinates(values, name, width)
        if array.ndim != 2 or count not in (None, len(array)):
            rows = "n" if count is None else count
            raise InputError(f"{name} must have the shape ({rows}, {width}), not {array.shape}")
        if array.strides[1] != array.itemsize or array.strides[0] < width * array.itemsize:
            array = np.ascontiguousarray(array)
        stride = array.strides[0] if len(array) > 1 else 0
        return abi.Vectors(self._address(array), len(array), stride, array.dtype == np.float32)

    def _numbers(self, values: Any, name: str, count: int) -> int:
        array = whole_numbers(values, name)
        if array.size != count:
            raise InputError(f"{name} must have {count} numbers, not {array.size}")
        return self._address(array)

    def _face_materials(self, materials: Any, face_count: int) -> int | None:
        if materials is None:
            return None
        for_each = np.full(face_count, materials) if np.ndim(materials) == 0 else materials
        return self._numbers(for_each, "materials", face_count)

    def _attribute(self, given: Any, name: str, width: int, counts: tuple[int, int]) -> Any:
        """The vectors, and the address of their indices."""
        vertex_count, corner_count = counts
        if given is None:
            return abi.Vectors(), None
        if not isinstance(given, PerCorner):
            return self._vectors(given, name, width, vertex_count), None
        if given.indices is None:
            in_order = self._in_order(corner_count)
            return self._vectors(given.values, name, width, corner_count), self._address(in_order)
        indices = self._numbers(given.indices, f"{name}.indices", corner_count)
        return self._vectors(given.values, name, width), indices

    def _mesh(self, mesh: Mesh) -> Any:
        out = abi.sized(abi.Mesh, positions=self._vectors(mesh.positions, "positions", 3))
        corners = whole_numbers(mesh.faces, "faces")
        out.indices = self._address(corners)
        if mesh.face_sizes is not None:
            sizes = whole_numbers(mesh.face_sizes, "face_sizes")
            total = int(sizes.sum(dtype=np.uint64))
            if total != corners.size:
                raise InputError(f"face_sizes add up to {total}, but faces has {corners.size}")
            # The audit is quicker when it knows that all are triangles.
            out.face_count = sizes.size
            out.face_sizes = None if (sizes == 3).all() else self._address(sizes)
        elif corners.size and corners.ndim != 2:
            raise InputError("faces must have a row for each face, unless there are face_sizes")
        elif corners.size:
            out.face_count = len(corners)
            if corners.shape[1] != 3:
                out.face_sizes = self._address(np.full(len(corners), corners.shape[1], np.uint32))
        counts = (out.positions.count, corners.size)
        if isinstance(mesh.uvs, PerCorner) or getattr(mesh.uvs, "ndim", 3) != 3:
            raise InputError("uvs must be a list of UV sets, as in uvs=[coordinates]")
        sets = [
            abi.UvSet(*self._attribute(uvs, f"uvs[{number}]", 2, counts))
            for number, uvs in enumerate(mesh.uvs)
        ]
        out.uv_sets, out.uv_set_count = _array_of(abi.UvSet, sets), len(sets)
        out.normals = abi.Attribute(*self._attribute(mesh.normals, "normals", 3, counts))
        out.colours = abi.Attribute(*self._attribute(mesh.colours, "colours", 3, counts))
        out.face_materials = self._face_materials(mesh.materials, out.face_count)
        _exclude(np.asarray(mesh.excluded, bool), out)
        return out

    def _instance(self, instance: Instance) -> Any:
        out = abi.sized(abi.Instance, mesh=_index(instance.mesh, "mesh"))
        if out.mesh >= len(self._meshes):
            raise InputError(f"there is no mesh {out.mesh}")
        mesh = self._meshes[out.mesh]
        if instance.transform is not None:
            matrix = np.ascontiguousarray(coordinates(instance.transform, "transform"), np.float64)
            if matrix.shape not in ((3, 4), (4, 4)):
                raise InputError(f"transform must be 4 by 4 or 3 by 4, not {matrix.shape}")
            if matrix[3:].tolist() not in ([], [[0, 0, 0, 1]]):
                raise InputError("transform's last row must be (0, 0, 0, 1); is it transposed?")
            out.transform = self._address(matrix)
        if instance.positions is not None:
            out.positions = self._vectors(instance.positions, "positions", 3, mesh.positions.count)
        out.face_materials = self._face_materials(instance.materials, mesh.face_count)
        return out

    def _name_nodes(self, instances: Sequence[Instance]) -> None:
        nodes: dict[tuple[str, int], int] = {}
        leaves = []
        for instance in instances:
            node = abi.NONE
            for name in [instance.name] if isinstance(instance.name, str) else instance.name or ():
                node = nodes.setdefault((name, node), len(nodes))
            leaves.append(node)
        structs = [abi.Node(c_text(name), parent) for name, parent in nodes]
        self.names.nodes, self.names.node_count = _array_of(abi.Node, structs), len(structs)
        self.names.instance_nodes = self._address(np.array(leaves, np.uint32))

    def _texture(self, texture: Texture) -> Any:
        out = abi.sized(
            abi.Texture,
            role=_choice(texture.role, _ROLES, "role"),
            tangent_space=texture.role == "normal",
            image=self.images.number_of(texture.image),
            uv_set=_index(texture.uv_set, "UV set"),
        )
        out.wrap_u, out.wrap_v = (_choice(wrap, _WRAPS, "wrap") for wrap in texture.wrap)
        if texture.transform is not None:
            out.transform = self._address(_uv_matrix(texture))
        return out

    def _material(self, material: Material) -> Any:
        out = abi.sized(
            abi.Material,
            double_sided=bool(material.double_sided),
            see_through=bool(material.see_through),
            finish=self._finishes.setdefault(material.finish, len(self._finishes)),
        )
        if material.colour is not None:
            out.has_colour, out.colour[:] = True, coordinates(material.colour, "colour", 3)
        if material.textures is None:
            return out
        structs = self._each("texture", material.textures, self._texture)
        out.textures, out.texture_count = _array_of(abi.Texture, structs), len(structs)
        out.lists_all_textures, out.untextured = True, not structs
        # The colour texture speaks for the material, and failing that the first.
        ranked = sorted(material.textures, key=lambda texture: texture.role != "colour")
        moved = {texture.uv_set: _uv_matrix(texture) for texture in reversed(ranked)}
        if any(texture.transform is not None for texture in ranked):
            matrices = [moved.get(number, _UV_IDENTITY) for number in range(max(moved) + 1)]
            out.uv_transforms = self._address(np.array(matrices))
            out.uv_transform_count = len(matrices)
        pixels = pixels_of(ranked[0].image) if ranked and self._texture_sizes else None
        if pixels is not None:
            out.texture_size[:] = pixels.shape[1::-1]
        return out


def _uv_matrix(texture: Texture) -> Array:
    if texture.transform is None:
        return _UV_IDENTITY
    return np.ascontiguousarray(coordinates(texture.transform, "transform", 2, 3), np.float64)


def _exclude(excluded: Array, mesh: Any) -> None:
    if excluded.shape not in ((), (mesh.face_count,)):
        raise InputError(f"excluded must be one flag or {mesh.face_count}, not {excluded.shape}")
    mesh.excluded = bool(excluded.all())
    if excluded.any() and not mesh.excluded:
        starts = np.flatnonzero(np.diff(excluded, prepend=not excluded[0])).tolist()
        sections = [abi.Section(first_face=at, excluded=bool(excluded[at])) for at in starts]
        mesh.sections, mesh.section_count = _array_of(abi.Section, sections), len(sections)
