foreach(topic numbers simplices batches triangulate search sort memory)
  add_unit_test(core_${topic} SOURCES ${topic}.c LIBRARIES test_support)
endforeach()

# With no dependency, so that it can be built for other CPUs too.
add_executable(test_core_cross_kernels cross_kernels.c ../support/inputs.c)
target_include_directories(test_core_cross_kernels PRIVATE ${PROJECT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_core_cross_kernels PRIVATE overlap2d::static)
add_project_test(core_cross_kernels COMMAND test_core_cross_kernels)

# So that the widest kernel's logic is tested on CPUs that lack it.
find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  return()
elseif(NOT SIMDE_INCLUDE_DIR)
  add_project_test(core_emulated_avx512 NEEDS SIMDE_INCLUDE_DIR)
else()
  target_sources(test_core_batches PRIVATE emulated_avx512.c)
  set_source_files_properties(emulated_avx512.c PROPERTIES COMPILE_OPTIONS
                              "-O1;-mavx2;-mfma;-Wno-psabi")
  target_include_directories(test_core_batches SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
  target_compile_definitions(test_core_batches PRIVATE EMULATE_AVX512)
endif()
