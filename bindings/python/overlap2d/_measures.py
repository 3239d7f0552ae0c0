"""Distances, depths, areas and hits.

Each member of a result is an array, with x and y along a last axis where it is a point or a vector.
For single shapes, a number is a plain one.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ._loops import Question, answer, vectors
from ._shapes import shapes_named

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._library import Array


@dataclass(frozen=True, eq=False)
class Distance:
    """`length` is 0 exactly when the shapes meet. `on_a` and `on_b` are closest points."""

    length: Any
    on_a: Array
    on_b: Array


@dataclass(frozen=True, eq=False)
class Penetration:
    """The shortest `move` of A that parts it from B. All is 0 unless their interiors meet."""

    move: Array
    direction: Array
    depth: Any


@dataclass(frozen=True, eq=False)
class Contact:
    """`count` points, at most two, where shapes touch or overlap. `normal` is the way out for A.

    `on_a`, `on_b` and `depth` have room for two points each, and the deeper comes first.
    """

    count: Any
    normal: Array
    on_a: Array
    on_b: Array
    depth: Array


@dataclass(frozen=True, eq=False)
class Impact:
    """The `fraction` and the part of a `move` that can be made, and the touch that ends it."""

    found: Any
    fraction: Any
    move: Array
    point: Array
    normal: Array


@dataclass(frozen=True, eq=False)
class Hit:
    """The first point of a ray that is in or on a shape. All is 0 if none is `found`."""

    found: Any
    distance: Any
    point: Array
    normal: Array


def _record(**members: Any) -> Any:
    return np.dtype(list(members.items()), align=True)


_XY = (float, 2)
_DISTANCE = _record(length=float, on_a=_XY, on_b=_XY)
_PENETRATION = _record(move=_XY, direction=_XY, depth=float)
_MANIFOLD = _record(count=np.intp, normal=_XY, points=(_record(on_a=_XY, on_b=_XY, depth=float), 2))
_IMPACT = _record(found=bool, fraction=float, move=_XY, point=_XY, normal=_XY)
_HIT = _record(found=bool, distance=float, point=_XY, normal=_XY)


def _measure(question: Question, dtype: Any, given_a: Any, given_b: Any, **more: Array) -> Array:
    a, b = shapes_named(given_a, "a"), shapes_named(given_b, "b")
    return answer(question, dtype, a._owners + b._owners, a=a._table, b=b._table, **more)


def _plain(values: Array) -> Any:
    return values if values.shape else values.item()


def _members(records: Array) -> dict[str, Any]:
    return {name: _plain(records[name]) for name in records.dtype.names or ()}


def distance(a: Any, b: Any) -> Distance:
    """The least distance from each A to its B."""
    return Distance(**_members(_measure(Question.DISTANCE, _DISTANCE, a, b)))


def penetration(a: Any, b: Any) -> Penetration:
    """How far each A is into its B, and its way out."""
    return Penetration(**_members(_measure(Question.PENETRATION, _PENETRATION, a, b)))


def shared_area(a: Any, b: Any) -> Any:
    """The area that each A shares with its B. It is 0 exactly when they share none."""
    return _plain(_measure(Question.SHARED_AREA, float, a, b))


def contact(a: Any, b: Any) -> Contact:
    """The contact points of each A and its B."""
    members = _members(_measure(Question.MANIFOLD, _MANIFOLD, a, b))
    return Contact(members["count"], members["normal"], **_members(members["points"]))


def sweep(a: Any, move: ArrayLike, b: Any) -> Impact:
    """Moves each A to the first touch with its B that blocks it."""
    return Impact(**_members(_measure(Question.IMPACT, _IMPACT, a, b, move=vectors(move, "move"))))


def cast(shapes: Any, start: ArrayLike, direction: ArrayLike) -> Hit:
    """Where each ray first meets its shape. A direction may have any length but 0."""
    targets = shapes_named(shapes, "shapes")
    rays = {"start": vectors(start, "start"), "direction": vectors(direction, "direction")}
    return Hit(
        **_members(answer(Question.CAST, _HIT, targets._owners, shapes=targets._table, **rays))
    )
