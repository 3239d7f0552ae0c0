foreach(topic uv uv_evidence uv_profiles uv_oracle zfight zfight_oracle tessellation thresholds
              magnitudes calls)
  add_unit_test(audit_${topic} SOURCES ${topic}.c stage.c LIBRARIES test_support)
endforeach()

add_unit_test(audit_progress SOURCES progress.c hard_scenes.c LIBRARIES test_support)
add_unit_test(audit_large SOURCES large.c LIBRARIES test_support)
foreach(topic burial burial_oracle evidence causes)
  add_unit_test(audit_${topic} SOURCES ${topic}.c stage.c LIBRARIES test_support)
endforeach()

find_library(OSMESA_LIBRARY OSMesa)
add_unit_test(audit_rendered NEEDS OSMESA_LIBRARY SOURCES rendered.c stage.c
              LIBRARIES test_support ${OSMESA_LIBRARY})
# Mesa keeps memory until the process ends.
set_tests_properties(audit_rendered PROPERTIES ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0")
