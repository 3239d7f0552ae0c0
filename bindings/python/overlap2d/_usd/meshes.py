"""The faces and primvars of one prim."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from pxr import Sdf, UsdGeom

from .._errors import ReadError
from .._scene import Mesh, PerCorner

if TYPE_CHECKING:
    from .._library import Array
    from .materials import Materials

_UV_ROLE = Sdf.ValueRoleNames.TextureCoordinate
# Some programs give these the type float2, with no role.
_FIRST_SET_NAMES = ("st", "st0", "uv", "UVMap", "map1")
_CUBE_FACES = [0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]


class UvSets:
    """Finds and numbers the primvars that are UVs. A mesh's first is set 0, whatever its name."""

    def __init__(self) -> None:
        self.names: list[str | None] = [None]
        self.sampled: set[str] = set()  # by any material of the stage

    def _is_uv(self, primvar: Any) -> bool:
        kind, name = primvar.GetTypeName(), primvar.GetPrimvarName()
        has_usual_name = name in _FIRST_SET_NAMES or name.rstrip("_0123456789") in _FIRST_SET_NAMES
        has_room = np.shape(kind.scalarType.defaultValue) in ((2,), (3,))
        return has_room and (kind.role == _UV_ROLE or has_usual_name or name in self.sampled)

    def primvars_of(self, prim: Any) -> list[Any]:
        """The first set comes first."""
        order = {name: rank for rank, name in enumerate(_FIRST_SET_NAMES)}
        primvars = filter(self._is_uv, UsdGeom.PrimvarsAPI(prim).FindPrimvarsWithInheritance())
        return sorted(primvars, key=lambda primvar: order.get(primvar.GetPrimvarName(), len(order)))

    def number_of(self, name: str, is_first: bool = False) -> int:
        if is_first:
            self.names[0] = self.names[0] or name
            return 0
        if name not in self.names[1:]:
            self.names.append(name)
        return self.names.index(name, 1)


