"""Finds the models in folders, by the command's rules."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ._library import FilePath, c_text, lib
from ._usd import is_usd


class Found(NamedTuple):
    path: str
    folder: str | None = None  # the one that was named, if it was found there
    status: str | None = None  # if it is not to be checked
    why: str = ""


def find_models(paths: Iterable[FilePath]) -> Iterator[Found]:
    for path in map(os.fsdecode, paths):
        if not os.path.isdir(path):
            yield Found(path)
            continue
        has_model = False
        for found in _search(path, path, [os.path.realpath(path)]):
            has_model |= found.status != "skipped"
            yield found
        if not has_model:
            yield Found(path, None, "unreadable", "the folder has no models that can be read")


def _is_within(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def _search(folder: str, named: str, trees: list[str]) -> Iterator[Found]:
    """`trees` are the real folders that are searched anyway, so that no link leads round."""
    try:
        names = sorted(os.listdir(folder), key=os.fsencode)
    except OSError as fault:
        yield Found(folder, named, "unreadable", f"cannot open: {fault.strerror}")
        return
    for path in (os.path.join(folder, name) for name in names if not name.startswith(".")):
        if os.path.isdir(path):
            if os.path.islink(path):
                real = os.path.realpath(path)
                if any(_is_within(real, tree) or _is_within(tree, real) for tree in trees):
                    continue
                trees.append(real)
            yield from _search(path, named, trees)
        elif lib.ov2_is_model_name(c_text(path)) or is_usd(path):
            yield Found(path, named)
        elif why := lib.ov2_why_unsupported(c_text(path)):
            yield Found(path, named, "skipped", why.decode())
