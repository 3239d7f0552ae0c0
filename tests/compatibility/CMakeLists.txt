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

add_project_test(compatibility_abi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/abi.sh ${release}
                 $<TARGET_FILE:overlap2d::shared>)
add_project_test(compatibility_make COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make_targets.sh ${release})

find_program(NODE_PROGRAM node)
if(NOT OV2_SANITIZE)
  add_project_test(compatibility_unity_package EXTENDED NEEDS NODE_PROGRAM
                   COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/unity_package.test.js
                           ${release})
endif()
if(NOT OV2_BUILD_COMMAND)
  return()
endif()

find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(JANSSON_INCLUDE_DIR AND JANSSON_LIBRARY)
  add_executable(compatibility_compare compare.c json_promise.c)
  target_include_directories(compatibility_compare PRIVATE ${PROJECT_SOURCE_DIR}
                             ${JANSSON_INCLUDE_DIR})
  target_link_libraries(compatibility_compare PRIVATE ${JANSSON_LIBRARY} m)
  add_project_test(compatibility_compare COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh
                   $<TARGET_FILE:compatibility_compare>)
endif()

# add_replay(NAME TRANSCRIPT [options of add_project_test])
function(add_replay name transcript)
  add_project_test(compatibility_${name} ${ARGN} NEEDS JANSSON_INCLUDE_DIR JANSSON_LIBRARY
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/replay.sh
                           $<TARGET_FILE:compatibility_compare>
                           ${release}/transcripts/${transcript}.txt ${release}/inputs
                           $<TARGET_FILE:overlap2d>)
endfunction()

foreach(topic audit baseline fbx relate separate)
  add_replay(${topic} ${topic})
endforeach()
add_project_test(compatibility_public_baseline PUBLIC_DATA
                 NEEDS OV2_HAS_ASSIMP OV2_HAS_DRACO OV2_HAS_MESHOPT
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/public_baseline.sh $<TARGET_FILE:overlap2d>
                         ${OV2_SHARED_DIR})

if(OV2_SANITIZE OR NOT OV2_TEST_ALL)
  return()
endif()

set(site ${PROJECT_BINARY_DIR}/playground/site)
add_replay(javascript javascript EXTENDED NEEDS NODE_PROGRAM WASM_LD_PROGRAM
           PROPERTIES FIXTURES_REQUIRED playground ENVIRONMENT MODULE=${site}/bindings/js/node.js)
add_project_test(compatibility_links EXTENDED NEEDS NODE_PROGRAM WASM_LD_PROGRAM
                 COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/links.test.js ${release}
                         ${site}
                 PROPERTIES FIXTURES_REQUIRED playground)

# add_assembly, and the package's assemblies, come from tests/unity.
if(MCS_PROGRAM AND MONO_PROGRAM)
  add_assembly(binary.exe SOURCES ${release}/Calls.cs ${release}/csharp/*.cs FLAGS -unsafe)
  add_assembly(source.exe SOURCES ${release}/Calls.cs ${PROJECT_SOURCE_DIR}/bindings/csharp/*.cs
               FLAGS -unsafe)
  add_assembly(members.exe SOURCES Members.cs)
  add_custom_target(compatibility_csharp ALL DEPENDS binary.exe source.exe members.exe)
  add_dependencies(compatibility_csharp overlap2d::shared test_unity)
endif()
foreach(kind binary source)
  add_replay(csharp_${kind} csharp EXTENDED NEEDS MCS_PROGRAM MONO_PROGRAM)
  set_property(TEST compatibility_csharp_${kind} PROPERTY ENVIRONMENT
               CALLS=${CMAKE_CURRENT_BINARY_DIR}/${kind}.exe
               LD_LIBRARY_PATH=$<TARGET_FILE_DIR:overlap2d::shared>)
endforeach()
set(assemblies Overlap2d Overlap2d.Core Overlap2d.Unity Overlap2d.Editor.Core Overlap2d.Editor)
list(TRANSFORM assemblies REPLACE .+ ../unity/\\0.dll)
add_project_test(compatibility_csharp_members EXTENDED NEEDS MCS_PROGRAM MONO_PROGRAM
                 COMMAND ${MONO_PROGRAM} members.exe ${release}/members.txt ${assemblies})
