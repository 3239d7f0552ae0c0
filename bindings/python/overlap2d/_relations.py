"""Exact tests between shapes."""

from __future__ import annotations

import ctypes
import enum
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi as abi
from ._library import lib
from ._loops import Question, answer, common_shape
from ._shapes import Shapes, shapes_named

if TYPE_CHECKING:
    from ._library import Array

# Python can take a Ctrl-C between batches.
_BATCH = 1 << 16
_ON_BOUNDARY, _INSIDE = 1, 2
_KERNELS = {
    Question.RELATE: lib.ov2_batch_relate,
    Question.INTERSECTS: lib.ov2_batch_intersects,
    Question.INTERIORS_MEET: lib.ov2_batch_interiors_meet,
}


class Relation(enum.IntEnum):
    """How a shape A stands to a shape B. From OVERLAPPING on, their interiors meet."""

    DISJOINT = 0
    TOUCHING = 1
    OVERLAPPING = 2
    CONTAINS = 3
    WITHIN = 4
    EQUAL = 5

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def relate(a: Any, b: Any) -> Any:
    """The `Relation` of each A to its B: one for single shapes, or else an array of values."""
    relations = _test(Question.RELATE, a, b)
    return relations if relations.shape else Relation(int(relations))


def intersects(a: Any, b: Any) -> Any:
    """Whether each A has any point in common with its B."""
    return _flags(_test(Question.INTERSECTS, a, b))


def interiors_meet(a: Any, b: Any) -> Any:
    """Whether each A and its B more than touch."""
    return _flags(_test(Question.INTERIORS_MEET, a, b))


def _flags(answers: Array) -> Any:
    return answers.view(bool) if answers.shape else bool(answers)


def _test(question: Question, given_a: Any, given_b: Any) -> Array:
    a, b = shapes_named(given_a, "a"), shapes_named(given_b, "b")
    answers = np.empty(common_shape(a.shape, b.shape), np.uint8)
    # A kernel that refuses a shape leaves it to the loop, which can say where it is.
    if answers.size > 1 and _test_on_kernels(question, a, b, answers.reshape(-1)):
        return answers
    return answer(question, np.uint8, a._owners + b._owners, a=a._table, b=b._table)


def _test_on_kernels(question: Question, a: Shapes, b: Shapes, answers: Array) -> bool:
    first, second = _packed(a, len(answers)), _packed(b, len(answers))
    starts = range(0, len(answers), _BATCH)
    if first is not None and second is not None:
        return not any(
            _KERNELS[question](
                _batch(first, at), _batch(second, at), answers[at:].ctypes.data, None
            )
            for at in starts
        )
    other, dots = (a, second) if first is None else (b, first)
    if question is Question.RELATE or dots is None or dots.shape[1] > 1 or _count(other) > 1:
        return False
    table = other._table
    one = table.ctypes.data
    if any(
        lib.ov2_batch_locate(one, _batch(dots, at), answers[at:].ctypes.data, None) for at in starts
    ):
        return False
    least = _ON_BOUNDARY if question is Question.INTERSECTS else _INSIDE
    np.greater_equal(answers, least, out=answers.view(bool))
    return True


def _count(shapes: Shapes) -> int:
    return math.prod(shapes.shape)


def _packed(shapes: Shapes, count: int) -> Array | None:
    """The corners of one shape, or of one for each pair."""
    if shapes._corners is None or _count(shapes) not in (1, count):
        return None
    return np.ascontiguousarray(shapes._corners).reshape(-1, *shapes._corners.shape[-2:])


def _batch(corners: Array, start: int) -> Any:
    part = corners if len(corners) == 1 else corners[start : start + _BATCH]
    return ctypes.byref(
        abi.Batch(
            kind=part.shape[1],
            type=part.dtype == np.float32,
            count=len(part),
            x=part.ctypes.data,
            y=part.ctypes.data + part.itemsize,
            stride=2 * part.itemsize,
        )
    )
