foreach(topic overlay outputs triangulate uv_sheet)
  add_unit_test(pictures_${topic} SOURCES ${topic}.c LIBRARIES cli_runner)
endforeach()

find_program(NODE_PROGRAM node)
add_project_test(pictures_page EXTENDED NEEDS NODE_PROGRAM
                 COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/page.test.js
                         $<TARGET_FILE:overlap2d>)
