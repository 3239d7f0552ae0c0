add_executable(skips_outcomes outcomes.c)
target_link_libraries(skips_outcomes PRIVATE test_unit)
add_project_test(skips_verdicts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/verdicts.sh ${CMAKE_COMMAND}
                 ${CMAKE_CTEST_COMMAND} $<TARGET_FILE:skips_outcomes>)
