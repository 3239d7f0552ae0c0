enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
find_package(CGAL REQUIRED)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
add_compile_definitions(SHARED_DIR="${OV2_SHARED_DIR}")

# The peer is built for this very CPU; overlap2d is the default build.
add_library(cgal_peer STATIC cgal_peer.cpp index_cgal.cpp)
target_link_libraries(cgal_peer PRIVATE CGAL::CGAL overlap2d::static)
target_compile_options(cgal_peer PRIVATE -march=native)

find_library(BOX2D_LIBRARY box2d)
find_library(CHIPMUNK_LIBRARY chipmunk)
add_library(box_peers STATIC index_box2d.cpp index_chipmunk.c)
target_link_libraries(box_peers PRIVATE ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY} overlap2d::static)
target_compile_options(box_peers PRIVATE -march=native)

add_executable(bench_index_boxes index_boxes.c)
target_link_libraries(bench_index_boxes PRIVATE box_peers overlap2d::static)
add_executable(bench_pairs pairs.c pairs_box2d.cpp)
target_link_libraries(bench_pairs PRIVATE ${BOX2D_LIBRARY} overlap2d::static)
add_executable(bench_index_triangles index_triangles.c)
target_link_libraries(bench_index_triangles PRIVATE cgal_peer overlap2d_internal)
add_executable(bench_triangles triangles.c)
target_link_libraries(bench_triangles PRIVATE cgal_peer overlap2d::static)
find_path(GEOS_INCLUDE_DIR geos_c.h)
find_library(GEOS_LIBRARY geos_c)
add_executable(bench_polygons polygons.c ../tests/support/geos_peer.c ../tests/support/rings.c)
target_include_directories(bench_polygons SYSTEM PRIVATE ${GEOS_INCLUDE_DIR})
target_link_libraries(bench_polygons PRIVATE overlap2d::static ${GEOS_LIBRARY})
add_executable(bench_audit audit.c models.c process.c)
find_library(JANSSON_LIBRARY jansson)
target_link_libraries(bench_audit PRIVATE overlap2d::static ${JANSSON_LIBRARY})
target_compile_definitions(bench_audit PRIVATE _DEFAULT_SOURCE)
add_executable(bench_uv uv.c uv_layouts.c process.c)
target_link_libraries(bench_uv PRIVATE overlap2d::static ${JANSSON_LIBRARY})
target_compile_definitions(bench_uv PRIVATE _DEFAULT_SOURCE)
add_executable(bench_baseline baseline.c process.c)
target_link_libraries(bench_baseline PRIVATE overlap2d::static)
target_compile_definitions(bench_baseline PRIVATE _DEFAULT_SOURCE)
find_package(ZLIB REQUIRED)
add_executable(bench_fbx fbx.c ../tests/formats/fbx_encoder.c)
target_link_libraries(bench_fbx PRIVATE overlap2d_internal ${ASSIMP_LIBRARY} ZLIB::ZLIB)
add_executable(bench_growth growth.c ../tests/audit/hard_scenes.c)
target_link_libraries(bench_growth PRIVATE overlap2d::static)
add_executable(bench_cancel cancel.c ../tests/audit/hard_scenes.c)
target_link_libraries(bench_cancel PRIVATE overlap2d::static)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libgvc)
add_executable(bench_separate separate.c)
target_link_libraries(bench_separate PRIVATE PkgConfig::GRAPHVIZ overlap2d::static)

add_executable(bench_separate_growth separate_growth.c)
target_link_libraries(bench_separate_growth PRIVATE overlap2d::static)
add_executable(bench_step step.c)
target_link_libraries(bench_step PRIVATE overlap2d::static)
target_compile_definitions(bench_step PRIVATE _DEFAULT_SOURCE)

add_library(world_peer STATIC world_box2d.cpp)
target_link_libraries(world_peer PRIVATE ${BOX2D_LIBRARY} overlap2d::static)
target_compile_options(world_peer PRIVATE -march=native)
add_executable(bench_world_queries world_queries.c)
target_link_libraries(bench_world_queries PRIVATE world_peer overlap2d::static)
add_executable(bench_world_frames world_frames.c)
target_link_libraries(bench_world_frames PRIVATE world_peer overlap2d::static)
target_compile_definitions(bench_world_frames PRIVATE _DEFAULT_SOURCE)

add_executable(bench_follow follow.c)
target_link_libraries(bench_follow PRIVATE overlap2d::static)
target_compile_definitions(bench_follow PRIVATE _DEFAULT_SOURCE)

add_custom_target(run_benchmarks USES_TERMINAL VERBATIM
                  COMMAND bench_triangles
                  COMMAND bench_polygons
                  COMMAND bench_pairs
                  COMMAND bench_index_boxes
                  COMMAND bench_index_triangles
                  COMMAND bench_audit $<TARGET_FILE:overlap2d>
                  COMMAND bench_uv $<TARGET_FILE:overlap2d>
                  COMMAND bench_fbx
                  COMMAND bench_baseline $<TARGET_FILE:overlap2d>
                  COMMAND bench_growth "doubled sheet" "sides of two cylinders" "boxes at the origin"
                          "crossing planks" "planks of two floors"
                  COMMAND bench_cancel
                  COMMAND bench_separate
                  COMMAND bench_separate_growth
                  COMMAND bench_world_queries
                  COMMAND bench_world_frames
                  COMMAND bench_follow
                  COMMAND bench_step
                  DEPENDS overlap2d)
