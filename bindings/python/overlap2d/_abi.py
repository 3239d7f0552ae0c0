"""The structs of the C headers. A test compares them with the recorded ABI."""

from __future__ import annotations

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_long
from ctypes import c_size_t as size_t
from ctypes import c_uint32 as uint32
from ctypes import c_uint64 as uint64
from ctypes import c_void_p as pointer
from typing import Any

NONE = 0xFFFFFFFF
MOST_AXES = 64

Vector = c_double * 3
Texts = POINTER(c_char_p)
Write = CFUNCTYPE(c_bool, pointer, pointer, size_t)
LoadImage = CFUNCTYPE(c_bool, pointer, uint32, pointer)
ReleaseImage = CFUNCTYPE(None, pointer, pointer)


def _struct(c_name: str, /, **members: Any) -> Any:
    return type(c_name, (ctypes.Structure,), {"_fields_": list(members.items())})


def sized(struct: Any, **members: Any) -> Any:
    """A struct that starts with its own size."""
    return struct(size=ctypes.sizeof(struct), **members)


Error = _struct("ov2_error", status=c_int, message=c_char * 252)
ModelError = _struct("ov2_model_error", status=c_int, cause=c_int, message=c_char * 512)
Allocator = _struct("ov2_allocator", resize=pointer, user=pointer)
Scheduler = _struct("ov2_scheduler", run=pointer, user=pointer)
Progress = _struct("ov2_progress", report=pointer, user=pointer)
Sink = _struct("ov2_sink", write=Write, user=pointer)

Batch = _struct(
    "ov2_batch",
    kind=c_int,
    type=c_int,
    count=size_t,
    x=pointer,
    y=pointer,
    stride=size_t,
    indices=pointer,
    vertex_count=size_t,
)
PushOptions = _struct(
    "ov2_push_options",
    size=size_t,
    gap=c_double,
    low=c_double * 2,
    high=c_double * 2,
    axes=c_int,
    max_step=c_double,
    effort=c_double,
    ride=c_bool,
    keep_order=c_bool,
)

Vectors = _struct("ov2_vectors", data=pointer, count=size_t, stride=size_t, type=c_int)
UvSet = _struct("ov2_uv_set", coordinates=Vectors, indices=pointer, divisor=uint32)
Attribute = _struct("ov2_attribute", values=Vectors, indices=pointer)
Variant = _struct("ov2_variant", object=uint32, level=uint32)
Section = _struct("ov2_section", first_face=uint32, variant=Variant, excluded=c_bool)
Mesh = _struct(
    "ov2_mesh",
    size=size_t,
    positions=Vectors,
    face_count=size_t,
    face_sizes=pointer,
    indices=pointer,
    face_materials=pointer,
    uv_sets=POINTER(UvSet),
    uv_set_count=size_t,
    variant=Variant,
    excluded=c_bool,
    normals=Attribute,
    colours=Attribute,
    rounding=c_double,
    sections=POINTER(Section),
    section_count=size_t,
    material_variants=pointer,
    material_variant_count=size_t,
)
Texture = _struct(
    "ov2_texture",
    size=size_t,
    role=c_int,
    image=uint32,
    uv_set=uint32,
    transform=pointer,
    wrap_u=c_int,
    wrap_v=c_int,
    tangent_space=c_bool,
)
Material = _struct(
    "ov2_material",
    size=size_t,
    double_sided=c_bool,
    untextured=c_bool,
    uv_transforms=pointer,
    uv_transform_count=size_t,
    see_through=c_bool,
    texture_size=uint32 * 2,
    textures=POINTER(Texture),
    texture_count=size_t,
    lists_all_textures=c_bool,
    has_colour=c_bool,
    colour=Vector,
    finish=uint64,
    opaque_alpha=c_double,
)
Instance = _struct(
    "ov2_instance",
    size=size_t,
    mesh=uint32,
    transform=pointer,
    positions=Vectors,
    variant=Variant,
    excluded=c_bool,
    face_materials=pointer,
)
Image = _struct("ov2_image", width=uint32, height=uint32, pixels=pointer)
ImageSource = _struct("ov2_image_source", load=LoadImage, release=ReleaseImage, user=pointer)
Scene = _struct(
    "ov2_scene",
    size=size_t,
    meshes=POINTER(Mesh),
    mesh_count=size_t,
    materials=POINTER(Material),
    material_count=size_t,
    instances=POINTER(Instance),
    instance_count=size_t,
    images=ImageSource,
)
Node = _struct("ov2_node", name=c_char_p, parent=uint32)
SceneNames = _struct(
    "ov2_scene_names",
    size=size_t,
    meshes=Texts,
    materials=Texts,
    uv_sets=Texts,
    uv_set_count=size_t,
    nodes=POINTER(Node),
    node_count=size_t,
    instance_nodes=pointer,
)

