"""The options, which are saved with the scene, and the list of findings, which is not."""

# Blender makes properties from annotations, which must therefore be evaluated.
# mypy: disable-error-code="valid-type"

from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
)

from .job import Refusal
from .operators import show
from .session import session


class OVERLAP2D_Options(bpy.types.PropertyGroup):
    objects: EnumProperty(
        name="Objects",
        items=(
            ("SCENE", "Scene", "Every visible object"),
            ("SELECTED", "Selected", "Only the selected objects"),
        ),
    )
    zfight: BoolProperty(name="Z-Fights", description="Find surfaces that flicker", default=True)
    uv: BoolProperty(name="UVs", description="Find UVs that overlap", default=True)
    profile: EnumProperty(
        name="UVs For",
        description="What the UVs are for, which decides how bad each fault is",
        items=(
            ("default", "Texturing", "Overlaps are errors, and islands may be stacked"),
            ("bake", "Baking", "The render UV map needs padding, and nothing may be stacked"),
            ("lightmap", "Lightmap", "The second UV map of each mesh, as a game engine needs it"),
            ("render", "Finished Asset", "UV faults are only warnings"),
        ),
    )
    resolution: IntProperty(
        name="Texture Size",
        description="Texels along a side. 0 means 2048, or a lightmap's own size",
        min=0,
        max=65536,
        subtype="PIXEL",
    )
    gap: FloatProperty(
        name="Gap",
        description="Surfaces nearer than this fight. 0 means 0.1 mm, or less in a small scene",
        min=0,
        precision=4,
        step=0.01,
        subtype="DISTANCE",
    )
    max_move: FloatProperty(
        name="Largest Move",
        description="The farthest that Mend moves anything. 0 means 5 mm, less in a small scene",
        min=0,
        precision=4,
        step=0.1,
        subtype="DISTANCE",
    )
    strict: BoolProperty(
        name="Strict",
        description="Make errors of faults that would hardly show, as where surfaces look alike",
    )

    def for_audit(self, metres: float) -> dict[str, Any]:
        options = {
            "profile": self.profile if self.profile != "default" else None,
            "resolution": self.resolution,
            "gap": self.gap * metres,
            "strict": self.strict,
        }
        return {name: value for name, value in options.items() if value}


class OVERLAP2D_Row(bpy.types.PropertyGroup):
    finding: IntProperty()


def _on_click(listing: Any, context: bpy.types.Context) -> None:
    if not 0 <= listing.chosen < len(listing.rows) or not session.is_of(context):
        return
    try:
        show(context, listing.rows[listing.chosen].finding)
    except Refusal as refusal:
        session.news = [("ERROR", f"{refusal}.")]
    else:
        bpy.ops.ed.undo_push(message="Select Finding")


def _on_filter(_listing: Any, context: bpy.types.Context) -> None:
    session.list_findings(context)


class OVERLAP2D_Listing(bpy.types.PropertyGroup):
    rows: CollectionProperty(type=OVERLAP2D_Row)
    chosen: IntProperty(name="Select and frame this finding", default=-1, update=_on_click)
    show_errors: BoolProperty(name="List Errors", default=True, update=_on_filter)
    show_warnings: BoolProperty(name="List Warnings", default=True, update=_on_filter)
    show_notes: BoolProperty(name="List Notes", update=_on_filter)


CLASSES = (OVERLAP2D_Options, OVERLAP2D_Row, OVERLAP2D_Listing)


def register() -> None:
    bpy.types.Scene.overlap2d = PointerProperty(type=OVERLAP2D_Options)
    bpy.types.WindowManager.overlap2d = PointerProperty(type=OVERLAP2D_Listing)


def unregister() -> None:
    del bpy.types.Scene.overlap2d
    del bpy.types.WindowManager.overlap2d
