add_library(shape_checks STATIC checks.c draw.c lattice.c placing.c ../support/figure.c)
target_include_directories(shape_checks PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMOCKA_INCLUDE_DIR})
target_link_libraries(shape_checks PUBLIC test_support)

foreach(topic pairings ovals large validation errors)
  add_unit_test(shapes_${topic} SOURCES ${topic}.c LIBRARIES shape_checks)
endforeach()
add_unit_test(shapes_shortcuts SOURCES shortcuts.c LIBRARIES test_support)

find_path(GEOS_INCLUDE_DIR geos_c.h)
find_library(GEOS_LIBRARY geos_c)
add_unit_test(shapes_geos NEEDS GEOS_INCLUDE_DIR GEOS_LIBRARY SOURCES geos.c ../support/geos_peer.c
              LIBRARIES shape_checks ${GEOS_LIBRARY})
if(TARGET test_shapes_geos)
  target_include_directories(test_shapes_geos SYSTEM PRIVATE ${GEOS_INCLUDE_DIR})
endif()
