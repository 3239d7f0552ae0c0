"""Runs a long call on another thread, so that this one can show progress and take a Ctrl-C."""

from __future__ import annotations

import ctypes
import operator
import os
import threading
from typing import Any, Callable, TypeVar

from . import _abi as abi
from ._errors import InputError
from ._library import lib

Result = TypeVar("Result")
Progress = Callable[[float], object]

_POLL_SECONDS = 0.05
_STOP_SECONDS = 0.5
_MOST_THREADS = 256


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, _MOST_THREADS)


class Job:
    """What the two threads share."""

    def __init__(self, threads: int | None = 1) -> None:
        self.threads = core_count() if threads is None else operator.index(threads)
        if not 1 <= self.threads <= _MOST_THREADS:
            raise InputError(f"jobs must be from 1 to {_MOST_THREADS}, not {threads}")
        self._shared = abi.Job(spare_cores=self.threads - 1)
        self.pointer = ctypes.pointer(self._shared)
        self._stage = (0.0, 0.0)

    def lend_hooks(self, options: Any) -> None:
        lib.ov2_py_lend_hooks(
            self.pointer, ctypes.byref(options.scheduler), ctypes.byref(options.progress)
        )

    def begin_stage(self, start: float, end: float) -> None:
        """The next call of the library is that stretch of the whole."""
        self._shared.millionths = 0
        self._stage = (start, end)

    def cancel(self) -> None:
        self._shared.cancelled = 1

    def run(self, work: Callable[[], Result], progress: Progress | None = None) -> Result:
        """An exception on this thread cancels the work, which holds all that it uses."""
        results: list[Result] = []
        faults: list[BaseException] = []
        ended = threading.Event()

        def attempt() -> None:
            try:
                results.append(work())
            except BaseException as fault:
                faults.append(fault)
            ended.set()

        threading.Thread(target=attempt, name="overlap2d", daemon=True).start()
        try:
            done = 0.0
            while not ended.wait(_POLL_SECONDS):
                if progress:
                    start, end = self._stage
                    done = max(done, start + (end - start) * self._shared.millionths / 1e6)
                    progress(done)
        except BaseException:
            self.cancel()
            ended.wait(_STOP_SECONDS)
            raise
        if faults:
            raise faults.pop()
        if progress:
            progress(1.0)
        return results[0]

    def run_if(self, is_long: bool, work: Callable[[], Result]) -> Result:
        """Starting a thread would take longer than a short call does."""
        return self.run(work) if is_long else work()
