"""USD, through OpenUSD's own package, which is imported only when it is needed."""

from __future__ import annotations

import importlib.util
import os
from typing import Any

from .._errors import ReadError
from .._scene import Scene

_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")


def is_usd(path: str) -> bool:
    return path.lower().endswith(_SUFFIXES)


def read_usd(source: Any, *, time: float | None = None) -> Scene:
    """Reads a USD file, or an open `pxr.Usd.Stage`, as arrays in metres with Y up.

    `check` does this itself for a file. `time` is a time code, and by default the earliest.

    Raises:
        ReadError: OpenUSD is not installed, or the stage is damaged or lacks a layer.
    """
    is_path = isinstance(source, (str, os.PathLike))
    if importlib.util.find_spec("pxr") is None:
        raise ReadError(f"{source}: reading USD needs OpenUSD: pip install usd-core")
    from .stage import open_stage, scene_of

    name = os.fspath(source) if is_path else source.GetRootLayer().identifier
    try:
        return scene_of(open_stage(name) if is_path else source, name, time)
    except ReadError as fault:
        raise ReadError(f"{name}: {fault}") from None
