"""Gives the audit a scene's images when it asks for them."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._library import copy_of, lib

if TYPE_CHECKING:
    from ._library import Array


def pixels_of(image: Any) -> Array | None:
    """Packed RGBA with the bottom row first, where v is 0. None if it cannot be had."""
    image = image() if callable(image) else image
    if isinstance(image, (str, os.PathLike)):
        try:
            image = Path(image).read_bytes()
        except OSError:
            return None
    if isinstance(image, bytes):
        image = _decode(image)
    if image is None:
        return None
    rows = np.asarray(image)
    if rows.dtype != np.uint8 or rows.shape[2:] not in ((3,), (4,)) or not rows.size:
        raise InputError(
            "an image must be uint8 of the shape (height, width, 3 or 4), "
            f"not {rows.dtype} of the shape {rows.shape}"
        )
    pixels = np.full((*rows.shape[:2], 4), 255, np.uint8)
    pixels[..., : rows.shape[2]] = rows[::-1]
    return pixels


def _decode(encoded: bytes) -> Array | None:
    image = abi.Image()
    if not lib.ov2_py_decode_image(encoded, len(encoded), ctypes.byref(image)):
        return None
    try:
        return copy_of(image.pixels, np.uint8, image.height, image.width, 4)
    finally:
        lib.ov2_py_free(image.pixels)


class Images:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        images: list[Any] = []
        faults: list[BaseException] = []
        lent: dict[int, Array] = {}

        def load(_user: int, number: int, address: int) -> bool:
            try:
                pixels = pixels_of(images[number])
            except BaseException as fault:
                faults.append(fault)
                return False
            if pixels is not None:
                lent[pixels.ctypes.data] = pixels
                out = abi.Image.from_address(address)
                out.height, out.width, out.pixels = *pixels.shape[:2], pixels.ctypes.data
            return pixels is not None

        def release(_user: int, address: int) -> None:
            del lent[abi.Image.from_address(address).pixels]

        self._images, self._faults = images, faults
        self.source = abi.ImageSource(abi.LoadImage(load), abi.ReleaseImage(release))

    def number_of(self, image: Any) -> int:
        is_path = isinstance(image, (str, os.PathLike))
        key = os.path.abspath(image) if is_path else object() if image is None else id(image)
        if key not in self._numbers:
            self._numbers[key] = len(self._images)
            self._images.append(key if is_path else image)
        return self._numbers[key]

    def raise_any_fault(self) -> None:
        """An exception cannot pass through the library, so it waits here."""
        if self._faults:
            raise self._faults.pop()
