find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(overlap2d ${sources})
target_link_libraries(overlap2d PRIVATE overlap2d_formats overlap2d::static Threads::Threads)
set_target_properties(overlap2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
