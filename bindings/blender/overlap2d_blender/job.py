"""Long work that leaves the window alive: Blender is read in slices, and a thread does the rest."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

import bpy

from . import changes
from .library import overlap2d
from .materials import pixels_of
from .names import Name
from .snapshot import Snapshot

Result = TypeVar("Result")

SLICE_SECONDS = 0.03


class Refusal(Exception):
    """Its message is for the artist."""


class Job(Generic[Result]):
    """`work` is given the scene and a progress hook, on another thread."""

    def __init__(
        self,
        context: bpy.types.Context,
        choose: Callable[[bpy.types.Context], set[bpy.types.Object]],
        shading: bool,
        work: Callable[[overlap2d.Scene, Callable[[float], None]], Result],
        prepare: Callable[[Snapshot], None] = lambda snapshot: None,
    ) -> None:
        self.done: float | None = None  # None while Blender is being read
        self.is_cancelled = False
        self._choose, self._shading = choose, shading
        self._work, self._prepare = work, prepare
        self._outcome: Future[Result] | None = None
        # Images that the thread asks for, since only the main thread may read Blender. None ends.
        self._wanted: queue.SimpleQueue[tuple[Any, Future[Any]] | None] = queue.SimpleQueue()
        self._asked: Future[Any] = Future()
        self._start_reading(context)

    def _start_reading(self, context: bpy.types.Context) -> None:
        owners = self._choose(context)
        self.owners = {Name.of(owner) for owner in owners}
        with changes.not_an_edit(context):
            # Sculpt mode keeps the faces of a Multires or Dyntopo mesh to itself.
            if context.mode == "SCULPT":
                bpy.ops.object.mode_set(mode="OBJECT")
            for edited in context.objects_in_mode_unique_data:
                if edited.type == "MESH" and edited.mode == "EDIT":
                    edited.update_from_editmode()
        self.snapshot = Snapshot(context.scene, self._shading)
        graph = context.evaluated_depsgraph_get()
        self._steps: Iterator[None] = self.snapshot.gather(graph, owners)
        self._version = (graph.as_pointer(), changes.evaluations)
        self.edits = changes.edits
        changes.watch_view(graph)

    def advance(self, context: bpy.types.Context, wait: bool = False) -> bool:
        """Does a slice of the main thread's share, or all of it. True when `result` is ready."""
        if self._outcome is None and not self._read(context, wait):
            return False
        while wait or not self._wanted.empty():
            request = self._wanted.get()
            if request is None:
                return True
            image, answer = request
            if not answer.done():
                answer.set_result(pixels_of(image))
            if not wait:
                break
        return False

    def _read(self, context: bpy.types.Context, wait: bool) -> bool:
        if self._version != (context.evaluated_depsgraph_get().as_pointer(), changes.evaluations):
            # In one go this time, or a playing animation would never let it finish.
            self._start_reading(context)
            wait = True
        deadline = time.monotonic() + SLICE_SECONDS
        for _ in self._steps:
            if not wait and time.monotonic() > deadline:
                return False
        if not self.snapshot.placements:
            where = "is selected" if context.scene.overlap2d.objects == "SELECTED" else "is visible"
            raise Refusal(f"Nothing with faces {where}")
        self._prepare(self.snapshot)
        self.done = 0.0
        thread = ThreadPoolExecutor(1, "overlap2d")
        self._outcome = thread.submit(self._run)
        self._outcome.add_done_callback(lambda _: self._wanted.put(None))
        thread.shutdown(wait=False)
        return True

    def _run(self) -> Result:
        return self._work(self.snapshot.scene(self._ask_for), self._go_on)

    def _go_on(self, done: float) -> None:
        self.done = done
        if self.is_cancelled:
            raise Refusal("Cancelled")

    def _ask_for(self, image: Any) -> Any:
        answer = self._asked = Future()
        if self.is_cancelled:
            return None
        self._wanted.put((image, answer))
        return answer.result()

    def result(self) -> Result:
        assert self._outcome is not None
        return self._outcome.result()

    def cancel(self) -> None:
        """The thread ends by itself soon after, and touches nothing of Blender's."""
        self.is_cancelled = True
        if not self._asked.done():
            self._asked.set_result(None)
