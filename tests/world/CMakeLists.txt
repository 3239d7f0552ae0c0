foreach(topic bodies pushing follow frames stress)
  add_unit_test(world_${topic} SOURCES ${topic}.c scene.c LIBRARIES test_support)
endforeach()
target_compile_definitions(test_world_follow PRIVATE SHARED_DIR="${OV2_SHARED_DIR}")
