foreach(topic overlay outputs triangulate uv_sheet)
  add_unit_test(pictures_${topic} SOURCES ${topic}.c LIBRARIES cli_runner)
endforeach()

find_program(NODE_PROGRAM node)
if(NODE_PROGRAM)
  add_test(NAME pictures_page COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/page.test.js
           $<TARGET_FILE:overlap2d>)
else()
  add_test(NAME pictures_page COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: Node.js is absent")
endif()
set_tests_properties(pictures_page pictures_uv_sheet PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
