"""Findings in an artist's words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import bpy

from .library import overlap2d
from .selection import placed_parts
from .snapshot import Snapshot

KINDS = {
    "zfight": "Z-fight",
    "back-to-back": "Back to back",
    "too-thin": "Too thin to check",
    "uv-overlap": "UV overlap",
    "uv-fold": "UV fold",
    "uv-stack": "Stacked UVs",
    "uv-degenerate": "No UV area",
    "uv-missing": "No UVs",
    "uv-padding": "UV padding",
    "uv-range": "UVs out of tile",
    "uv-flipped": "Flipped UVs",
}

REASONS = {
    "tiny": "It is tiny.",
    "tiled": "The texture is tiled.",
    "untextured": "The material has no texture.",
    "double-sided": "Backface Culling is off.",
    "buried": "No camera can see it.",
    "generated": "An engine may make lightmap UVs itself.",
    "same-look": "The surfaces look the same.",
    "underside": "It is seen only from below.",
    "speck": "It is a speck.",
    "palette": "It lies on a palette or a flat colour.",
    "unused": "No texture uses this UV map.",
    "baked": "Lighting is baked through this UV map.",
}

OBSTACLES = {
    "fixed": "it is linked, locked, animated, shared with unchecked objects or made by a modifier",
    "too-far": "it needs more than Largest Move",
    "too-coarse": "it is too far from its object's origin to move finely",
    "joined": "its surfaces share vertices",
    "crowded": "each move made another z-fight",
}

SEVERITY_ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s"


def title(finding: overlap2d.Finding) -> str:
    return KINDS.get(finding.kind, str(finding.kind))


def some_of(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(names))
    return ", ".join(listed[:3]) + (f" and {len(listed) - 3:,} more" if len(listed) > 3 else "")


def names_in(snapshot: Snapshot, finding: overlap2d.Finding) -> str:
    return some_of(each.owner.name for each, _ in placed_parts(snapshot, finding))


def length(metres: float) -> str:
    return str(bpy.utils.units.to_string("METRIC", "LENGTH", metres, precision=3))


def measures(snapshot: Snapshot, finding: overlap2d.Finding) -> list[str]:
    faces, area = counted(finding.face_count, "face"), finding.area or 0
    if finding.uv_set is not None and finding.parts:
        maps = list(snapshot.parts[finding.parts[0].mesh_index].drawn.uv_maps)[finding.uv_set :]
        size = f"{faces}, {area:,.0f} texels" if area >= 1 else faces
        return [size, *(f"In {name}" for name in maps[:1])]
    if finding.place is None or len(finding.place) != 3:
        return [faces]
    size = bpy.utils.units.to_string("METRIC", "AREA", area, precision=3)
    distance = finding.distance or 0
    apart = f"{length(distance)} apart" if distance >= 1e-6 else "In one plane"
    x, y, z = snapshot.from_audit(finding.place).round(3) + 0.0
    return [f"{faces}, {size}", apart, f"At X {x:g}, Y {y:g}, Z {z:g}"]


def news_of(repair: overlap2d.Repair) -> list[tuple[str, str]]:
    faults = repair.before.summary.errors
    if not faults:
        return [("INFO", "There is no z-fight to mend.")]
    done = f"Mended {faults - len(repair.left):,} of {counted(faults, 'z-fight')}."
    if repair.largest_move:
        done += f" The largest move is {length(repair.largest_move)}."
    if deleted := sum(len(edit.faces) for edit in repair.edits):
        done += f" Deleted {counted(deleted, 'face')}."
    left = Counter(OBSTACLES[obstacle or "crowded"] for obstacle in repair.left.values())
    news = [("ERROR", f"Left {count:,}: {why}.") for why, count in left.items()]
    return [("CHECKMARK" if repair.edits else "INFO", done), *news]
