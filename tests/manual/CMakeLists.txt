# The manual says what happens. Its Unity scripts are run in ../unity, and its Python in ../python.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_project_test(manual_links COMMAND ${here}/links.sh ${PROJECT_SOURCE_DIR})
foreach(page README.md docs/first-model.md docs/library-in-ci.md docs/fix.md)
  get_filename_component(name ${page} NAME_WE)
  string(TOLOWER ${name} name)
  add_project_test(manual_${name}
                   COMMAND ${here}/transcript.sh ${PROJECT_BINARY_DIR} ${PROJECT_VERSION} ${page})
endforeach()
