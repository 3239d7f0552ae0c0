"""The sidebar's panels."""

from __future__ import annotations

import textwrap
from typing import Any

import bpy

from . import wording
from .library import overlap2d
from .session import MOST_ROWS, session

_PIXELS_A_LETTER = 6.2


def _paragraph(context: bpy.types.Context, layout: Any, text: str, icon: str = "NONE") -> None:
    """Blender's labels do not wrap."""
    room = context.region.width / context.preferences.system.ui_scale - (
        50 if icon == "NONE" else 70
    )
    column = layout.column(align=True)
    column.scale_y = 0.85
    for number, line in enumerate(textwrap.wrap(text, max(int(room / _PIXELS_A_LETTER), 12))):
        column.label(
            text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False
        )


class OVERLAP2D_UL_findings(bpy.types.UIList):
    def draw_item(
        self, _context: Any, layout: Any, _data: Any, row: Any, _icon: int, _active: Any, _name: str
    ) -> None:
        if session.report and row.finding < len(session.report.findings):
            finding = session.report.findings[row.finding]
            text = f"{wording.title(finding)}: {row.name}" if row.name else wording.title(finding)
            layout.label(text=text, icon=wording.SEVERITY_ICONS[finding.severity], translate=False)


class _InSidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Overlap"


class OVERLAP2D_PT_main(_InSidebar, bpy.types.Panel):
    bl_label = "Z-Fights and UV Overlap"

    def draw(self, context: bpy.types.Context) -> None:
        layout, options = self.layout, context.scene.overlap2d
        layout.row().prop(options, "objects", expand=True)
        row = layout.row()
        row.prop(options, "zfight")
        row.prop(options, "uv")
        row = layout.row(align=True)
        row.scale_y = 1.3
        if session.job:
            done = session.job.done
            row.label(
                text="Reading" if done is None else f"{session.doing}: {done:.0%}", icon="TIME"
            )
            row.operator("overlap2d.cancel", text="", icon="X")
        else:
            row.operator("overlap2d.check", icon="VIEWZOOM")
            row.operator("overlap2d.mend", icon="MODIFIER")
        for icon, sentence in session.news:
            _paragraph(context, layout, sentence, icon)
        if session.report and session.is_of(context):
            self._draw_report(context, session.report)

    def _draw_report(self, context: bpy.types.Context, report: overlap2d.Report) -> None:
        layout, listing, summary = self.layout, context.window_manager.overlap2d, report.summary
        faces = wording.counted(summary.faces or 0, "face")
        if session.is_stale:
            _paragraph(context, layout, "The scene has changed. Check again.", "FILE_REFRESH")
        elif summary.errors:
            layout.label(text=f"{wording.counted(summary.errors, 'error')} in {faces}")
        else:
            layout.label(text=f"No errors in {faces}", icon="CHECKMARK")
        left_out = [each["name"] or "" for each in report.data.get("left_out", ())]
        if left_out:
            _paragraph(context, layout, f"Left out by name: {wording.some_of(left_out)}", "HIDE_ON")
        row = layout.row(align=True)
        for severity, icon in wording.SEVERITY_ICONS.items():
            count = getattr(summary, f"{severity}s")
            row.prop(listing, f"show_{severity}s", text=f"{count:,}", icon=icon, toggle=True)
        if not listing.rows:
            return
        layout.template_list(
            "OVERLAP2D_UL_findings", "", listing, "rows", listing, "chosen", rows=4
        )
        if len(listing.rows) == MOST_ROWS:
            layout.label(text=f"Only the worst {MOST_ROWS:,} are listed.")
        if 0 <= listing.chosen < len(listing.rows) and session.snapshot:
            finding, box = report.findings[listing.rows[listing.chosen].finding], layout.box()
            lines = box.column(align=True)
            for line in wording.measures(session.snapshot, finding):
                lines.label(text=line, translate=False)
            reason = wording.REASONS.get(finding.reason or "", "")
            _paragraph(context, box, f"{reason} {finding.advice}".strip())


class OVERLAP2D_PT_options(_InSidebar, bpy.types.Panel):
    bl_label = "Options"
    bl_parent_id = "OVERLAP2D_PT_main"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        for name in ("profile", "resolution", "gap", "max_move", "strict"):
            self.layout.prop(context.scene.overlap2d, name)


CLASSES = (OVERLAP2D_UL_findings, OVERLAP2D_PT_main, OVERLAP2D_PT_options)
