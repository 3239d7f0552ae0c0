"""Bound materials, with what UsdPreviewSurface says of their looks."""

from __future__ import annotations

import functools
import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from pxr import Ar, UsdGeom, UsdShade

from .._errors import ReadError
from .._scene import Material, Texture
from .meshes import UvSets, shared_path

if TYPE_CHECKING:
    from .._library import Array

_ROLES: dict[str, Any] = {"diffuseColor": "colour", "occlusion": "baked", "normal": "normal"}
_WRAPS: dict[str, Any] = {"repeat": "repeat", "clamp": "clamp", "mirror": "mirror"}
_DEFAULT_COLOUR = (0.18, 0.18, 0.18)


class _NotPreviewError(Exception):
    """The network has a node whose effect is not known."""


def _read_asset(path: str) -> bytes | None:
    asset = Ar.GetResolver().OpenAsset(Ar.ResolvedPath(path))
    return bytes(asset.GetBuffer()) if asset else None


class Materials:
    def __init__(self, uv_sets: UvSets, time: Any) -> None:
        self.listed: list[Material] = []
        self._uv_sets, self._time = uv_sets, time
        self._numbers: dict[Any, int] = {}
        self._two_sided: dict[int, int] = {}
        self._images: dict[str, Any] = {}
        self._unknown = {-1}

    def bound(self, prim: Any, face_count: int) -> Array:
        """A number for each face."""
        numbers = np.full(face_count, self._number(prim, prim), np.int32)
        for subset in UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets():
            faces = np.array(subset.GetIndicesAttr().Get(self._time) or (), np.intp)
            if len(faces) and not 0 <= faces.min() <= faces.max() < face_count:
                raise ReadError(f"{subset.GetPath()}: an index is not among the {face_count} faces")
            numbers[faces] = self._number(subset.GetPrim(), prim)
        return numbers

    def note_shader(self, prim: Any) -> None:
        shader = UsdShade.Shader(prim)
        if shader.GetShaderId() == "UsdPrimvarReader_float2":
            self._uv_sets.sampled.add(str(self._source(shader, "varname")))

    def is_unknown(self, numbers: Array) -> bool:
        return not self._unknown.isdisjoint(np.unique(numbers).tolist())

    def as_drawn(self, prim: Any, numbers: Array) -> Array:
        """In USD it is a prim that is double-sided, so a material may be drawn both ways."""
        if not UsdGeom.Gprim(prim).GetDoubleSidedAttr().Get(self._time):
            return numbers
        used, places = np.unique(numbers, return_inverse=True)
        for number in used.tolist():
            if number not in self._two_sided:
                self._two_sided[number] = len(self.listed)
                plain = self.listed[number] if number >= 0 else Material(None)
                self.listed.append(replace(plain, double_sided=True))
        return np.array([self._two_sided[number] for number in used.tolist()], np.int32)[places]

    def _number(self, prim: Any, mesh: Any) -> int:
        material, _ = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial(
            UsdShade.Tokens.preview
        )
        if not material:
            return -1
        own = material.GetPrim()
        key = shared_path(own)
        if key not in self._numbers:
            self._numbers[key] = len(self.listed)
            try:
                self.listed.append(self._preview(material, mesh))
            except _NotPreviewError:
                self._unknown.add(len(self.listed))
                self.listed.append(Material(own.GetName()))
        return self._numbers[key]

    def _source(self, shader: Any, name: str) -> Any:
        """The input's value, or the output of another shader that gives it."""
        own = shader.GetInput(name)
        for attribute in own.GetValueProducingAttributes() if own else ():
            is_output = UsdShade.Output.IsOutput(attribute)
            return UsdShade.Output(attribute) if is_output else attribute.Get(self._time)
        return None

    def _value(self, shader: Any, name: str, default: Any) -> Any:
        value = self._source(shader, name)
        if isinstance(value, UsdShade.Output):
            raise _NotPreviewError
        return default if value is None else value

    def _preview(self, material: Any, mesh: Any) -> Material:
        surface = material.ComputeSurfaceSource()[0]
        if not surface or surface.GetShaderId() != "UsdPreviewSurface":
            raise _NotPreviewError
        colour: Any = _DEFAULT_COLOUR
        textures, finish, opacity = [], [], 1.0
        for name in sorted(each.GetBaseName() for each in surface.GetInputs()):
            value = self._source(surface, name)
            if isinstance(value, UsdShade.Output):
                sampler = UsdShade.Shader(value.GetPrim())
                textures.append(self._texture(sampler, _ROLES.get(name, "other"), mesh))
                scale = tuple(self._value(sampler, "scale", (1, 1, 1, 1)))
                bias = tuple(self._value(sampler, "bias", (0, 0, 0, 0)))
                finish.append((name, value.GetBaseName(), scale, bias))
                colour = (1, 1, 1) if name == "diffuseColor" else colour
                opacity = 0 if name == "opacity" else opacity
            elif name == "diffuseColor" and value is not None:
                if np.shape(value) != (3,):
                    raise _NotPreviewError
                colour = tuple(value)
            elif value is not None:
                finish.append((name, str(value), (), ()))
                if name == "opacity":
                    opacity = value if isinstance(value, float) else 0
        name = material.GetPrim().GetName()
        return Material(name, colour, textures, see_through=opacity < 1, finish=tuple(finish))

    def _texture(self, sampler: Any, role: Any, mesh: Any) -> Texture:
        if sampler.GetShaderId() != "UsdUVTexture":
            raise _NotPreviewError
        asset = self._value(sampler, "file", None)
        path = getattr(asset, "resolvedPath", "")
        image = (
            self._images.setdefault(path, functools.partial(_read_asset, path)) if path else None
        )
        reader, transform = self._upstream(sampler, "st"), None
        if reader.GetShaderId() == "UsdTransform2d":
            reader, transform = self._upstream(reader, "in"), self._transform(reader)
        if reader.GetShaderId() != "UsdPrimvarReader_float2":
            raise _NotPreviewError
        primvar = str(self._value(reader, "varname", ""))
        known = [each.GetPrimvarName() for each in self._uv_sets.primvars_of(mesh)]
        if primvar not in known:
            raise _NotPreviewError
        uv_set = self._uv_sets.number_of(primvar, primvar == known[0])
        along_u, along_v = (self._value(sampler, name, "") for name in ("wrapS", "wrapT"))
        wrap = _WRAPS.get(along_u, "unknown"), _WRAPS.get(along_v, "unknown")
        return Texture(image, role, uv_set, transform, wrap)

    def _upstream(self, shader: Any, name: str) -> Any:
        output = self._source(shader, name)
        if not isinstance(output, UsdShade.Output):
            raise _NotPreviewError
        return UsdShade.Shader(output.GetPrim())

    def _transform(self, shader: Any) -> list[list[float]]:
        """It scales, then turns counter-clockwise, then moves."""
        angle = math.radians(self._value(shader, "rotation", 0))
        wide, high = self._value(shader, "scale", (1, 1))
        right, up = self._value(shader, "translation", (0, 0))
        cosine, sine = math.cos(angle), math.sin(angle)
        return [[wide * cosine, -high * sine, right], [wide * sine, high * cosine, up]]