Camera = _struct(
    "ov2_camera",
    near_plane=c_double,
    far_plane=c_double,
    distance=c_double,
    depth_bits=uint32,
    reversed=c_bool,
)
AuditOptions = _struct(
    "ov2_audit_options",
    size=size_t,
    checks=uint32,
    scope=c_int,
    profile=c_int,
    ignored=uint32,
    uv_set=uint32,
    resolution=uint32,
    texture_sizes=c_bool,
    texels_per_unit=c_double,
    padding=c_double,
    wrap=c_bool,
    min_area=c_double,
    require_uvs=c_bool,
    gap=c_double,
    min_width=c_double,
    max_angle=c_double,
    camera=Camera,
    keep_regions=c_bool,
    allocator=Allocator,
    scheduler=Scheduler,
    progress=Progress,
    evidence=uint32,
    double_sided=c_bool,
    has_ground=c_bool,
    ground=c_double,
    max_lightmap_size=size_t,
)
ModelOptions = _struct(
    "ov2_model_options",
    size=size_t,
    unit=c_double,
    include=Texts,
    include_count=size_t,
    exclude=Texts,
    exclude_count=size_t,
    allowed_folders=Texts,
    allowed_folder_count=size_t,
    texture_sizes=c_bool,
    no_limits=c_bool,
    worker=c_char_p,
    scheduler=Scheduler,
    threads=size_t,
    progress=Progress,
    image_folder=c_char_p,
    has_scene=c_bool,
    scene=uint32,
    name_is_path=c_bool,
    warnings=Texts,
    warning_count=size_t,
)
WriterOptions = _struct(
    "ov2_writer_options", size=size_t, colour=c_bool, every_finding=c_bool, command=c_char_p
)
Destination = _struct("ov2_destination", path=c_char_p, is_overlay=c_bool)

# Only as far as the region. The rest is read from the JSON.
Finding = _struct(
    "ov2_finding",
    kind=c_int,
    severity=c_int,
    reason=c_int,
    uv_set=uint32,
    lists=pointer,
    list_count=size_t,
    face_count=size_t,
    island_count=size_t,
    area=c_double,
    place=Vector,
    low=Vector,
    high=Vector,
    distance=c_double,
    uv_group=uint32,
    passing_resolution=uint32,
    normal=Vector,
    flickers_from=c_double,
    cure=c_double,
    triangles=pointer,
    triangle_count=size_t,
)

MeshLimits = _struct(
    "ov2_mesh_limits",
    size=size_t,
    no_moves=c_bool,
    no_splits=c_bool,
    no_deletions=c_bool,
    as_floats=c_bool,
    has_range=c_bool,
    low=Vector,
    high=Vector,
    step=Vector,
)
InstanceLimits = _struct("ov2_instance_limits", size=size_t, no_moves=c_bool, skinning=pointer)
RepairFilter = _struct("ov2_repair_filter", choose=pointer, user=pointer)
RepairOptions = _struct(
    "ov2_repair_options",
    size=size_t,
    max_move=c_double,
    meshes=POINTER(MeshLimits),
    instances=POINTER(InstanceLimits),
    filter=RepairFilter,
    before=pointer,
)
Edit = _struct(
    "ov2_edit",
    kind=c_int,
    reason=c_int,
    finding=uint32,
    mesh=uint32,
    instance=uint32,
    count=size_t,
    faces=pointer,
    corners=pointer,
    vertices=pointer,
    positions=pointer,
    move=Vector,
    largest_move=c_double,
)
Leftover = _struct("ov2_leftover", finding=uint32, obstacle=c_int)
FixOptions = _struct(
    "ov2_fix_options",
    size=size_t,
    reading=POINTER(ModelOptions),
    audit=POINTER(AuditOptions),
    settings=pointer,
    baseline=pointer,
    fail_on=c_int,
    dry_run=c_bool,
    max_move=c_double,
)
FixedFile = _struct("ov2_fixed_file", path=c_char_p, bytes=pointer, size=size_t)

# These are of native/native.h.
Job = _struct("ov2_py_job", spare_cores=c_long, cancelled=c_int, millionths=c_int)
Loop = _struct(
    "ov2_py_loop",
    operands=pointer * 3,
    strides=ctypes.c_ssize_t * MOST_AXES * 3,
    lengths=size_t * MOST_AXES,
    axes=size_t,
    count=size_t,
    answers=pointer,
    answer_size=size_t,
)
