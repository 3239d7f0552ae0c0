"""The options of a check, which go to the library as the command's flags do."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from ctypes import byref, c_void_p, sizeof
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict, Union

import numpy as np

from . import _abi as abi
from ._errors import InputError
from ._job import Job
from ._library import FilePath, Handle, c_text, c_texts, call, lib

Only = Union[Literal["uv", "zfight"], None]
_CHECKS = {"uv": 1, "zfight": 2, None: 3}
_LISTS = ("include", "exclude", "ignore")


class Options(TypedDict, total=False):
    """The keyword arguments of `check`, `check_many` and `fix`.

    Each has the meaning of the command's flag of that name, and None leaves it at its default.
    `config` is a settings file, or False for none; by default a file uses the nearest.
    """

    config: FilePath | bool | None
    allow_folders: Sequence[FilePath] | None
    no_limits: bool | None
    jobs: int | None

    include: str | Sequence[str] | None
    exclude: str | Sequence[str] | None
    unit: float | Literal["m", "cm", "mm", "in", "ft"] | None
    scene: int | None
    fail_on: Literal["note", "warning", "error", "never"] | None
    strict: bool | None
    ignore: str | Sequence[str] | None

    profile: Literal["default", "render", "bake", "lightmap"] | None
    uv_set: int | None
    scope: Literal["material", "mesh", "file"] | None
    wrap: bool | None
    resolution: int | Literal["texture"] | None
    texels_per_unit: float | None
    max_lightmap_size: int | None
    padding: float | None
    min_area: float | None

    gap: float | None
    min_width: float | None
    max_angle: float | None
    double_sided: bool | None
    ground: float | None
    near: float | None
    view_distance: float | None
    far: float | Literal["infinite"] | None
    depth_bits: Literal[16, 24, 32] | None
    reversed_z: bool | None


def _spelled(name: str, value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    return "infinite" if name == "far" and value == float("inf") else str(value)


@dataclass(frozen=True)
class Request:
    """Options that have been checked. They mean the same in another process and folder."""

    only: Only
    flags: tuple[tuple[str, str], ...]
    config: str | bool
    allowed_folders: tuple[str, ...]
    no_limits: bool
    jobs: int | None
    image_folder: str | None = None

    @classmethod
    def of(cls, only: Only, options: Mapping[str, Any]) -> Request:
        if only not in _CHECKS:
            raise InputError(f'only must be "uv", "zfight" or None, not {only!r}')
        for name in options.keys() - Options.__annotations__.keys():
            raise TypeError(f"there is no option {name!r}")
        given = {name: value for name, value in options.items() if value is not None}
        config, folders = given.pop("config", True), given.pop("allow_folders", ())
        folders = [folders] if isinstance(folders, (str, os.PathLike)) else folders
        no_limits, jobs = bool(given.pop("no_limits", False)), given.pop("jobs", None)
        request = cls(
            only,
            tuple(
                (name, _spelled(name, item))
                for name, value in given.items()
                for item in (value if name in _LISTS and not isinstance(value, str) else [value])
            ),
            config if isinstance(config, bool) else os.path.abspath(config),
            tuple(map(os.path.abspath, folders)),
            no_limits,
            jobs,
        )
        Setup(request.for_arrays(), "scene", Job(jobs))
        return request

    def for_arrays(self) -> Request:
        """They lie in no folder, so no settings are nearest."""
        return replace(self, config=False) if self.config is True else self

    @property
    def patterns(self) -> list[str]:
        return [value for name, value in self.flags if name in ("include", "exclude")]


class Setup:
    """The library's options for one model, from the request and the settings file."""

    def __init__(self, request: Request, path: str, job: Job) -> None:
        self.job = job
        self.project = Handle(lib.ov2_project_free)
        call(lib.ov2_project_create, byref(self.project))
        for name, value in request.flags:
            call(lib.ov2_project_set, self.project, c_text(name), c_text(value))
        if request.config is not True:
            file = c_text(request.config) if request.config else None
            call(lib.ov2_project_use_file, self.project, file)
        self.settings = c_void_p()
        call(lib.ov2_project_settings, self.project, c_texts([path]), 1, byref(self.settings))

        self.reading = abi.sized(
            abi.ModelOptions,
            allowed_folders=c_texts(request.allowed_folders),
            allowed_folder_count=len(request.allowed_folders),
            no_limits=request.no_limits,
            threads=job.threads,
            image_folder=c_text(request.image_folder) if request.image_folder else None,
        )
        self.audit = abi.AuditOptions()
        lib.ov2_audit_defaults(byref(self.audit), sizeof(self.audit))
        self.audit.checks = _CHECKS[request.only]
        self.audit.require_uvs = request.only == "uv"
        self.audit.keep_regions = True
        job.lend_hooks(self.reading)
        job.lend_hooks(self.audit)
        lib.ov2_settings_fill(self.settings, byref(self.reading), byref(self.audit))
