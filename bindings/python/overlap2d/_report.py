"""What came of checking one model."""

from __future__ import annotations

import html
import json
from ctypes import byref, c_void_p
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

import numpy as np

from . import _abi as abi
from ._errors import Error, InputError
from ._files import write_whole
from ._findings import Finding, Summary, finding_of
from ._lending import LentScene
from ._library import Collector, FilePath, Handle, c_text, c_texts, call, copy_of, lib

Format = Literal["text", "json", "jsonl", "junit", "html", "svg", "overlay", "sarif"]
FORMATS = {
    "text": 0,
    "json": 1,
    "jsonl": 2,
    "junit": 3,
    "html": 4,
    "svg": 5,
    "overlay": 6,
    "sarif": 8,
}
_BY_SUFFIX = {".txt": "text", ".xml": "junit", ".htm": "html", ".glb": "overlay"}
_OUTCOMES = {"skipped": 2, "unreadable": 3}

# A notebook stores what it shows, and a page takes some tens of bytes for a face.
_MOST_FACES_IN_A_NOTEBOOK = 200_000


@dataclass(frozen=True)
class Verdict:
    """The library's verdict, and all that it borrows."""

    address: c_void_p
    owner: object = None
    project: Handle | None = None
    lent: LentScene | None = None

    @property
    def is_outdated(self) -> bool:
        return self.lent is not None and self.lent.has_changed()

    def render(self, kind: str, every_finding: bool = False) -> bytes:
        collector, writer = Collector(), Handle(lib.ov2_writer_free)
        options = abi.sized(abi.WriterOptions, every_finding=every_finding)
        call(lib.ov2_writer_create, FORMATS[kind], collector.sink, byref(options), byref(writer))
        call(lib.ov2_writer_add, writer, self.address, False)
        call(lib.ov2_writer_finish, writer)
        if self.lent:
            self.lent.images.raise_any_fault()
        return collector.contents()


@dataclass(eq=False)
class Report:
    """The findings of one model. `print` gives the command's text, and a notebook shows its page.

    Attributes:
        path: The file, or the scene's name.
        status: Only `check_many` gives "skipped" and "unreadable", where `check` raises an error.
        error: Why it was skipped or unreadable.
        findings: The worst come first.
        warnings: What the reader forgave or left unchecked. They are not findings.
        data: All its keys, as in an element of `files` in the command's JSON.
    """

    path: Path
    status: Literal["passed", "failed", "skipped", "unreadable"]
    error: str | None
    summary: Summary
    findings: tuple[Finding, ...] = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)
    data: dict[str, Any] = field(repr=False)
    _text: str = field(repr=False)
    _verdict: Verdict | None = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_verdict": None}

    def render(self, format: Format, *, every_finding: bool = False) -> bytes:
        """One of the command's reports. Text, JUnit and SARIF list only the worst by default.

        It needs the model, which a report from `check_many` or a pickle has let go of.
        """
        if format not in FORMATS:
            raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        if self._verdict is None:
            raise Error(f"{self.path}: this report has let go of its model; use check() for that")
        if self._verdict.is_outdated:
            raise Error(f"{self.path}: its arrays have changed since the check; check it again")
        return self._verdict.render(format, every_finding)

    def save(
        self, path: FilePath, format: Format | None = None, *, every_finding: bool = False
    ) -> None:
        """Writes what `render` gives, whole or not at all, and never over a model.

        The default format follows the suffix, with .xml for JUnit and .glb for the overlay.
        """
        suffix = Path(path).suffix.lower()
        chosen: Any = format or _BY_SUFFIX.get(suffix, suffix[1:])
        contents = self.render(chosen, every_finding=every_finding)
        assert self._verdict
        refuse_to_overwrite(path, [self.path], self._verdict.project, chosen == "overlay")
        write_whole(path, contents)

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(self._text)}</pre>"
        is_small = 0 < (self.summary.faces or 0) <= _MOST_FACES_IN_A_NOTEBOOK
        if not is_small or not self._verdict or self._verdict.is_outdated:
            return text
        page = html.escape(self.render("html").decode())
        return (
            f'{text}<iframe title="Findings" sandbox="allow-scripts" srcdoc="{page}"'
            ' style="width: 100%; height: 640px; border: 0"></iframe>'
        )


def refuse_to_overwrite(
    path: FilePath, models: list[FilePath], project: Handle | None = None, is_overlay: bool = False
) -> None:
    destination = byref(abi.Destination(c_text(path), is_overlay))
    try:
        call(
            lib.ov2_check_destinations,
            destination,
            1,
            c_texts(models),
            len(models),
            None,
            project,
            None,
        )
    except Error as fault:
        raise InputError(str(fault)) from None


def report_of(path: FilePath, verdict: Verdict) -> Report:
    data = json.loads(verdict.render("jsonl"))
    listing = lib.ov2_verdict_report(verdict.address)
    findings = []
    for number, finding in enumerate(data["findings"]):
        own = lib.ov2_report_finding(listing, number).contents
        region = copy_of(own.triangles, np.float64, own.triangle_count, 3, 3)
        findings.append(finding_of(finding, region if len(region) else None))
    counts = {each.name: data["summary"].get(each.name, each.default) for each in fields(Summary)}
    return Report(
        Path(path),
        data["status"],
        data.get("error", data.get("reason")),
        Summary(**counts),
        tuple(findings),
        tuple(warning["message"] for warning in data.get("file_warnings", ())),
        data,
        verdict.render("text").decode().rstrip("\n"),
        verdict,
    )


def unchecked(path: str, status: str, why: str) -> Report:
    verdict = Handle(lib.ov2_verdict_free)
    call(lib.ov2_verdict_unchecked, c_text(path), _OUTCOMES[status], c_text(why), byref(verdict))
    return report_of(path, Verdict(verdict))
