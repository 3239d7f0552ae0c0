foreach(topic rects shapes calls)
  add_unit_test(index_${topic} SOURCES ${topic}.c LIBRARIES test_support)
endforeach()
