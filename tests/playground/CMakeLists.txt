# add_site_test, and the programs, come from tests/js.
if(OV2_SANITIZE)
  return()
endif()

# The fixture `playground` builds ${PROJECT_BINARY_DIR}/playground/site, once for all who need it.
add_project_test(playground_build NEEDS NODE_PROGRAM WASM_LD_PROGRAM
                 COMMAND ${PROJECT_SOURCE_DIR}/web/playground/build ${PROJECT_BINARY_DIR}/playground
                 PROPERTIES FIXTURES_SETUP playground)

add_site_test(playground_page playground.test.js)
