"""What a material's nodes say of its looks. What they leave in doubt excuses no fault."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Callable

import bpy
import numpy as np

from .arrays import Array, Drawn
from .library import overlap2d
from .names import Name

_WRAPS: dict[str, Any] = {"REPEAT": "repeat", "EXTEND": "clamp", "MIRROR": "mirror"}
_CLEAR_NODES = {"BSDF_TRANSPARENT", "BSDF_GLASS", "BSDF_REFRACTION"}
# With only these, a material looks the same wherever it is.
_EVEN_NODES = {"OUTPUT_MATERIAL", "EMISSION", "MIX_SHADER", "ADD_SHADER", "RGB", "VALUE", "REROUTE"}


class _UnknownLookError(Exception):
    pass


def pixels_of(name: Name) -> Array | None:
    """Only on the main thread."""
    image = name.find_in(bpy.data.images)
    if not image or image.source not in {"FILE", "GENERATED"} or image.is_float:
        return None
    width, height = image.size
    if image.channels != 4 or not width * height:
        return None
    values = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(values)
    pixels: Array = (values * 255 + 0.5).astype(np.uint8).reshape(height, width, 4)
    return pixels[::-1]


class Materials:
    def __init__(self, engine: str) -> None:
        self._engine = engine
        self._listed: list[overlap2d.Material] = []
        self._numbers: dict[Name, int] = {}
        self._read_for: set[tuple[Any, ...]] = set()
        self.uneven: set[int] = set()  # those that vary over a surface in a way that is not known

    def numbers(self, slots: Sequence[Any], drawn: Drawn) -> tuple[int, ...]:
        for material in filter(None, slots):
            use = (Name.of(material), *drawn.uv_maps, drawn.render_set, drawn.colour_name)
            if use not in self._read_for:
                self._read_for.add(use)
                self._add(Name.of(material), *self._read(material, drawn))
        return tuple(self._numbers[Name.of(each)] if each else -1 for each in slots) or (-1,)

    def _add(self, name: Name, material: overlap2d.Material, is_even: bool) -> None:
        number = self._numbers.setdefault(name, len(self._listed))
        if number == len(self._listed):
            self._listed.append(material)
        # Nodes name their layers, and on another mesh those may have other numbers.
        sets = [
            [each.uv_set for each in one.textures or ()] for one in (material, self._listed[number])
        ]
        if not is_even or sets[0] != sets[1]:
            self._listed[number] = replace(material, colour=None, textures=None)
            self.uneven.add(number)

    def _read(self, material: Any, drawn: Drawn) -> tuple[overlap2d.Material, bool]:
        plain = overlap2d.Material(material.name, double_sided=not material.use_backface_culling)
        if not material.use_nodes:
            *colour, alpha = material.diffuse_color
            finish = material.metallic, material.roughness, material.specular_intensity
            flat = replace(plain, colour=colour, textures=(), see_through=alpha < 1, finish=finish)
            return flat, True
        output = material.node_tree.get_output_node(self._engine)
        nodes = _nodes_before(output)
        plain.see_through = any(_is_clear(node, material) for node in nodes)
        try:
            return _principled(plain, output, drawn), True
        except _UnknownLookError:
            is_even = all(
                node.type in _EVEN_NODES or node.type.startswith("BSDF") for node in nodes
            )
            return replace(plain, textures=()), is_even

    def for_audit(self, load: Callable[[Name], Array | None]) -> list[overlap2d.Material]:
        loader = functools.cache(lambda name: functools.partial(load, name))
        return [
            replace(each, textures=[replace(one, image=loader(one.image)) for one in each.textures])
            if each.textures
            else each
            for each in self._listed
        ]


def _nodes_before(last: Any) -> list[Any]:
    nodes = [last] if last else []
    for node in nodes:
        for source in (link.from_node for socket in node.inputs for link in socket.links):
            if source not in nodes:
                nodes.append(source)
    return nodes


def _is_clear(node: Any, material: Any) -> bool:
    if node.type != "BSDF_PRINCIPLED":
        return node.type in _CLEAR_NODES
    alpha = node.inputs["Alpha"]
    glass = node.inputs.get("Transmission") or node.inputs["Transmission Weight"]
    heeds_alpha = bpy.app.version >= (4, 2) or material.blend_method != "OPAQUE"
    is_faded = heeds_alpha and (alpha.is_linked or alpha.default_value < 1)
    return bool(is_faded or glass.is_linked or glass.default_value > 0)


def _link_into(socket: Any) -> Any:
    link = socket.links[0] if socket.is_linked else None
    if link and (link.is_muted or link.from_node.mute):
        raise _UnknownLookError
    return (
        _link_into(link.from_node.inputs[0]) if link and link.from_node.type == "REROUTE" else link
    )


def _value_of(socket: Any) -> Any:
    if socket.is_linked:
        raise _UnknownLookError
    value: Any = getattr(socket, "default_value", None)
    return tuple(value) if hasattr(value, "__len__") else value


def _principled(plain: overlap2d.Material, output: Any, drawn: Drawn) -> overlap2d.Material:
    link = output and _link_into(output.inputs["Surface"])
    if (
        not link
        or link.from_node.type != "BSDF_PRINCIPLED"
        or output.inputs["Displacement"].is_linked
    ):
        raise _UnknownLookError
    colour, textures = (1.0, 1.0, 1.0), []
    finish: list[Any] = []
    for socket in link.from_node.inputs:
        is_colour, source = socket.name == "Base Color", _link_into(socket)
        if not source and is_colour:
            colour = _value_of(socket)[:3]
        elif not source:
            finish.append(_value_of(socket))
        elif is_colour and _is_render_colour(source, drawn):
            finish.append("vertex colours")
        else:
            texture, way = _texture(source, "colour" if is_colour else "other", drawn)
            textures.append(texture)
            finish.append((socket.name, way))
    return replace(plain, colour=colour, textures=textures, finish=tuple(finish))


def _is_render_colour(link: Any, drawn: Drawn) -> bool:
    node = link.from_node
    return node.type == "VERTEX_COLOR" and node.layer_name in ("", drawn.colour_name)


def _texture(link: Any, role: Any, drawn: Drawn) -> tuple[overlap2d.Texture, tuple[Any, ...]]:
    """Also gives what is done to its texels on their way."""
    node, way = link.from_node, [link.from_socket.name]
    if node.type == "NORMAL_MAP":
        role, link = "normal", _link_into(node.inputs["Color"])
        way += [node.space, _value_of(node.inputs["Strength"])]
    elif node.type in {"SEPARATE_COLOR", "SEPRGB"}:
        role, link = "other", _link_into(node.inputs[0])
    node = link and link.from_node
    if not node or node.type != "TEX_IMAGE" or not node.image or node.projection != "FLAT":
        raise _UnknownLookError
    source, transform = _link_into(node.inputs["Vector"]), None
    if source and source.from_node.type == "MAPPING":
        mapping = source.from_node
        source, transform = _link_into(mapping.inputs["Vector"]), _transform(mapping)
    wrap = _WRAPS.get(node.extension, "unknown")
    uv_set = _uv_set(source, drawn)
    return overlap2d.Texture(Name.of(node.image), role, uv_set, transform, (wrap, wrap)), tuple(way)


def _uv_set(link: Any, drawn: Drawn) -> int:
    if not link or (link.from_node.type == "TEX_COORD" and link.from_socket.name == "UV"):
        return drawn.render_set
    if link.from_node.type != "UVMAP" or link.from_node.uv_map not in ("", *drawn.uv_maps):
        raise _UnknownLookError
    return (
        list(drawn.uv_maps).index(link.from_node.uv_map)
        if link.from_node.uv_map
        else drawn.render_set
    )


def _transform(mapping: Any) -> list[list[float]]:
    move, turn, scale = (
        _value_of(mapping.inputs[name]) for name in ("Location", "Rotation", "Scale")
    )
    if mapping.vector_type != "POINT" or turn[0] or turn[1]:
        raise _UnknownLookError
    cosine, sine = math.cos(turn[2]), math.sin(turn[2])
    return [
        [scale[0] * cosine, -scale[1] * sine, move[0]],
        [scale[0] * sine, scale[1] * cosine, move[1]],
    ]
