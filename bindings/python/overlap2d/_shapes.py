"""Arrays of shapes, and the functions that make them."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._job import Job
from ._library import c_text, lib, require, text_of
from ._loops import FEW, SHAPE, Question, answer, common_shape, coordinates, place_name, vectors

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._library import Array

_POINT, _SEGMENT, _TRIANGLE, _BOX, _CIRCLE, _ELLIPSE, _POLYGON, _CAPSULE, _ROUNDED_BOX = range(
    1, 10
)


class _Outlines:
    """Owns the prepared polygons of a table."""

    def __init__(self, count: int) -> None:
        self.table = np.zeros(count, SHAPE)
        self._free, self._address = lib.ov2_py_free_outlines, self.table.ctypes.data

    def __del__(self) -> None:
        self._free(self._address, len(self.table))

    def __reduce__(self) -> NoReturn:
        raise TypeError("prepared polygons cannot be pickled; send their corners instead")


class Shapes:
    """An array of shapes, with any number of axes. One shape has none.

    Make one with `points`, `boxes`, `shapes` and the like. It is indexed and broadcast as a NumPy
    array is. Points, segments and triangles are views of the array that they were made from.
    """

    def __init__(self, contents: Array, owners: tuple[_Outlines, ...] = ()) -> None:
        # Points, segments and triangles stay as bare corners, which the vector kernels take.
        self._corners = None if contents.dtype == SHAPE else contents
        self._records = contents if contents.dtype == SHAPE else None
        self._owners = owners

    @property
    def shape(self) -> tuple[int, ...]:
        """The lengths of the axes."""
        return tuple(self._table.shape if self._corners is None else self._corners.shape[:-2])

    @property
    def bounds(self) -> Array:
        """The least x and y and the greatest x and y of each shape, along a last axis."""
        boxes = answer(Question.BOUNDS, [("ends", float, 4)], self._owners, shapes=self._table)
        return boxes["ends"]

    def moved(self, by: ArrayLike) -> Shapes:
        """These shapes with an (x, y) added to each. Polygons share what was prepared."""
        table = answer(
            Question.MOVED, SHAPE, self._owners, shapes=self._table, by=vectors(by, "by")
        )
        return Shapes(table, self._owners)

    @property
    def _table(self) -> Array:
        if self._records is not None:
            return self._records
        assert self._corners is not None
        count = self._corners.shape[-2]
        return _table_of(count, *(self._corners[..., min(at, count - 1), :] for at in range(3)))

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a single shape has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Shapes]:
        return (self[number] for number in range(len(self)))

    def __getitem__(self, key: Any) -> Shapes:
        if self._corners is None:
            return Shapes(np.array(self._table[key], SHAPE), self._owners)
        keys = key if isinstance(key, tuple) else (key,)
        return Shapes(self._corners[(*keys, slice(None), slice(None))])

    def __repr__(self) -> str:
        return f"<overlap2d.Shapes {self.shape}>"


def _table_of(kind: Any, *columns: Array) -> Array:
    """Each column has one or two numbers along its last axis."""
    table = np.zeros(common_shape(*(column.shape[:-1] for column in columns)), SHAPE)
    table["kind"] = kind
    start = 0
    for column in columns:
        table["numbers"][..., start : start + column.shape[-1]] = column
        start += column.shape[-1]
    return table


def _numbers(values: ArrayLike, name: str) -> Array:
    return coordinates(values, name)[..., None]


def points(xy: ArrayLike) -> Shapes:
    """Points, from an array of the shape (..., 2)."""
    return Shapes(coordinates(xy, "xy", 2)[..., None, :])


def segments(ends: ArrayLike) -> Shapes:
    """Segments, from an array of the shape (..., 2, 2)."""
    return Shapes(coordinates(ends, "ends", 2, 2))


def triangles(corners: ArrayLike) -> Shapes:
    """Triangles of either winding, from an array of the shape (..., 3, 2)."""
    return Shapes(coordinates(corners, "corners", 3, 2))


def boxes(
    center: ArrayLike, size: ArrayLike, *, degrees: ArrayLike = 0, radius: ArrayLike = 0
) -> Shapes:
    """Boxes by their (x, y) and (width, height), turned counter-clockwise.

    A `radius` rounds their corners off, as CSS's border-radius does.
    """
    columns = (
        coordinates(center, "center", 2),
        coordinates(size, "size", 2),
        _numbers(degrees, "degrees"),
        _numbers(radius, "radius"),
    )
    return Shapes(_table_of(np.where(columns[3][..., 0] == 0, _BOX, _ROUNDED_BOX), *columns))


def circles(center: ArrayLike, radius: ArrayLike) -> Shapes:
    """Circles by their (x, y) and radius."""
    return Shapes(_table_of(_CIRCLE, coordinates(center, "center", 2), _numbers(radius, "radius")))


def ellipses(center: ArrayLike, radii: ArrayLike, *, degrees: ArrayLike = 0) -> Shapes:
    """Ellipses by their (x, y) and two radii, turned counter-clockwise."""
    columns = coordinates(center, "center", 2), coordinates(radii, "radii", 2)
    return Shapes(_table_of(_ELLIPSE, *columns, _numbers(degrees, "degrees")))


def capsules(ends: ArrayLike, radius: ArrayLike) -> Shapes:
    """All the points within a radius of segments, whose ends have the shape (..., 2, 2)."""
    both = coordinates(ends, "ends", 2, 2)
    return Shapes(_table_of(_CAPSULE, both[..., 0, :], both[..., 1, :], _numbers(radius, "radius")))


def polygons(corners: ArrayLike, *, holes: Sequence[ArrayLike] = ()) -> Shapes:
    """Polygons, concave ones too, from an array of the shape (..., corners, 2).

    Either winding will do, and a ring may end with its first corner again. Each is checked and
    prepared now, so keep those that you will use again. Only a single polygon can have `holes`.
    For polygons of different sizes, give `shapes` a list of them.
    """
    shells = coordinates(corners, "corners", 2)
    if shells.ndim < 2 or (len(holes) and shells.ndim > 2):
        wanted = "(corners, 2) to have holes" if len(holes) else "(..., corners, 2)"
        raise InputError(f"corners must have the shape {wanted}, not {shells.shape}")
    shape = shells.shape[:-2]
    if len(holes):
        rings = [shells, *(_ring(hole, "holes") for hole in holes)]
        return _prepare(np.concatenate(rings), [len(ring) for ring in rings], [len(rings)], ())
    count = int(np.prod(shape))
    return _prepare(shells, np.full(count, shells.shape[-2]), np.ones(count), shape)


def _ring(corners: Any, name: str) -> Array:
    ring = coordinates(corners, name, 2)
    if ring.ndim != 2:
        raise InputError(f"{name}: a ring must have the shape (corners, 2), not {ring.shape}")
    return ring


def _prepare(
    corners: Array, ring_sizes: Any, ring_counts: Any, shape: tuple[int, ...], name: str = "corners"
) -> Shapes:
    arrays = [
        np.ascontiguousarray(corners, np.float64),
        np.asarray(ring_sizes, np.uintp),
        np.asarray(ring_counts, np.uintp),
    ]
    outlines = _Outlines(len(arrays[2]))
    job, done, error = Job(), ctypes.c_size_t(), abi.Error()
    status = job.run_if(
        corners.size > FEW,
        lambda: lib.ov2_py_make_polygons(
            *(array.ctypes.data for array in arrays),
            len(outlines.table),
            outlines.table.ctypes.data,
            job.pointer,
            ctypes.byref(done),
            ctypes.byref(error),
        ),
    )
    if status:
        require(status, error, place_name(name, done.value, shape))
    return Shapes(outlines.table.reshape(shape), (outlines,))


def shapes(geometry: Any) -> Shapes:
    """Shapes from WKT, Shapely's geometries or anything else with a `__geo_interface__`.

    A list or an array may mix those, and `Shapes`. WKT may have the command's BOX, CIRCLE, ELLIPSE,
    CAPSULE and ROUNDEDBOX. Every function that takes shapes calls this.
    """
    return shapes_named(geometry, "geometry")


def shapes_named(geometry: Any, name: str) -> Shapes:
    geometry = getattr(geometry, "__geo_interface__", geometry)
    if isinstance(geometry, Shapes):
        return geometry
    if isinstance(geometry, str):
        return _from_wkt(geometry, name)
    if isinstance(geometry, Mapping):
        return _from_geojson(geometry, name)
    if not isinstance(geometry, (list, tuple, np.ndarray)):
        raise TypeError(
            f"{name} is a {type(geometry).__name__}, not a shape; "
            "make shapes of numbers with points(), boxes() and the like"
        )
    if (at_once := _from_shapely(geometry, name)) is not None:
        return at_once
    items = [shapes_named(item, f"{name}[{number}]") for number, item in enumerate(geometry)]
    if len({item.shape for item in items}) > 1:
        raise InputError(f"the items of {name} are arrays of different shapes")
    table = np.empty((len(items), *(items[0].shape if items else ())), SHAPE)
    for number, item in enumerate(items):
        table[number] = item._table
    return Shapes(table, tuple({owner for item in items for owner in item._owners}))


def _from_shapely(geometry: Any, name: str) -> Shapes | None:
    """Points or polygons, all of one kind, without a call for each. None for anything else."""
    first = geometry.flat[0] if isinstance(geometry, np.ndarray) and geometry.size else None
    if not type(first).__module__.startswith("shapely."):
        return None
    import shapely

    if not shapely.is_geometry(geometry).all() or shapely.has_z(geometry).any():
        return None
    kinds = np.where(shapely.is_empty(geometry), -1, shapely.get_type_id(geometry))
    corners = shapely.get_coordinates(geometry)
    if (kinds == shapely.GeometryType.POINT).all():
        return points(corners.reshape(*geometry.shape, 2))
    if not (kinds == shapely.GeometryType.POLYGON).all():
        return None
    if (shapely.get_num_coordinates(geometry) == 4).all():
        return triangles(corners.reshape(*geometry.shape, 4, 2)[..., :3, :])
    sizes = shapely.get_num_coordinates(shapely.get_rings(geometry.ravel()))
    counts = shapely.get_num_interior_rings(geometry).ravel() + 1
    return _prepare(corners, sizes, counts, geometry.shape, name)


def _from_wkt(text: str, name: str) -> Shapes:
    outlines, error = _Outlines(1), abi.Error()
    if not lib.ov2_py_parse_wkt(c_text(text), outlines.table.ctypes.data, ctypes.byref(error)):
        raise InputError(f"{name}: {text_of(error.message)}")
    table = outlines.table.reshape(())
    return Shapes(table, (outlines,) if table["kind"] == _POLYGON else ())


def _from_geojson(geometry: Mapping[str, Any], name: str) -> Shapes:
    kind, numbers = geometry.get("type"), geometry.get("coordinates", ())
    if kind == "Feature":
        return shapes_named(geometry.get("geometry"), name)
    if kind == "FeatureCollection":
        return shapes_named(geometry.get("features"), name)
    if kind not in ("Point", "LineString", "Polygon"):
        raise InputError(f"{name} is a {kind}; only a Point, LineString or Polygon is one shape")
    if not len(numbers):
        raise InputError(f"{name} is empty")
    if kind == "Point":
        return Shapes(_ring([numbers], name))
    if kind == "LineString":
        if len(numbers) != 2:
            raise InputError(f"{name} is a LineString of {len(numbers)} points; a segment has two")
        return Shapes(_ring(numbers, name))
    rings = [_ring(ring, name) for ring in numbers]
    if len(rings) == 1 and len(rings[0]) == 4 and (rings[0][0] == rings[0][3]).all():
        return Shapes(rings[0][:3])
    return _prepare(np.concatenate(rings), [len(ring) for ring in rings], [len(rings)], (), name)
