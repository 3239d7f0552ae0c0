"""Exact overlap of 2D shapes, and UV overlap and z-fighting in 3D models.

report = overlap2d.check("level.glb")
repair = overlap2d.fix("level.glb", "mended.glb")
overlap2d.relate("BOX (0 0 4 2)", overlap2d.circles([5, 5], 5))
"""

from ._check import check
from ._edits import Edit
from ._errors import Error, InputError, NothingToCheckError, ReadError
from ._findings import Finding, Part, Summary
from ._fix import Repair, fix
from ._index import Index
from ._library import lib as _lib
from ._many import check_many
from ._measures import (
    Contact,
    Distance,
    Hit,
    Impact,
    Penetration,
    cast,
    contact,
    distance,
    penetration,
    shared_area,
    sweep,
)
from ._options import Options
from ._relations import Relation, interiors_meet, intersects, relate
from ._report import Report
from ._scene import Instance, Material, Mesh, PerCorner, Scene, Texture
from ._separate import Separation, separate
from ._shapes import (
    Shapes,
    boxes,
    capsules,
    circles,
    ellipses,
    points,
    polygons,
    segments,
    shapes,
    triangles,
)
from ._usd import read_usd

__version__: str = _lib.ov2_version().decode()

__all__ = [
    "Contact",
    "Distance",
    "Edit",
    "Error",
    "Finding",
    "Hit",
    "Impact",
    "Index",
    "InputError",
    "Instance",
    "Material",
    "Mesh",
    "NothingToCheckError",
    "Options",
    "Part",
    "Penetration",
    "PerCorner",
    "ReadError",
    "Relation",
    "Repair",
    "Report",
    "Scene",
    "Separation",
    "Shapes",
    "Summary",
    "Texture",
    "boxes",
    "capsules",
    "cast",
    "check",
    "check_many",
    "circles",
    "contact",
    "distance",
    "ellipses",
    "fix",
    "interiors_meet",
    "intersects",
    "penetration",
    "points",
    "polygons",
    "read_usd",
    "relate",
    "segments",
    "separate",
    "shapes",
    "shared_area",
    "sweep",
    "triangles",
]
