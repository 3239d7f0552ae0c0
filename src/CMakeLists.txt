file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(overlap2d_objects OBJECT ${sources})
set_target_properties(overlap2d_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
target_include_directories(overlap2d_objects BEFORE PRIVATE . ${PROJECT_SOURCE_DIR}/include)
# So that not even a `default` can hide a kind that a switch has missed.
if(top_level OR OV2_WERROR)
  target_compile_options(overlap2d_objects PRIVATE -Wswitch-enum)
endif()

add_library(overlap2d_static STATIC $<TARGET_OBJECTS:overlap2d_objects>)
add_library(overlap2d_shared SHARED $<TARGET_OBJECTS:overlap2d_objects>)
if(WIN32)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/overlap2d/*.h)
  list(FILTER headers EXCLUDE REGEX "/model\\.h$")
  dll_exports(overlap2d_shared ${headers})
endif()

foreach(kind static shared)
  set_target_properties(overlap2d_${kind} PROPERTIES OUTPUT_NAME overlap2d EXPORT_NAME ${kind}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(overlap2d_${kind} PUBLIC
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT WIN32)
    target_link_libraries(overlap2d_${kind} PUBLIC m)
  endif()
  add_library(overlap2d::${kind} ALIAS overlap2d_${kind})
endforeach()
set_target_properties(overlap2d_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
if(CMAKE_IMPORT_LIBRARY_SUFFIX STREQUAL CMAKE_STATIC_LIBRARY_SUFFIX)
  set_target_properties(overlap2d_static PROPERTIES OUTPUT_NAME overlap2d_static)
endif()
