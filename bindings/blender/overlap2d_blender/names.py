"""Stands for an object or an image, since an undo leaves a Python reference to one dangling."""

from __future__ import annotations

from typing import Any, NamedTuple

import bpy


class Name(NamedTuple):
    name: str
    library: str | None

    @classmethod
    def of(cls, block: bpy.types.ID) -> Name:
        return cls(block.name, block.library.filepath if block.library else None)

    def find_in(self, blocks: Any) -> Any:
        return blocks.get(tuple(self))
