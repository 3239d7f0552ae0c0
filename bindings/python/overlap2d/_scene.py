"""Models as named NumPy arrays."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Wrap = Literal["repeat", "clamp", "mirror", "unknown"]


@dataclass(eq=False)
class PerCorner:
    """UVs, normals or colours for each corner of each face, where a bare array is for each vertex.

    With `indices`, a corner has the row of `values` that its index gives, or none for -1.
    """

    values: ArrayLike
    indices: ArrayLike | None = None


@dataclass(eq=False)
class Mesh:
    """Faces, wound counter-clockwise as seen from the front.

    Arrays of float32 and float64 are not copied, nor are packed indices of 32 bits.

    Attributes:
        name: It may mark a level of detail or a collision mesh, as a file's names do.
        positions: A row of x, y and z for each vertex.
        faces: A row of vertex numbers for each face. With `face_sizes`, all of them in one row.
        face_sizes: How many corners each face has.
        uvs: Rows of u and v for each UV set, with v upwards. A set that the mesh lacks is None.
        normals: Without them, faces are shaded flat.
        colours: Linear red, green and blue, from 0 to 1.
        materials: A number in the scene's materials, for all faces or for each. -1 is none.
        excluded: For all faces or for each, whether it is left out of the checks.
        edits: What `fix` may do to it.
    """

    name: str | None
    positions: ArrayLike
    faces: ArrayLike
    face_sizes: ArrayLike | None = None
    uvs: Sequence[ArrayLike | PerCorner | None] = ()
    normals: ArrayLike | PerCorner | None = None
    colours: ArrayLike | PerCorner | None = None
    materials: ArrayLike | None = None
    excluded: ArrayLike = False
    edits: Collection[Literal["move", "split", "delete"]] = ("move", "split", "delete")


@dataclass(eq=False)
class Instance:
    """One placement of a mesh.

    Attributes:
        mesh: A number in the scene's meshes.
        transform: A 4 by 4 or 3 by 4 matrix, which takes a column (x, y, z, 1) to metres, Y up.
        name: Its name, or the names from the root of a hierarchy down to it.
        positions: In place of the mesh's, for a pose.
        materials: In place of the mesh's, in the z-fight check.
        movable: Whether `fix` may move it.
    """

    mesh: int
    transform: ArrayLike | None = None
    name: str | Sequence[str] | None = None
    positions: ArrayLike | None = None
    materials: ArrayLike | None = None
    movable: bool = True


@dataclass(eq=False)
class Texture:
    """An image, as a material samples it.

    Attributes:
        image: Rows of RGB or RGBA bytes from the top down; or a PNG, JPEG, BMP or TGA as bytes or
            a path; or None if it cannot be had. A function that returns one of those is called,
            on another thread, only if a verdict or a page needs it. Textures share an image if
            they have the same path or object.
        role: "baked" is for occlusion and lightmaps.
        uv_set: The number of the set that it samples.
        transform: A 2 by 3 matrix, which takes a column (u, v, 1) to the image.
        wrap: What it shows beyond its edges, along u and along v.
    """

    image: Any
    role: Literal["colour", "baked", "normal", "other"] = "colour"
    uv_set: int = 0
    transform: ArrayLike | None = None
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")


@dataclass(eq=False)
class Material:
    """How faces are drawn. Whatever is not given is no evidence, and so excuses no fault.

    Attributes:
        name: For reports, rules and baselines.
        colour: Linear red, green and blue, which multiply the colour texture and vertex colours.
        textures: All that it has, so an empty list says that it has none.
        double_sided: Its back faces are drawn too.
        see_through: It is blended, cut out or glass, and so hides nothing.
        finish: Stands for all else that shows, such as roughness. Those that look alike share it.
    """

    name: str | None
    colour: Sequence[float] | None = None
    textures: Sequence[Texture] | None = None
    double_sided: bool = False
    see_through: bool = False
    finish: Hashable = None


@dataclass(eq=False)
class Scene:
    """A model. Its arrays must not change during a check. After a change, its report has no page.

    Attributes:
        meshes: Each has its UVs checked once, however often it is placed.
        instances: Without them, each mesh is placed once, as it is.
        materials: Meshes and instances give their numbers.
        name: What reports and baselines call it.
        uv_set_names: For reports.
        warnings: What was not read or only approximated, for reports to tell of.
    """

    meshes: Sequence[Mesh]
    instances: Sequence[Instance] | None = None
    materials: Sequence[Material] = ()
    name: str = "scene"
    uv_set_names: Sequence[str | None] = ()
    warnings: Sequence[str] = ()
