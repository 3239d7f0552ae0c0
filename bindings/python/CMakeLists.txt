# The Python package's one shared library: both of ours, and its own loops. Python calls it through
# ctypes, so it needs no Python to build, and one build serves every version.
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(overlap2d_python SHARED ${sources} ${PROJECT_SOURCE_DIR}/platform/scheduler.c
            ${PROJECT_SOURCE_DIR}/platform/$<IF:$<BOOL:${WIN32}>,windows,posix>/threads.c
            $<TARGET_OBJECTS:overlap2d_objects> $<TARGET_OBJECTS:overlap2d_model_objects>)
target_link_libraries(overlap2d_python PRIVATE overlap2d_settings)
# Blender's add-on has the libraries of every platform in one folder.
set_target_properties(overlap2d_python PROPERTIES C_VISIBILITY_PRESET hidden PREFIX ""
                      OUTPUT_NAME liboverlap2d-${CMAKE_SYSTEM_PROCESSOR})
if(WIN32)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/overlap2d/*.h)
  dll_exports(overlap2d_python ${headers} ${CMAKE_CURRENT_SOURCE_DIR}/native/native.h)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(overlap2d_python PRIVATE Threads::Threads m)
endif()
if(NOT WIN32 AND NOT APPLE)
  # The host may have loaded another release, whose names must not take the place of these.
  target_link_options(overlap2d_python PRIVATE LINKER:-Bsymbolic)
endif()

set(place DESTINATION overlap2d COMPONENT python EXCLUDE_FROM_ALL)
install(FILES $<TARGET_FILE:overlap2d_python> ${place})
install(DIRECTORY overlap2d/ ${place} PATTERN __pycache__ EXCLUDE)
