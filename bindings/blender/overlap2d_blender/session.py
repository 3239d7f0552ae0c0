"""What the panel shows. None of it is saved with the file or restored by an undo."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import bpy

from . import changes
from .job import Job
from .library import overlap2d
from .names import Name
from .outline import Outline
from .snapshot import Snapshot
from .wording import names_in

MOST_ROWS = 1000  # Blender filters a list's rows on every redraw


@dataclass
class Session:
    job: Job[Any] | None = None
    doing: str = ""
    snapshot: Snapshot | None = None
    report: overlap2d.Report | None = None
    edits: int = 0
    owners: set[Name] = field(default_factory=set)  # the objects that were checked
    shown: set[Name] | None = None  # those that a click on a finding left selected
    outline: Outline | None = None
    news: list[tuple[str, str]] = field(default_factory=list)  # an icon and a sentence

    @property
    def is_stale(self) -> bool:
        return self.edits != changes.edits

    def is_of(self, context: bpy.types.Context) -> bool:
        return self.snapshot is not None and self.snapshot.scene_name == context.scene.name

    def objects_to_check(self, context: bpy.types.Context) -> set[bpy.types.Object]:
        if context.scene.overlap2d.objects == "SCENE":
            return {*context.visible_objects, *context.objects_in_mode}
        # A click on a finding changes the selection, but not what the artist meant to check.
        if self.is_of(context) and self.shown == set(map(Name.of, context.selected_objects)):
            return {each for each in context.visible_objects if Name.of(each) in self.owners}
        self.shown = None
        return {*context.selected_objects, *context.objects_in_mode}

    def list_findings(self, context: bpy.types.Context) -> None:
        listing = context.window_manager.overlap2d
        listing.rows.clear()
        listing.chosen = -1
        self.outline = None
        if self.report is None or self.snapshot is None:
            return
        for number, finding in enumerate(self.report.findings):
            if len(listing.rows) == MOST_ROWS:
                break
            if getattr(listing, f"show_{finding.severity}s"):
                row = listing.rows.add()
                row.finding = number
                row.name = names_in(self.snapshot, finding)

    def clear(self) -> None:
        if self.job:
            self.job.cancel()
        vars(self).update(vars(Session()))


session = Session()


def redraw(context: bpy.types.Context) -> None:
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()
