if(OV2_SANITIZE)
  return()
endif()
add_subdirectory(../single_file single_file)

find_program(MCS_PROGRAM mcs)
find_program(MONO_PROGRAM mono)
find_program(CLANG_PROGRAM clang)
if(MCS_PROGRAM AND MONO_PROGRAM)
  file(GLOB sources CONFIGURE_DEPENDS *.cs ${PROJECT_SOURCE_DIR}/bindings/csharp/*.cs)
  add_custom_command(OUTPUT tests.exe DEPENDS ${sources} VERBATIM
                     COMMAND ${MCS_PROGRAM} -langversion:7.2 -unsafe -debug -out:tests.exe
                             ${sources})
  add_custom_target(test_csharp ALL DEPENDS tests.exe overlap2d_shared)
endif()

set(Layout_options NEEDS CLANG_PROGRAM)
set(Shared_options PUBLIC_DATA)
foreach(suite Geometry World Query Audit Evidence Repair Layout Player Shared)
  string(TOLOWER csharp_${suite} name)
  add_project_test(${name} NEEDS MCS_PROGRAM MONO_PROGRAM ${${suite}_options}
                   COMMAND ${MONO_PROGRAM} --debug tests.exe ${suite} ${PROJECT_SOURCE_DIR}
                           ${OV2_SHARED_DIR})
  # glibc then scribbles on freed memory, so that a dangling polygon gives wrong answers.
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR};MALLOC_PERTURB_=165")
endforeach()
