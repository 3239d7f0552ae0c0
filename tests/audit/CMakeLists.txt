foreach(topic uv zfight zfight_oracle calls)
  add_unit_test(audit_${topic} SOURCES ${topic}.c stage.c LIBRARIES test_support)
endforeach()
