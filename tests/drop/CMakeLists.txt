if(NOT OV2_BUILD_COMMAND)
  return()
endif()

# Never built here: it tells clang-tidy the flags of the files that only the playground compiles.
file(GLOB worker_sources ${PROJECT_SOURCE_DIR}/web/playground/audit/worker/*.c)
add_library(audit_worker_lint OBJECT EXCLUDE_FROM_ALL ${worker_sources})
target_link_libraries(audit_worker_lint PRIVATE overlap2d_internal)

if(OV2_SANITIZE)
  return()
endif()

find_program(NODE_PROGRAM node)
add_project_test(playground_drop NEEDS NODE_PROGRAM WASM_LD_PROGRAM
                 COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/drop.test.js
                         $<TARGET_FILE:overlap2d> ${PROJECT_BINARY_DIR}/playground/site
                 PROPERTIES FIXTURES_REQUIRED playground)
