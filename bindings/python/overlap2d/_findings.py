"""The parts of a report, from the command's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

if TYPE_CHECKING:
    from ._library import Array


@dataclass(frozen=True)
class Summary:
    """Counts, with accepted findings among them. One for a check that was not run is None."""

    faces: int | None = None
    uv_overlapping_faces: int | None = None
    uv_degenerate_faces: int | None = None
    zfight_faces: int | None = None
    back_to_back_faces: int | None = None
    errors: int = 0
    warnings: int = 0
    notes: int = 0


@dataclass(frozen=True, eq=False)
class Part:
    """The faces of a finding that share a mesh, an instance and a material.

    Attributes:
        faces: Their numbers in the mesh, ascending.
        sides: In a z-fight, 0 for each face to keep, and 1 for each to move or delete.
    """

    mesh: str | None
    mesh_index: int
    instance: str | None
    instance_index: int | None
    material: str | None
    material_index: int | None
    faces: Array
    sides: Array | None = field(repr=False)


@dataclass(frozen=True, eq=False)
class Finding:
    """One fault. Lengths and areas are in metres for z-fights, and in texels for UVs.

    Attributes:
        kind: Such as "zfight" or "uv-overlap".
        reason: Why the severity is not the kind's usual one, such as "buried".
        cause: How the surfaces of a z-fight came to meet, such as "decal".
        accepted: By the baseline or a rule, so that it does not fail the model.
        advice: A sentence or two on what to do.
        place: A point of the fault: (u, v) or (x, y, z).
        area: What is covered more than once.
        distance: Between the surfaces, or between islands that lack padding.
        region: The triangles that a z-fight covers, in an array of the shape (n, 3, 3).
        data: All its keys, as in the command's JSON.
    """

    kind: str
    severity: Literal["error", "warning", "note"]
    reason: str | None
    cause: str | None
    accepted: bool
    advice: str = field(repr=False)
    uv_set: int | None
    place: tuple[float, ...] | None
    area: float | None
    distance: float | None
    face_count: int
    parts: tuple[Part, ...] = field(repr=False)
    region: Array | None = field(repr=False)
    data: dict[str, Any] = field(repr=False)


def _part_of(data: dict[str, Any]) -> Part:
    return Part(
        data["mesh"],
        data["mesh_index"],
        data.get("instance"),
        data.get("instance_index"),
        data["material"],
        data.get("material_index"),
        np.array(data["faces"], np.intp),
        np.array(data["sides"], np.uint8) if "sides" in data else None,
    )


def finding_of(data: dict[str, Any], region: Array | None) -> Finding:
    place = data.get("uv", data.get("position"))
    return Finding(
        data["kind"],
        data["severity"],
        data.get("reason"),
        data.get("cause"),
        data.get("accepted", False),
        data["advice"],
        data.get("uv_set"),
        None if place is None else tuple(place),
        data.get("texels", data.get("area")),
        data.get("distance"),
        data["face_count"],
        tuple(map(_part_of, data["parts"])),
        region,
        data,
    )
