if(OV2_SANITIZE)
  return()
endif()
find_program(NODE_PROGRAM node)
find_program(WASM_LD_PROGRAM wasm-ld)
find_program(NPM_PROGRAM npm)
find_program(TSC_PROGRAM tsc HINTS ${PROJECT_SOURCE_DIR}/node_modules/.bin)

# add_site_test(NAME SCRIPT [options of add_project_test]) runs
# `node SCRIPT PLAYGROUND_BUILD_DIR SHARED_DIR`.
function(add_site_test name script)
  add_project_test(${name} ${ARGN} NEEDS NODE_PROGRAM WASM_LD_PROGRAM
                   COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${script}
                           ${PROJECT_BINARY_DIR}/playground ${OV2_SHARED_DIR}
                   PROPERTIES FIXTURES_REQUIRED playground TIMEOUT 300
                              ENVIRONMENT TSC=${TSC_PROGRAM})
endfunction()

foreach(topic geometry world game memory)
  add_site_test(js_${topic} ${topic}.test.js)
endforeach()
add_site_test(js_public_cases public_cases.test.js PUBLIC_DATA)
add_site_test(js_package package.test.js NEEDS NPM_PROGRAM TSC_PROGRAM)
