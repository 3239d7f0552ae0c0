"""Checks a library of models, on any executor."""

from __future__ import annotations

import contextlib
import os
import queue
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ._baseline import Baseline, Excerpt, excerpt_of
from ._check import audit, open_baselines, unmatched_patterns, warn_of_patterns
from ._errors import Error, NothingToCheckError
from ._folders import Found, find_models
from ._job import Job, core_count
from ._library import FilePath, c_text, text_of
from ._options import Only, Options, Request
from ._report import Report, unchecked

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Enough to keep a cluster busy, while memory does not grow with the library.
_MOST_PENDING = 4096
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Task:
    found: Found
    request: Request
    known: Excerpt | None
    updated: Excerpt | None
    working_folder: str = field(default_factory=os.getcwd)
    # Dask would take a task like an earlier one for the same, though the file may have changed.
    token: uuid.UUID = field(default_factory=uuid.uuid4)


class Outcome(NamedTuple):
    report: Report
    recorded: bytes | None = None
    unmatched: set[str] | None = None


def check_file(task: Task, job: Job | None = None) -> Outcome:
    """What a worker runs."""
    path, folder = task.found.path, task.found.folder
    if os.getcwd() != task.working_folder:
        path = os.path.join(task.working_folder, path)
    request = replace(
        task.request, image_folder=folder and os.path.join(task.working_folder, folder)
    )
    try:
        done = audit(path, request, job or Job(request.jobs or 1), task.known, task.updated)
    except (Error, MemoryError) as fault:
        is_skipped = folder and isinstance(fault, NothingToCheckError)
        why = str(fault).removeprefix(f"{text_of(c_text(path))}: ")
        return Outcome(unchecked(task.found.path, "skipped" if is_skipped else "unreadable", why))
    report = replace(done.report, path=Path(task.found.path), _verdict=None)
    return Outcome(report, done.recorded, unmatched_patterns(request, done.model))


def check_many(
    paths: FilePath | Iterable[FilePath],
    *,
    executor: Executor | None = None,
    only: Only = None,
    baseline: FilePath | None = None,
    write_baseline: FilePath | None = None,
    **options: Unpack[Options],
) -> Iterator[Report]:
    """Checks files and folders, and gives each file's report once, as soon as it is ready.

    A file that cannot be read, or whose worker is lost for good, is "unreadable". The rest go on.

    Args:
        paths: Files, and folders to search.
        executor: Any of `concurrent.futures`, such as Dask's `client.get_executor()`. Its workers
            need this package, and the files at the same paths. By default, a thread for each core.
        only: As for `check`.
        baseline: As for `check`. It is read here, so the workers need not have it.
        write_baseline: As for `check`. It is written here, after the last report.
        **options: See `Options`. `jobs` is the threads for each file, and 1 by default.
    """
    request = Request.of(only, options)
    known, updated = open_baselines(baseline, write_baseline)
    listed = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    tasks = (
        Task(found, request, excerpt_of(known, found.path), excerpt_of(updated, found.path))
        for found in find_models(listed)
    )
    return _reports(tasks, executor, updated)


def _reports(
    tasks: Iterator[Task], executor: Executor | None, updated: Baseline | None
) -> Iterator[Report]:
    unmatched: set[str] | None = None
    with contextlib.closing(_Pending(executor)) as pending:
        for task, outcome in pending.outcomes(tasks):
            if updated and task.updated and outcome.recorded:
                updated.update(task.updated, outcome.recorded)
            if unmatched is None:
                unmatched = outcome.unmatched
            elif outcome.unmatched is not None:
                unmatched &= outcome.unmatched
            yield outcome.report
    if updated:
        updated.save()
    warn_of_patterns(unmatched or set())


class _Pending:
    """The tasks that an executor has been given."""

    def __init__(self, executor: Executor | None) -> None:
        self._is_ours = executor is None
        self._executor = ThreadPoolExecutor(core_count()) if executor is None else executor
        self._tasks: dict[Future[Outcome], tuple[Task, Job | None]] = {}
        self._ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()

    def outcomes(self, tasks: Iterator[Task]) -> Iterator[tuple[Task, Outcome]]:
        for task in tasks:
            self._submit(task)
            while len(self._tasks) >= _MOST_PENDING or not self._ended.empty():
                yield self._take()
        while self._tasks:
            yield self._take()

    def _submit(self, task: Task) -> None:
        job = Job(task.request.jobs or 1) if self._is_ours else None
        future: Future[Outcome] = Future()
        if task.found.status:
            future.set_result(
                Outcome(unchecked(task.found.path, task.found.status, task.found.why))
            )
        else:
            try:
                future = self._executor.submit(check_file, task, job)
            except RuntimeError as fault:
                future.set_exception(fault)
        self._tasks[future] = task, job
        future.add_done_callback(self._ended.put)

    def _take(self) -> tuple[Task, Outcome]:
        future = None
        while future is None:
            # Windows takes no Ctrl-C during a wait with no end.
            with contextlib.suppress(queue.Empty):
                future = self._ended.get(timeout=_POLL_SECONDS)
        task, _ = self._tasks.pop(future)
        try:
            return task, future.result()
        except (Exception, CancelledError) as fault:
            why = f"its worker failed: {type(fault).__name__}: {fault}"
            return task, Outcome(unchecked(task.found.path, "unreadable", why))

    def close(self) -> None:
        for future, (_, job) in self._tasks.items():
            future.cancel()
            if job:
                job.cancel()
        if self._is_ours:
            self._executor.shutdown(wait=False)
