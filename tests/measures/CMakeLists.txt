foreach(topic distance penetration pairs cast contact)
  add_unit_test(measures_${topic} SOURCES ${topic}.c specimen.c LIBRARIES test_support)
endforeach()
