include(programs.cmake)
add_project_test(robust_threads COMMAND robust_threads)
add_unit_test(robust_allocations SOURCES allocations.c ../world/scene.c LIBRARIES workloads)
