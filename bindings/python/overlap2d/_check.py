"""Checks one model."""

from __future__ import annotations

import os
import warnings
from ctypes import byref
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._baseline import Baseline, Excerpt, contents_of, excerpt_of
from ._errors import InputError
from ._job import Job, Progress
from ._lending import LentScene
from ._library import FilePath, Handle, c_text, c_texts, call, lib
from ._options import Only, Options, Request, Setup
from ._report import Report, Verdict, refuse_to_overwrite, report_of
from ._scene import Mesh, Scene
from ._usd import is_usd, read_usd

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SHARE_OF_READING = 0.3


@dataclass
class Audit:
    """A model, read and checked."""

    report: Report
    model: Handle
    verdict: Handle
    setup: Setup
    recorded: bytes | None  # the excerpt to update, with the findings in it


def as_model(model: FilePath | Scene | Mesh) -> str | Scene:
    if isinstance(model, Mesh):
        return Scene([model], name=model.name or "scene")
    return model if isinstance(model, Scene) else os.fsdecode(model)


def name_of(model: str | Scene) -> str:
    return model.name if isinstance(model, Scene) else model


def _read(source: str | Scene, setup: Setup) -> tuple[Handle, LentScene | None]:
    name, options = name_of(source), setup.reading
    if isinstance(source, str) and not is_usd(source):
        model = Handle(lib.ov2_model_free, setup)
        call(lib.ov2_model_read, c_text(name), byref(options), byref(model), place=name)
        return model, None
    scene = read_usd(source) if isinstance(source, str) else source
    lent = LentScene(scene, options.texture_sizes)
    options.name_is_path = isinstance(source, str)
    options.warnings, options.warning_count = c_texts(scene.warnings), len(scene.warnings)
    model = Handle(lib.ov2_model_free, setup, lent)
    pointers = map(byref, (lent.scene, lent.names, options, model))
    call(lib.ov2_model_from_arrays, c_text(name), *pointers, place=name)
    return model, lent


def audit(
    source: str | Scene,
    request: Request,
    job: Job,
    known: Excerpt | None = None,
    updated: Excerpt | None = None,
    span: tuple[float, float] = (0, 1),
) -> Audit:
    """`span` is its stretch of the job's progress."""
    name = name_of(source)
    if isinstance(source, Scene) and source.instances is not None and "unit" in dict(request.flags):
        raise InputError(f"{name}: unit is for a scene with no instances; scale their transforms")
    setup = Setup(request if isinstance(source, str) else request.for_arrays(), name, job)
    read = span[0] + (span[1] - span[0]) * _SHARE_OF_READING
    job.begin_stage(span[0], read)
    model, lent = _read(source, setup)
    job.begin_stage(read, span[1])
    verdict = Handle(lib.ov2_verdict_free, model)
    try:
        call(lib.ov2_model_audit, model, byref(setup.audit), byref(verdict), place=name)
    except InputError as fault:
        raise InputError(lent.with_names(str(fault)) if lent else str(fault)) from None
    if lent:
        lent.images.raise_any_fault()
    call(lib.ov2_settings_apply, setup.settings, verdict, place=name)
    recorded = None
    if updated:
        baseline = updated.open()
        call(lib.ov2_baseline_record, baseline, verdict, place=name)
        recorded = contents_of(baseline)
    if known:
        call(lib.ov2_baseline_apply, known.open(), verdict, place=name)
    report = report_of(name, Verdict(verdict, project=setup.project, lent=lent))
    return Audit(report, model, verdict, setup, recorded)


def unmatched_patterns(request: Request, model: object) -> set[str]:
    return {each for each in request.patterns if not lib.ov2_model_has_name(model, c_text(each))}


def warn_of_patterns(unmatched: set[str]) -> None:
    for pattern in sorted(unmatched):
        warnings.warn(f"the pattern {pattern!r} matches no name", stacklevel=3)


def open_baselines(
    known: FilePath | None, updated: FilePath | None
) -> tuple[Baseline | None, Baseline | None]:
    if updated is not None:
        refuse_to_overwrite(updated, [])
    return (
        None if known is None else Baseline(known, must_exist=True),
        None if updated is None else Baseline(updated, must_exist=False),
    )


def check(
    model: FilePath | Scene | Mesh,
    *,
    only: Only = None,
    baseline: FilePath | None = None,
    write_baseline: FilePath | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Report:
    """Finds UV overlap and z-fighting, as the command does.

    Args:
        model: A file, or arrays.
        only: "uv" or "zfight", to run just that check.
        baseline: A file of findings to accept.
        write_baseline: A file in which to list these findings. Other models keep their lines.
        progress: It is called on this thread, now and then, with a share from 0 to 1. An
            exception from it cancels the check, as Ctrl-C does.
        **options: See `Options`.

    Raises:
        ReadError: The model cannot be read, or has nothing to check.
        InputError: An array or an option cannot be used.
    """
    source, request = as_model(model), Request.of(only, options)
    known, updated = open_baselines(baseline, write_baseline)
    accepted, old = excerpt_of(known, name_of(source)), excerpt_of(updated, name_of(source))
    job = Job(request.jobs)
    done = job.run(lambda: audit(source, request, job, accepted, old), progress)
    if updated and old and done.recorded:
        updated.update(old, done.recorded)
        updated.save()
    warn_of_patterns(unmatched_patterns(request, done.model))
    return done.report
