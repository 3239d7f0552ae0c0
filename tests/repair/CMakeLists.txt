add_library(repair_workshop STATIC workshop.c)
target_include_directories(repair_workshop PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(repair_workshop PUBLIC test_support test_unit)

add_unit_test(repair SOURCES repair.c seeded.c LIBRARIES repair_workshop)
add_unit_test(repair_calls SOURCES calls.c LIBRARIES repair_workshop)
