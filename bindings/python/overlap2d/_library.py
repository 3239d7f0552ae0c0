"""Loads the shared library, and turns its statuses into exceptions."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Sequence
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Union

import numpy as np

from . import _abi as abi
from ._errors import InputError, NothingToCheckError, ReadError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

FilePath = Union[str, "os.PathLike[str]"]

# The arguments are p for a pointer, n for a size_t and i for an int.
_PROTOTYPES: dict[str, tuple[Any, str]] = {
    "version": (c_char_p, ""),
    "status_text": (c_char_p, "i"),
    "shape_check": (c_int, "pp"),
    "batch_relate": (c_int, "pppp"),
    "batch_intersects": (c_int, "pppp"),
    "batch_interiors_meet": (c_int, "pppp"),
    "batch_locate": (c_int, "pppp"),
    "index_create": (c_int, "pp"),
    "index_free": (None, "p"),
    "index_set": (c_int, "ppnp"),
    "index_pairs": (c_int, "ppippp"),
    "push_defaults": (None, "pn"),
    "audit_defaults": (None, "pn"),
    "report_finding": (POINTER(abi.Finding), "pn"),
    "is_model_name": (c_bool, "p"),
    "why_unsupported": (c_char_p, "p"),
    "model_read": (c_int, "pppp"),
    "model_from_arrays": (c_int, "pppppp"),
    "model_scene": (c_void_p, "p"),
    "model_has_name": (c_bool, "pp"),
    "model_audit": (c_int, "pppp"),
    "model_free": (None, "p"),
    "verdict_unchecked": (c_int, "pippp"),
    "verdict_report": (c_void_p, "p"),
    "verdict_free": (None, "p"),
    "project_create": (c_int, "pp"),
    "project_set": (c_int, "pppp"),
    "project_use_file": (c_int, "ppp"),
    "project_settings": (c_int, "ppnpp"),
    "project_free": (None, "p"),
    "settings_fill": (c_int, "ppp"),
    "settings_apply": (c_int, "ppp"),
    "writer_create": (c_int, "ipppp"),
    "writer_add": (c_int, "ppip"),
    "writer_finish": (c_int, "pp"),
    "writer_free": (None, "p"),
    "check_destinations": (c_int, "pnpnpppp"),
    "baseline_read_memory": (c_int, "ppnpp"),
    "baseline_apply": (c_int, "ppp"),
    "baseline_record": (c_int, "ppp"),
    "baseline_write": (c_int, "ppp"),
    "baseline_free": (None, "p"),
    "repair_plan": (c_int, "ppppp"),
    "plan_edit": (POINTER(abi.Edit), "pn"),
    "plan_leftover": (POINTER(abi.Leftover), "pn"),
    "plan_free": (None, "p"),
    "edit_kind_name": (c_char_p, "i"),
    "edit_reason_name": (c_char_p, "i"),
    "obstacle_name": (c_char_p, "i"),
    "fix_file": (c_int, "ppppp"),
    "fix_output": (POINTER(abi.FixedFile), "pn"),
    "fix_model": (c_void_p, "p"),
    "fix_before": (c_void_p, "p"),
    "fix_after": (c_void_p, "p"),
    "fix_plan": (c_void_p, "p"),
    "fix_report": (c_int, "pippp"),
    "fix_free": (None, "p"),
    "py_lend_hooks": (None, "ppp"),
    "py_decode_image": (c_bool, "pnp"),
    "py_free": (None, "p"),
    "py_answer": (c_int, "ippp"),
    "py_make_polygons": (c_int, "pppnpppp"),
    "py_query": (c_int, "ppnippppp"),
    "py_parse_wkt": (c_bool, "ppp"),
    "py_free_outlines": (None, "pn"),
    "py_separate": (c_int, "pnppp"),
}
_ARGUMENTS = {"p": c_void_p, "n": c_size_t, "i": c_int}

_MEMORY = 3
_INPUT_STATUSES = (1, 2, 5)
_CAUSES_OF_NOTHING = (1, 2)
_HINTS = {3: "no_limits=True allows it", 4: "no_limits=True allows it", 5: "see allow_folders"}


def _load() -> ctypes.CDLL:
    """Blender's add-on has a library for each processor, and only the right one loads."""
    suffix = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    folder = Path(__file__).parent
    faults = []
    for path in sorted(folder.glob(f"liboverlap2d-*.{suffix}")):
        try:
            library = ctypes.CDLL(str(path))
        except OSError as fault:
            faults.append(str(fault))
            continue
        for name, (result, arguments) in _PROTOTYPES.items():
            function = getattr(library, f"ov2_{name}")
            function.restype = result
            function.argtypes = [_ARGUMENTS[letter] for letter in arguments]
        return library
    raise ImportError("; ".join([f"{folder} has no library for this system", *faults]))


lib = _load()


class Handle(c_void_p):
    """Owns what a call makes through a pointer to it, and keeps alive what that borrows."""

    def __init__(self, free: Any, *borrowed: object) -> None:
        super().__init__()
        self._free, self.borrowed = free, borrowed

    def __del__(self) -> None:
        self._free(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("this holds memory of the C library, so it cannot be pickled or copied")


def text_of(encoded: bytes) -> str:
    """A message may quote any bytes of a file, which must not reach a terminal as they are."""
    text = encoded.decode(errors="backslashreplace")
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def c_text(text: FilePath) -> bytes:
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{text!r} has a NUL in it")
    return encoded


def c_texts(texts: Sequence[FilePath | None]) -> Any:
    return (c_char_p * len(texts))(*(None if text is None else c_text(text) for text in texts))


def copy_of(address: int | None, dtype: Any, *shape: int) -> Array:
    copy = np.empty(shape, dtype)
    if copy.size:
        ctypes.memmove(copy.ctypes.data, address or 0, copy.nbytes)
    return copy


def require(status: int, error: Any = None, place: str = "") -> None:
    """Raises the exception for a status, unless it is success."""
    if status == 0:
        return
    message = text_of((error and error.message) or lib.ov2_status_text(status))
    message = f"{place}: {message}" if place else message
    if status == _MEMORY:
        raise MemoryError(message)
    if not isinstance(error, abi.ModelError):
        raise InputError(message)
    if error.cause in _CAUSES_OF_NOTHING:
        raise NothingToCheckError(message)
    if error.cause in _HINTS:
        message += f"; {_HINTS[error.cause]}"
    raise (InputError if status in _INPUT_STATUSES else ReadError)(message)


def call(function: Any, *arguments: object, place: FilePath = "") -> None:
    """For the model library's functions, whose last argument is the error."""
    error = abi.ModelError()
    require(function(*arguments, ctypes.byref(error)), error, text_of(c_text(place)))


class Collector:
    """A sink that keeps what is written to it."""

    def __init__(self) -> None:
        pieces: list[bytes] = []

        def write(_user: int, start: int, size: int) -> bool:
            pieces.append(ctypes.string_at(start, size))
            return True

        self._pieces = pieces
        self.sink = ctypes.pointer(abi.Sink(abi.Write(write)))

    def contents(self) -> bytes:
        return b"".join(self._pieces)
