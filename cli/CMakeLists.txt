find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(overlap2d_cli STATIC ${sources})
target_link_libraries(overlap2d_cli PUBLIC overlap2d_formats Threads::Threads)

add_executable(overlap2d main.c)
target_link_libraries(overlap2d PRIVATE overlap2d_cli)
set_target_properties(overlap2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
