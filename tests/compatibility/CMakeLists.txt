set(release ${CMAKE_CURRENT_SOURCE_DIR}/release-0.1.0)

# With the release's headers, an example is a program that was built then and is run now. With
# today's, it is an old source built again.
foreach(name audit batch index measure polygon relate world)
  foreach(kind binary source)
    set(program compatibility_${kind}_${name})
    add_executable(${program} ${release}/examples/${name}.c)
    target_link_libraries(${program} PRIVATE overlap2d::shared)
    add_project_test(${program} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
                     -DEXPECTED=${release}/examples/${name}.expected
                     -P ${PROJECT_SOURCE_DIR}/tests/run_example.cmake)
  endforeach()
  target_include_directories(compatibility_binary_${name} BEFORE PRIVATE ${release}/include)
endforeach()
