# These parts of platform are for a program, and have no place in a library: they start threads,
# catch signals and own the terminal.
set(system $<IF:$<BOOL:${WIN32}>,windows,posix>)
set(sources ${PROJECT_SOURCE_DIR}/platform/scheduler.c)
foreach(part folders program threads whole_file)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/platform/${system}/${part}.c)
endforeach()
file(GLOB own_sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER own_sources EXCLUDE REGEX "/main\\.c$")

add_library(overlap2d_cli STATIC ${sources} ${own_sources})
target_link_libraries(overlap2d_cli PUBLIC overlap2d_internal)
if(WIN32)
  target_link_libraries(overlap2d_cli PUBLIC shell32)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(overlap2d_cli PUBLIC Threads::Threads)
endif()

add_executable(overlap2d main.c)
target_link_libraries(overlap2d PRIVATE overlap2d_cli)
set_target_properties(overlap2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
