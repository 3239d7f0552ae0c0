"""Baselines, dealt out a few lines to each model, so that many machines can share one."""

from __future__ import annotations

import json
import os
import re
from collections import Counter, defaultdict
from ctypes import byref
from pathlib import Path
from typing import NamedTuple

from ._errors import ReadError
from ._files import write_whole
from ._library import Collector, FilePath, Handle, c_text, call, lib


class Excerpt(NamedTuple):
    """A baseline with only the lines that could be one model's."""

    path: str
    contents: bytes

    def open(self) -> Handle:
        baseline = Handle(lib.ov2_baseline_free)
        arguments = c_text(self.path), self.contents, len(self.contents), byref(baseline)
        call(lib.ov2_baseline_read_memory, *arguments, place=self.path)
        return baseline


def contents_of(baseline: Handle) -> bytes:
    collector = Collector()
    call(lib.ov2_baseline_write, baseline, collector.sink)
    return collector.contents()


def _group_of(name: str) -> str:
    """The same however the path is spelled, and whatever its encoding."""
    return re.sub(r"[^ -~]", "", re.split(r"[/\\]", name)[-1])


def _group_of_line(line: bytes) -> str:
    return _group_of(json.loads(line.decode(errors="replace"))["file"])


class Baseline:
    def __init__(self, path: FilePath, must_exist: bool) -> None:
        self._path = os.path.abspath(path)
        is_new = not must_exist and not os.path.exists(path) and Path(self._path).parent.is_dir()
        try:
            whole = Excerpt(self._path, b"" if is_new else Path(path).read_bytes())
        except OSError as fault:
            raise ReadError(f"{path}: cannot open the baseline: {fault.strerror}") from None
        self._header, *lines = contents_of(whole.open()).splitlines(keepends=True)
        self._groups: dict[str, list[bytes]] = defaultdict(list)
        for line in lines:
            self._groups[_group_of_line(line)].append(line)
        self._lines = Counter(lines)
        self._updated: set[frozenset[tuple[bytes, int]]] = set()

    def excerpt_for(self, name: str) -> Excerpt:
        return Excerpt(self._path, b"".join([self._header, *self._groups.get(_group_of(name), ())]))

    def update(self, before: Excerpt, after: bytes) -> None:
        """Takes over the changes that a model's findings made to its excerpt."""
        changes = Counter(after.splitlines(keepends=True))
        changes.subtract(before.contents.splitlines(keepends=True))
        changed = frozenset((line, count) for line, count in changes.items() if count)
        # A model that was named twice makes the same changes twice.
        if changed not in self._updated:
            self._updated.add(changed)
            self._lines.update(dict(changed))

    def save(self) -> None:
        whole = Excerpt(self._path, b"".join([self._header, *self._lines.elements()]))
        write_whole(self._path, contents_of(whole.open()))


def excerpt_of(baseline: Baseline | None, name: str) -> Excerpt | None:
    return baseline.excerpt_for(name) if baseline else None
