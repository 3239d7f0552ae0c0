add_library(formats_fixtures STATIC fixture.c fbx_encoder.c gltf_fixture.c in_parts.c)
target_include_directories(formats_fixtures PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(formats_fixtures PUBLIC overlap2d_internal)
target_compile_definitions(formats_fixtures PRIVATE COMMAND="$<TARGET_FILE:overlap2d>")
add_dependencies(formats_fixtures overlap2d)

set(topics number file model obj obj_errors obj_materials obj_parts gltf_files gltf_meshes
    gltf_materials gltf_scenes gltf_poses gltf_errors layout naming opacity stl ply images missing
    gltf_looks obj_looks rounding listing fbx fbx_damage)
foreach(topic ${topics})
  add_unit_test(formats_${topic} SOURCES ${topic}.c LIBRARIES formats_fixtures)
endforeach()
foreach(topic fbx fbx_damage)
  target_compile_definitions(test_formats_${topic} PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
add_unit_test(formats_gltf_large SOURCES gltf_large.c LIBRARIES formats_fixtures test_support)
add_unit_test(formats_fbx_exports PUBLIC_DATA SOURCES fbx_exports.c LIBRARIES formats_fixtures)
target_compile_definitions(test_formats_fbx_exports PRIVATE SHARED_DIR="${OV2_SHARED_DIR}")
find_package(ZLIB QUIET)
add_unit_test(formats_inflate NEEDS ZLIB_FOUND SOURCES inflate.c
              LIBRARIES formats_fixtures ZLIB::ZLIB)
use_german_locale(formats_number)

add_library(patching STATIC patching.c)
target_link_libraries(patching PUBLIC formats_fixtures)
add_unit_test(formats_gltf_patch SOURCES gltf_patch.c gltf_layouts.c
              LIBRARIES patching ${JANSSON_LIBRARY})
add_unit_test(formats_obj_patch SOURCES obj_patch.c LIBRARIES patching)

if(OV2_HAS_STB)
  add_library(image_encoder STATIC image_encoder.c)
  target_link_libraries(image_encoder PUBLIC formats_fixtures)
  # stb_image_write shifts bits out of an int.
  target_compile_options(image_encoder PRIVATE -fno-sanitize=shift -Wno-unused-function)
endif()
add_unit_test(formats_pixels NEEDS OV2_HAS_STB SOURCES pixels.c LIBRARIES image_encoder)
add_unit_test(formats_worker NEEDS OV2_HAS_WORKER SOURCES worker.c LIBRARIES formats_fixtures)
foreach(topic dae assimp_files)
  add_unit_test(formats_${topic} NEEDS OV2_HAS_ASSIMP SOURCES ${topic}.c LIBRARIES formats_fixtures)
endforeach()
add_unit_test(formats_meshopt NEEDS OV2_HAS_MESHOPT SOURCES meshopt.c LIBRARIES formats_fixtures)
if(OV2_HAS_DRACO)
  add_library(draco_encoder STATIC draco_encoder.cpp)
  target_link_libraries(draco_encoder PUBLIC overlap2d_internal)
  target_compile_features(draco_encoder PRIVATE cxx_std_17)
endif()
add_unit_test(formats_draco NEEDS OV2_HAS_DRACO SOURCES draco.c
              LIBRARIES formats_fixtures draco_encoder)