def shared_path(prim: Any) -> Any:
    """The same for a prim in every instance of its prototype."""
    return (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath()


def is_readable(prim: Any) -> bool:
    return bool(prim.IsA(UsdGeom.Mesh) or prim.IsA(UsdGeom.Cube) or prim.GetTypeName() == "Plane")


def _values(attribute: Any, time: Any) -> Array:
    values = attribute.Get(time)
    return np.array(()) if values is None else np.array(values)


def _topology(prim: Any, time: Any) -> tuple[Array, Array, Array]:
    if prim.IsA(UsdGeom.Cube):
        half = UsdGeom.Cube(prim).GetSizeAttr().Get(time) / 2
        corners = [(x, y, z) for x in (-half, half) for y in (-half, half) for z in (-half, half)]
        return np.array(corners), np.array(_CUBE_FACES), np.full(6, 4)
    if not prim.IsA(UsdGeom.Mesh):
        plane = UsdGeom.Plane(prim)
        width, length = plane.GetWidthAttr().Get(time), plane.GetLengthAttr().Get(time)
        sides = {"X": ((0, length, 0), (0, 0, width)), "Y": ((0, 0, length), (width, 0, 0))}
        spans = sides.get(plane.GetAxisAttr().Get(time), ((width, 0, 0), (0, length, 0)))
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
        return square @ np.array(spans), np.arange(4), np.array([4])
    mesh = UsdGeom.Mesh(prim)
    points = _values(mesh.GetPointsAttr(), time).reshape(-1, 3)
    indices = _values(mesh.GetFaceVertexIndicesAttr(), time).astype(np.int32)
    sizes = _values(mesh.GetFaceVertexCountsAttr(), time).astype(np.int32)
    if sizes.sum() != len(indices) or (sizes < 3).any():
        raise ReadError(f"{prim.GetPath()}: its faceVertexCounts do not fit its faceVertexIndices")
    if len(indices) and not 0 <= indices.min() <= indices.max() < len(points):
        raise ReadError(
            f"{prim.GetPath()}: a faceVertexIndex is not among its {len(points)} points"
        )
    return points, indices, sizes


class _Corners:
    """Spreads primvars over the corners of faces, wound counter-clockwise."""

    def __init__(self, prim: Any, time: Any) -> None:
        self._prim, self._time = prim, time
        self.points, indices, self.sizes = _topology(prim, time)
        self._faces = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self._order = np.arange(len(indices))
        if UsdGeom.Gprim(prim).GetOrientationAttr().Get(time) == UsdGeom.Tokens.leftHanded:
            ends = np.cumsum(self.sizes)
            self._order = (2 * ends - self.sizes - 1)[self._faces] - self._order
        self.indices = indices[self._order]

    def of_primvar(self, primvar: Any, width: int) -> PerCorner | None:
        if not primvar or not primvar.HasAuthoredValue():
            return None
        lookup = np.array(primvar.GetIndices(self._time)) if primvar.IsIndexed() else None
        spread = self.of(primvar.GetAttr(), primvar.GetInterpolation(), lookup)
        return spread and PerCorner(np.asarray(spread.values)[:, :width], spread.indices)

    def of(
        self, attribute: Any, interpolation: str, lookup: Array | None = None
    ) -> PerCorner | None:
        values = np.atleast_2d(_values(attribute, self._time))
        if not values.size or not len(self.indices):
            return None
        rows = {
            "constant": np.zeros_like(self._order),
            "uniform": self._faces,
            "faceVarying": self._order,
        }.get(interpolation, self.indices)
        count = len(values if lookup is None else lookup)
        if rows.max() >= count:
            raise ReadError(
                f"{attribute.GetPath()}: {count} values are too few for {interpolation}"
            )
        rows = rows if lookup is None else lookup[rows]
        # Maya gives -1 to a corner that has no value, as the audit does.
        if rows.min() < -1 or rows.max() >= len(values):
            raise ReadError(
                f"{attribute.GetPath()}: an index is not among its {len(values)} values"
            )
        return PerCorner(values, rows)


def _normals(prim: Any, corners: _Corners, time: Any) -> PerCorner | None:
    mesh = UsdGeom.Mesh(prim)
    if not mesh:
        return None
    given = corners.of_primvar(UsdGeom.PrimvarsAPI(prim).GetPrimvar("normals"), 3)
    given = given or corners.of(mesh.GetNormalsAttr(), mesh.GetNormalsInterpolation())
    if given or mesh.GetSubdivisionSchemeAttr().Get(time) in ("none", "bilinear"):
        return given
    # A renderer smooths them in its own way.
    return _unknown(corners)


def _unknown(corners: _Corners) -> PerCorner:
    return PerCorner(np.full((1, 3), np.nan), np.zeros(len(corners.indices), np.uint32))


def mesh_of(prim: Any, time: Any, uv_sets: UvSets, materials: Materials) -> Mesh:
    corners = _Corners(prim, time)
    sets = {
        uv_sets.number_of(primvar.GetPrimvarName(), rank == 0): corners.of_primvar(primvar, 2)
        for rank, primvar in enumerate(uv_sets.primvars_of(prim))
    }
    holes = np.zeros(len(corners.sizes), bool)
    if prim.IsA(UsdGeom.Mesh):
        holes = np.isin(
            np.arange(len(holes)), _values(UsdGeom.Mesh(prim).GetHoleIndicesAttr(), time)
        )
    bound = materials.bound(prim, len(corners.sizes))
    # With no material, faces look as the renderer likes, which is no evidence.
    return Mesh(
        prim.GetName(),
        corners.points,
        corners.indices,
        corners.sizes,
        uvs=[sets.get(number) for number in range(max(sets, default=-1) + 1)],
        normals=_normals(prim, corners, time),
        colours=_unknown(corners) if materials.is_unknown(bound) else None,
        materials=bound,
        excluded=holes,
    )
