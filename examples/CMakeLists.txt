# Each program sees only the public headers. It must exit with 0, and print what NAME.expected
# holds if there is such a file.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE overlap2d::static)
  add_test(NAME example_${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
                   -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected
                   -P ${PROJECT_SOURCE_DIR}/tests/run_example.cmake)
endforeach()
