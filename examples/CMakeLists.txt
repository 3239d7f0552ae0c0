# Each program sees only the public headers. It must exit with 0, and print what NAME.expected
# holds if there is such a file.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/check_file\\.c$")
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE overlap2d::static)
  add_test(NAME example_${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
                   -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected
                   -P ${PROJECT_SOURCE_DIR}/tests/run_example.cmake)
endforeach()

# This one uses the model library, and must print what the command does.
if(OV2_BUILD_COMMAND)
  add_executable(example_check_file check_file.c)
  target_link_libraries(example_check_file PRIVATE overlap2d::model)
  add_test(NAME example_check_file WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
           COMMAND sh -c [[ours=$("$0"); test $? = 1 && test "$ours" = "$("$1" check --json room.obj)"]]
                   $<TARGET_FILE:example_check_file> $<TARGET_FILE:overlap2d>)
endif()
