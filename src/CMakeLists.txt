file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(overlap2d_objects OBJECT ${sources})
set_target_properties(overlap2d_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
target_include_directories(overlap2d_objects PRIVATE . ${PROJECT_SOURCE_DIR}/include)

add_library(overlap2d_static STATIC $<TARGET_OBJECTS:overlap2d_objects>)
add_library(overlap2d_shared SHARED $<TARGET_OBJECTS:overlap2d_objects>)
foreach(kind static shared)
  set_target_properties(overlap2d_${kind} PROPERTIES OUTPUT_NAME overlap2d
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(overlap2d_${kind} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(overlap2d_${kind} PUBLIC m)
  add_library(overlap2d::${kind} ALIAS overlap2d_${kind})
endforeach()
set_target_properties(overlap2d_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
