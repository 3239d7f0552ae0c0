# These see only the public header, and link the shared library.
find_package(Threads REQUIRED)
add_library(model_helpers STATIC helpers.c)
target_link_libraries(model_helpers PUBLIC overlap2d::model test_unit Threads::Threads)
target_compile_definitions(model_helpers PUBLIC COMMAND="$<TARGET_FILE:overlap2d>"
                           PROJECT_DIR="${PROJECT_SOURCE_DIR}" SHARED_DIR="${OV2_SHARED_DIR}"
                           SANITIZED=$<BOOL:${OV2_SANITIZE}> _XOPEN_SOURCE=700)
add_dependencies(model_helpers overlap2d)

foreach(topic sources arrays joined reports baselines hosts projects fixes)
  add_unit_test(model_${topic} SOURCES ${topic}.c LIBRARIES model_helpers)
endforeach()
use_german_locale(model_hosts)
add_unit_test(model_public_data PUBLIC_DATA NEEDS OV2_HAS_ASSIMP OV2_HAS_DRACO OV2_HAS_MESHOPT
              SOURCES public_data.c LIBRARIES model_helpers)
add_unit_test(model_zfight_labels PUBLIC_DATA NEEDS OV2_HAS_ASSIMP SOURCES zfight_labels.c
              LIBRARIES model_helpers)

# It links the internal library, since the linker can only wrap the calls of what it links.
if(NOT APPLE)
  add_unit_test(model_allocations SOURCES allocations.c helpers.c LIBRARIES overlap2d_internal
                "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
  target_compile_definitions(test_model_allocations PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
endif()
