find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR "The command needs jansson (libjansson-dev on Debian). "
                      "To build only the library, pass -DOV2_BUILD_COMMAND=OFF.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_library(overlap2d_formats STATIC ${sources})
target_include_directories(overlap2d_formats PUBLIC ${PROJECT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/include ${JANSSON_INCLUDE_DIR})
target_compile_definitions(overlap2d_formats PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(overlap2d_formats PUBLIC ${JANSSON_LIBRARY} overlap2d::static)
