"""Finds which of many shapes meet."""

from __future__ import annotations

import threading
from ctypes import byref, c_size_t, c_void_p
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._job import Job
from ._library import Handle, copy_of, lib, require
from ._loops import FEW, place_name
from ._shapes import Shapes, shapes_named

if TYPE_CHECKING:
    from ._library import Array


def listed(geometry: Any) -> tuple[Shapes, Array]:
    """The shapes, and their table as one packed row."""
    shapes = shapes_named(geometry, "shapes")
    if len(shapes.shape) > 1:
        raise InputError(f"shapes must have one axis, not the shape {shapes.shape}")
    return shapes, np.ascontiguousarray(shapes._table)


class Index:
    """Shapes that can be searched, known by their places in the array that it was made from.

    Answers are exact, and not just of bounding boxes. They come in no useful order, but in the same
    one on every run. Shapes that touch count, unless `interiors` is true. Threads may share one.
    """

    def __init__(self, shapes: Any) -> None:
        given, table = listed(shapes)
        self._count = len(table)
        self._lock = threading.Lock()
        self._handle = Handle(lib.ov2_index_free, given._owners)
        require(lib.ov2_index_create(None, byref(self._handle)))
        error = abi.Error()
        status = Job().run_if(
            len(table) > FEW,
            lambda: lib.ov2_index_set(self._handle, table.ctypes.data, len(table), byref(error)),
        )
        require(status, error)

    def __len__(self) -> int:
        return self._count

    def pairs(self, other: Any = None, *, interiors: bool = False) -> Array:
        """A row (i, j) for each pair that meets. j is of `other`; with none, i < j."""
        other = other if other is None or isinstance(other, Index) else Index(other)
        others = None if other is None else other._handle

        def search() -> Array:
            pairs, count, error = c_void_p(), c_size_t(), abi.Error()
            with self._lock:
                status = lib.ov2_index_pairs(
                    self._handle, others, bool(interiors), byref(pairs), byref(count), byref(error)
                )
                require(status, error)
                return copy_of(pairs.value, np.int32, count.value, 2)

        return Job().run_if(len(self) + len(other or ()) > FEW, search)

    def query(self, shapes: Any, *, interiors: bool = False) -> Array:
        """The numbers of those that meet one shape.

        For an array of shapes, it gives a row (i, j) for each shape i that meets the index's j.
        """
        given, table = listed(shapes)
        if len(table) > max(FEW, len(self)) // 2:
            # So many repay an index of their own, which has them tested in batches.
            return Index(given).pairs(self, interiors=interiors)
        job = Job()

        def search() -> Array:
            pairs, count, done, error = Handle(lib.ov2_py_free), c_size_t(), c_size_t(), abi.Error()
            status = lib.ov2_py_query(
                self._handle,
                table.ctypes.data,
                len(table),
                bool(interiors),
                byref(pairs),
                byref(count),
                job.pointer,
                byref(done),
                byref(error),
            )
            if status:
                require(status, error, place_name("shapes", done.value, given.shape))
            return copy_of(pairs.value, np.int32, count.value, 2)

        found = job.run_if(len(table) > 1, search)
        return found if given.shape else found[:, 1]
