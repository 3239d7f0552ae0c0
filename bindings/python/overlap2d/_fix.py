"""Mends the z-fights of a file or of arrays."""

from __future__ import annotations

import ctypes
import json
from ctypes import byref, c_void_p
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from . import _abi as abi
from ._baseline import Baseline, Excerpt
from ._check import as_model, audit, unmatched_patterns, warn_of_patterns
from ._edits import Edit, edited, edits_of, listed
from ._errors import InputError, ReadError
from ._files import write_model
from ._job import Job, Progress
from ._library import Collector, FilePath, Handle, c_text, call, lib, require
from ._options import Options, Request, Setup
from ._report import FORMATS, Report, Verdict, report_of
from ._scene import Mesh, Scene
from ._usd import is_usd

if TYPE_CHECKING:
    from typing_extensions import Unpack

_EDITS = {"move", "split", "delete"}


@dataclass(frozen=True, eq=False)
class Repair:
    """What `fix` did. `print` says it in a few lines.

    Attributes:
        before: The z-fight check of the model as it was.
        after: That of the mended model.
        edits: The changes.
        left: The findings of `before` that were not mended, by number, each with its obstacle if
            one is known: "fixed", "too-far", "too-coarse", "joined" or "crowded".
        outputs: The files that were written, or that would be in a dry run.
        scene: The mended arrays, if arrays were given.
    """

    before: Report
    after: Report
    edits: tuple[Edit, ...] = field(repr=False)
    left: dict[int, str | None]
    outputs: tuple[Path, ...]
    scene: Scene | None = field(repr=False)
    _text: str = field(repr=False)

    @property
    def status(self) -> str:
        """That of the mended model."""
        return self.after.status

    @property
    def largest_move(self) -> float:
        """In metres."""
        return max((edit.largest_move for edit in self.edits), default=0.0)

    def __str__(self) -> str:
        return self._text


