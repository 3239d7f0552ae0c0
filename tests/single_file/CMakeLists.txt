find_program(NODE_PROGRAM node)
if(NOT NODE_PROGRAM)
  add_project_test(single_file NEEDS NODE_PROGRAM)
  return()
endif()

set(generator ${PROJECT_SOURCE_DIR}/scripts/single-file)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.[ch]
     ${PROJECT_SOURCE_DIR}/include/*.h ${generator}/*)
add_custom_command(OUTPUT overlap2d.c overlap2d.h DEPENDS ${inputs} VERBATIM
                   COMMAND ${NODE_PROGRAM} ${generator}/main.js .)

# With a host's default flags, not the project's; and not optimised, which is slow.
add_library(single_file OBJECT overlap2d.c)
set_target_properties(single_file PROPERTIES C_EXTENSIONS ON COMPILE_OPTIONS "-O0;-Wall")

# The object comes first in each link, so nothing is taken from the static library.
add_unit_test(single_file_errors SOURCES ../shapes/errors.c LIBRARIES single_file shape_checks)

# add_printing_test(NAME SOURCE EXPECTED)
function(add_printing_test name source expected)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PRIVATE single_file m)
  add_project_test(${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}>
                   -DEXPECTED=${expected} -P ${PROJECT_SOURCE_DIR}/tests/run_example.cmake)
endfunction()

foreach(name audit batch index measure polygon relate world)
  set(example ${PROJECT_SOURCE_DIR}/examples/${name})
  add_printing_test(single_file_${name} ${example}.c ${example}.expected)
endforeach()

add_custom_command(OUTPUT fingerprint.expected DEPENDS robust_fingerprint
                   COMMAND robust_fingerprint > fingerprint.expected)
add_printing_test(single_file_fingerprint ../robust/fingerprint.c
                  ${CMAKE_CURRENT_BINARY_DIR}/fingerprint.expected)
target_sources(single_file_fingerprint PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/fingerprint.expected)
target_link_libraries(single_file_fingerprint PRIVATE workloads)

add_project_test(single_file_header COMMAND ${CMAKE_C_COMPILER} -fsyntax-only -x c overlap2d.h)
add_project_test(single_file_generator COMMAND ${NODE_PROGRAM}
                 ${CMAKE_CURRENT_SOURCE_DIR}/generator.test.js ${CMAKE_C_COMPILER})
add_project_test(unity_packing COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/packing.test.js)
