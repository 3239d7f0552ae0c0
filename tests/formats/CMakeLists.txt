add_library(formats_fixtures STATIC fixture.c gltf_fixture.c)
target_include_directories(formats_fixtures PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(formats_fixtures PUBLIC overlap2d_formats)

foreach(topic number file model obj obj_errors obj_materials gltf_files gltf_meshes gltf_materials
        gltf_scenes gltf_poses gltf_errors layout naming opacity)
  add_unit_test(formats_${topic} SOURCES ${topic}.c LIBRARIES formats_fixtures)
endforeach()