def fix(
    model: FilePath | Scene | Mesh,
    out: FilePath | None = None,
    *,
    max_move: float | None = None,
    dry_run: bool = False,
    baseline: FilePath | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Repair:
    """Mends each z-fight that would fail the model, and checks the result.

    Args:
        model: A glTF, GLB or OBJ; or arrays, which stay as they are. Of arrays, just the errors
            are mended, so they take no `baseline`, `config` or `fail_on`.
        out: For a file, where the mended one goes. It has the same extension, and may be the model.
        max_move: The metres that any point may move; usually 0.005.
        dry_run: Writes nothing, and so needs no `out`.
        baseline: A file of findings to leave alone.
        progress: As for `check`.
        **options: See `Options`.

    Raises:
        ReadError: The model cannot be read, or its format cannot be patched.
        InputError: An array or an option cannot be used.
    """
    source, request = as_model(model), Request.of("zfight", options)
    if max_move is not None and not max_move > 0:
        raise InputError(f"max_move must be more than 0, not {max_move}")
    job = Job(request.jobs)
    if isinstance(source, Scene):
        if out or baseline or options.get("config") or options.get("fail_on"):
            raise InputError("out, baseline, config and fail_on are for mending a file, not arrays")
        scene = source
        repair, unmatched = job.run(lambda: _fix_arrays(scene, request, job, max_move), progress)
    else:
        if out is None and not dry_run:
            raise InputError("give out, the path of the mended file, or dry_run=True")
        if is_usd(source):
            raise ReadError(f"{source}: USD cannot be patched; fix(read_usd(path)) gives the edits")
        path, target = source, source if out is None else out
        known = None if baseline is None else Baseline(baseline, must_exist=True).excerpt_for(path)
        repair, unmatched, files = job.run(
            lambda: _fix_file(path, target, request, job, max_move, dry_run, known), progress
        )
        if not dry_run:
            write_model(files)
    warn_of_patterns(unmatched)
    return repair


def _fix_file(
    path: str,
    out: FilePath,
    request: Request,
    job: Job,
    max_move: float | None,
    dry_run: bool,
    known: Excerpt | None,
) -> tuple[Repair, set[str], list[tuple[Path, bytes]]]:
    setup, baseline = Setup(request, path, job), known.open() if known else None
    options = abi.sized(
        abi.FixOptions,
        reading=ctypes.pointer(setup.reading),
        audit=ctypes.pointer(setup.audit),
        settings=setup.settings,
        baseline=baseline,
        dry_run=bool(dry_run),
        max_move=max_move or 0,
    )
    done = Handle(lib.ov2_fix_free, setup, baseline)
    job.begin_stage(0, 1)
    call(lib.ov2_fix_file, c_text(path), c_text(out), byref(options), byref(done), place=path)

    def render(kind: str) -> str:
        collector = Collector()
        call(lib.ov2_fix_report, done, FORMATS[kind], collector.sink, None)
        return collector.contents().decode().rstrip("\n")

    files = [
        (Path(file.path.decode(errors="surrogateescape")), ctypes.string_at(file.bytes, file.size))
        for file in listed(lib.ov2_fix_output, done)
    ]
    fates = json.loads(render("json"))["files"][0]["fix"]["findings"]
    plan = lib.ov2_fix_plan(done)
    repair = Repair(
        report_of(path, Verdict(c_void_p(lib.ov2_fix_before(done)), done, setup.project)),
        report_of(out, Verdict(c_void_p(lib.ov2_fix_after(done)), done, setup.project)),
        edits_of(plan) if plan else (),
        {fate["number"]: fate.get("obstacle") for fate in fates if not fate["mended"]},
        tuple(name for name, _ in files),
        None,
        render("text"),
    )
    return repair, unmatched_patterns(request, lib.ov2_fix_model(done)), files


def _limits(scene: Scene) -> tuple[object, object]:
    meshes = []
    for number, mesh in enumerate(scene.meshes):
        if not set(mesh.edits) <= _EDITS:
            raise InputError(f"mesh {number}: edits must be among {sorted(_EDITS)}")
        forbidden = (edit not in mesh.edits for edit in ("move", "split", "delete"))
        meshes.append(abi.MeshLimits(ctypes.sizeof(abi.MeshLimits), *forbidden))
    # The library places each mesh of a scene with no instances, but the host has none to move.
    instances = [
        abi.sized(abi.InstanceLimits, no_moves=not getattr(each, "movable", False))
        for each in (scene.meshes if scene.instances is None else scene.instances)
    ]
    return (abi.MeshLimits * len(meshes))(*meshes), (abi.InstanceLimits * len(instances))(
        *instances
    )


def _fix_arrays(
    scene: Scene, request: Request, job: Job, max_move: float | None
) -> tuple[Repair, set[str]]:
    meshes, instances = _limits(scene)
    before = audit(scene, request, job, span=(0, 0.2))
    options = abi.sized(
        abi.RepairOptions,
        max_move=max_move or 0,
        meshes=meshes,
        instances=instances,
        before=lib.ov2_verdict_report(before.verdict),
    )
    plan, error = Handle(lib.ov2_plan_free, before), abi.Error()
    job.begin_stage(0.2, 0.8)
    pointers = map(byref, (before.setup.audit, options, plan, error))
    require(lib.ov2_repair_plan(lib.ov2_model_scene(before.model), *pointers), error, scene.name)
    edits = edits_of(plan)
    left: dict[int, str | None] = {
        each.finding: lib.ov2_obstacle_name(each.obstacle).decode()
        for each in listed(lib.ov2_plan_leftover, plan)
    }
    mended = edited(scene, edits)
    after = audit(mended, request, job, span=(0.8, 1)).report if edits else before.report
    faults = before.report.summary.errors
    text = f"mended {faults - len(left)} of {faults} with {len(edits)} edits\n{after}"
    repair = Repair(before.report, after, edits, left, (), mended, text)
    return repair, unmatched_patterns(request, before.model)
