"""Asks the library one question of each element of arrays, broadcast as NumPy does."""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._job import Job
from ._library import lib, require

if TYPE_CHECKING:
    from ._library import Array

SHAPE = np.dtype([("kind", np.int32), ("numbers", np.float64, 6)], align=True)
VECTOR = np.dtype([("xy", np.float64, 2)])

# Up to so many elements end too soon to need a Ctrl-C.
FEW = 2000


class Question(enum.IntEnum):
    RELATE = 0
    INTERSECTS = 1
    INTERIORS_MEET = 2
    DISTANCE = 3
    PENETRATION = 4
    SHARED_AREA = 5
    MANIFOLD = 6
    IMPACT = 7
    CAST = 8
    MOVED = 9
    BOUNDS = 10


def coordinates(values: Any, name: str, *last_axes: int) -> Array:
    """Numbers whose last axes have those lengths. Floats and doubles are not copied."""
    try:
        array = np.asarray(values)
    except ValueError as fault:
        raise InputError(f"{name}: {fault}") from None
    if array.dtype.kind not in "fiu":
        raise InputError(f"{name} must be real numbers, not {array.dtype}")
    if array.shape == (0,):
        array = array.reshape(0, *last_axes)
    if last_axes and array.shape[-len(last_axes) :] != last_axes:
        wanted = ", ".join(map(str, last_axes))
        raise InputError(f"{name} must have the shape (..., {wanted}), not {array.shape}")
    is_usable = array.dtype in (np.float32, np.float64) and array.flags.aligned
    return array if is_usable else array.astype(np.float64)


def vectors(values: Any, name: str) -> Array:
    return np.ascontiguousarray(coordinates(values, name, 2), np.float64).view(VECTOR)[..., 0]


def common_shape(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    try:
        return tuple(np.broadcast_shapes(*shapes))
    except ValueError:
        listed = " and ".join(map(str, shapes))
        raise InputError(f"arrays of the shapes {listed} cannot be broadcast together") from None


def place_name(name: str, number: int, shape: tuple[int, ...]) -> str:
    """Such as a[3, 1], from a place in the flattened array."""
    return f"{name}{[int(at) for at in np.unravel_index(number, shape)]}" if shape else name


def answer(question: Question, dtype: Any, owners: Sequence[object], **operands: Array) -> Array:
    """`owners` hold the polygons that the operands point to."""
    shape = common_shape(*(operand.shape for operand in operands.values()))
    lengths = shape or (1,)
    spread = [np.broadcast_to(operand, lengths) for operand in operands.values()]
    answers = np.empty(shape, dtype)
    loop = abi.Loop(
        axes=len(lengths),
        count=answers.size,
        answers=answers.ctypes.data,
        answer_size=answers.itemsize,
    )
    loop.lengths[: len(lengths)] = lengths
    for number, operand in enumerate((spread + spread[:1] * 2)[:3]):
        loop.operands[number] = operand.ctypes.data
        loop.strides[number][: len(lengths)] = operand.strides
    loop.borrowed = (owners, spread, answers)
    job, done = Job(), ctypes.c_size_t()
    status = job.run_if(
        answers.size > (1 if owners else FEW),
        lambda: lib.ov2_py_answer(question, ctypes.byref(loop), job.pointer, ctypes.byref(done)),
    )
    if status:
        for name, operand in operands.items():
            _check_operand(name, operand, shape, done.value)
        require(status, place=place_name("the answer", done.value, shape))
    return answers


def _check_operand(name: str, operand: Array, shape: tuple[int, ...], failed: int) -> None:
    numbers = np.arange(operand.size).reshape(operand.shape)
    number = int(np.broadcast_to(numbers, shape).flat[failed])
    place = place_name(name, number, operand.shape)
    element = np.array(operand.flat[number])
    if operand.dtype == SHAPE:
        error = abi.Error()
        require(lib.ov2_shape_check(element.ctypes.data, ctypes.byref(error)), error, place)
    elif not np.isfinite(element["xy"]).all():
        raise InputError(f"{place} is not finite")
    elif name == "direction" and not element["xy"].any():
        raise InputError(f"{place} has no length")
