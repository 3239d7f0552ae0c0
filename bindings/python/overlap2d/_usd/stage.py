"""Walks a stage, and places what a final render would draw."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from pxr import Sdf, Tf, Usd, UsdGeom, UsdShade, UsdSkel

from .._errors import ReadError
from .._library import text_of
from .._scene import Instance, Mesh, Scene
from .materials import Materials
from .meshes import UvSets, is_readable, mesh_of, shared_path

_Z_UP_TO_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
_NOT_RENDERED = (UsdGeom.Tokens.guide, UsdGeom.Tokens.proxy)
_MOST_PLACEMENTS = 1 << 22


class _Placed(NamedTuple):
    prim: Any
    matrix: Any
    names: tuple[str, ...]


def _why(fault: Any) -> str:
    reasons = "; ".join(str(getattr(each, "commentary", each)).strip() for each in fault.args)
    return text_of(" ".join(reasons.split()).encode())


def open_stage(path: str) -> Any:
    try:
        os.stat(path)
        stage = Usd.Stage.Open(path, Usd.Stage.LoadAll)
    except OSError as fault:
        raise ReadError(f"cannot open: {fault.strerror}") from None
    except Tf.ErrorException as fault:
        raise ReadError(_why(fault)) from None
    return stage


def scene_of(stage: Any, name: str, time: float | None) -> Scene:
    # A layer that is missing takes its geometry with it, and unchecked never means passed.
    for fault in stage.GetCompositionErrors():
        raise ReadError(text_of(" ".join(str(fault).split()).encode()))
    reader = _Reader(Usd.TimeCode.EarliestTime() if time is None else Usd.TimeCode(time))
    to_metres = np.diag([UsdGeom.GetStageMetersPerUnit(stage)] * 3 + [1.0])
    if UsdGeom.GetStageUpAxis(stage) == UsdGeom.Tokens.z:
        to_metres = to_metres @ _Z_UP_TO_Y_UP
    try:
        roots = _children_of(stage.GetPseudoRoot())
        placed = [each for root in roots for each in reader.walk(root, np.eye(4), ())]
        return reader.scene(placed, to_metres, name)
    except Tf.ErrorException as fault:
        raise ReadError(_why(fault)) from None


def _children_of(prim: Any) -> list[Any]:
    """The usual traversal misses what is not loaded, and prototypes under an `over`."""
    children = prim.GetFilteredChildren(Usd.TraverseInstanceProxies(Usd.PrimIsActive))
    return [child for child in children if child.GetSpecifier() == Sdf.SpecifierDef]


class _Reader:
    def __init__(self, time: Any) -> None:
        self._time = time
        self._uv_sets = UvSets()
        self._materials = Materials(self._uv_sets, time)
        self._hidden = 0
        self._unread: Counter[str] = Counter()
        self._instancers: list[Any] = []

    def walk(self, prim: Any, above: Any, names: tuple[str, ...]) -> Iterator[_Placed]:
        imageable = UsdGeom.Imageable(prim)
        # Nothing shows under an invisible prim, but a child may have a purpose of its own.
        if imageable and (
            imageable.GetVisibilityAttr().Get(self._time) == UsdGeom.Tokens.invisible
            or (prim.IsA(UsdGeom.Boundable) and imageable.ComputePurpose() in _NOT_RENDERED)
        ):
            self._hidden += 1
            return
        if not prim.IsLoaded():
            raise ReadError(f"{prim.GetPath()}: its payload is not loaded")
        if prim.IsA(UsdShade.Shader):
            self._materials.note_shader(prim)
        matrix, xformable = above, UsdGeom.Xformable(prim)
        if xformable:
            own = np.array(xformable.GetLocalTransformation(self._time)).T
            matrix = own if xformable.GetResetXformStack() else above @ own
        names = (*names, prim.GetName())
        if prim.IsA(UsdGeom.PointInstancer):
            # What lies under one is drawn only as its prototypes.
            yield from self._scatter(UsdGeom.PointInstancer(prim), matrix, names)
            return
        if is_readable(prim):
            yield _Placed(prim, matrix, names)
        elif prim.IsA(UsdGeom.Gprim) and not (prim.IsA(UsdGeom.Curves) or prim.IsA(UsdGeom.Points)):
            self._unread[prim.GetTypeName()] += 1
        for child in _children_of(prim):
            yield from self.walk(child, matrix, names)

    def _scatter(self, instancer: Any, matrix: Any, names: tuple[str, ...]) -> Iterator[_Placed]:
        path, stage = instancer.GetPath(), instancer.GetPrim().GetStage()
        if path in self._instancers:
            raise ReadError(f"{path}: it is among its own prototypes")
        self._instancers.append(path)
        prototypes = []
        for target in instancer.GetPrototypesRel().GetTargets():
            if not stage.GetPrimAtPath(target):
                raise ReadError(f"{path}: its prototype {target} does not exist")
            prototypes.append(list(self.walk(stage.GetPrimAtPath(target), np.eye(4), ())))
        self._instancers.pop()
        chosen = instancer.GetProtoIndicesAttr().Get(self._time) or []
        time = self._first_sample(instancer)
        transforms = instancer.ComputeInstanceTransformsAtTime(
            time, time, instancer.ExcludeProtoXform, instancer.IgnoreMask
        )
        if len(transforms) != len(chosen):
            raise ReadError(f"{path}: its arrays disagree with its protoIndices or its prototypes")
        if sum(len(prototypes[number]) for number in chosen) > _MOST_PLACEMENTS:
            raise ReadError(f"{path}: it places more than {_MOST_PLACEMENTS} meshes")
        shown = instancer.ComputeMaskAtTime(time) or [True] * len(chosen)
        for number, (prototype, transform) in enumerate(zip(chosen, np.array(transforms))):
            for prim, own, (root, *below) in prototypes[prototype] if shown[number] else ():
                # The number comes first, so that a suffix such as _LOD0 still ends the name.
                yield _Placed(
                    prim, matrix @ transform.T @ own, (*names, f"[{number}]", root, *below)
                )

    def _first_sample(self, instancer: Any) -> Any:
        """From the earliest time of all, velocities would carry the instances infinitely far."""
        samples = instancer.GetPositionsAttr().GetTimeSamples()
        return Usd.TimeCode(samples[0]) if samples and self._time.IsEarliestTime() else self._time

    def scene(self, placed: list[_Placed], to_metres: Any, name: str) -> Scene:
        uv_sets, materials = self._uv_sets, self._materials
        meshes: list[Mesh] = []
        numbers: dict[Any, int] = {}  # by the path of a prim in its prototype
        placements: dict[Any, Instance] = {}  # by the path of a prim
        instances = []
        deformed = 0
        for prim, matrix, names in placed:
            if prim.GetPath() not in placements:
                shared = shared_path(prim)
                if shared in numbers:
                    # An instance may bind other materials than its prototype's first did.
                    face_count = len(np.asarray(meshes[numbers[shared]].face_sizes))
                    bound = materials.bound(prim, face_count)
                else:
                    numbers[shared] = len(meshes)
                    meshes.append(mesh_of(prim, self._time, uv_sets, materials))
                    bound = np.asarray(meshes[-1].materials)
                    deformed += prim.HasAPI(UsdSkel.BindingAPI)
                drawn = materials.as_drawn(prim, bound)
                placements[prim.GetPath()] = Instance(numbers[shared], materials=drawn)
            transform = to_metres @ matrix
            instances.append(replace(placements[prim.GetPath()], transform=transform, name=names))
        warnings = [
            f"{count} {kind} prims were not checked" for kind, count in self._unread.items()
        ]
        if deformed:
            warnings.append(f"{deformed} skinned meshes were checked as they were bound, unposed")
        if self._hidden:
            warnings.append(f"{self._hidden} prims are invisible, proxies or guides, and left out")
        return Scene(meshes, instances, materials.listed, name, uv_sets.names, warnings)
