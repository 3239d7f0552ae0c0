if(OV2_SANITIZE)
  return()
endif()
find_program(MCS_PROGRAM mcs)
find_program(MONO_PROGRAM mono)
set(package ${PROJECT_SOURCE_DIR}/bindings/unity/package)

# add_assembly(FILE SOURCES globs... [REFERENCES names...] [FLAGS flags...])
function(add_assembly file)
  cmake_parse_arguments(arg "" "" "SOURCES;REFERENCES;FLAGS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  list(TRANSFORM arg_REFERENCES APPEND .dll)
  list(TRANSFORM arg_REFERENCES PREPEND -r: OUTPUT_VARIABLE references)
  if(file MATCHES "dll$")
    list(APPEND arg_FLAGS -target:library)
  endif()
  add_custom_command(OUTPUT ${file} DEPENDS ${sources} ${arg_REFERENCES} VERBATIM
                     COMMAND ${MCS_PROGRAM} -langversion:7.2 -debug -out:${file} ${references}
                             ${arg_FLAGS} ${sources})
endfunction()

# Compiles a folder of the package with only what its asmdef lets it see, as Unity would.
function(add_package_assembly folder name)
  set(asmdef ${package}/${folder}/${name}.asmdef)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asmdef})
  file(READ ${asmdef} settings)
  string(REGEX MATCH "\"references\": \\[[^]]*" list "${settings}")
  string(REGEX MATCHALL "Overlap2d[A-Za-z.]*" references "${list}")
  if(NOT settings MATCHES "\"noEngineReferences\": true")
    list(APPEND references UnityEngine)
    if(settings MATCHES "\"includePlatforms\": \\[\"Editor\"")
      list(APPEND references UnityEditor)
    endif()
  endif()
  # Unity, not code, assigns serialised fields.
  add_assembly(${name}.dll SOURCES ${package}/${folder}/*.cs REFERENCES ${references}
               FLAGS -warnaserror -nowarn:649)
endfunction()

# Makes a file of each block of C# in a page. In a list, CMake would split them at semicolons.
function(extract_scripts page folder)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} rest)
  file(REMOVE_RECURSE ${folder})
  while(rest MATCHES "```csharp\n([^`]*public class ([A-Za-z]+)[^`]*)```(.*)")
    file(WRITE ${folder}/${CMAKE_MATCH_2}.cs "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_3}")
  endwhile()
endfunction()

if(MCS_PROGRAM AND MONO_PROGRAM)
  add_assembly(UnityEngine.dll SOURCES engine/*.cs FLAGS -r:System.Numerics -nowarn:649)
  add_assembly(UnityEditor.dll SOURCES editor/*.cs REFERENCES UnityEngine)
  add_assembly(Overlap2d.dll SOURCES ${PROJECT_SOURCE_DIR}/bindings/csharp/*.cs FLAGS -unsafe)
  add_package_assembly(Runtime/Core Overlap2d.Core)
  add_package_assembly(Runtime/Components Overlap2d.Unity)
  add_package_assembly(Editor/Core Overlap2d.Editor.Core)
  add_package_assembly(Editor/Tools Overlap2d.Editor)
  set(samples SOURCES ${package}/Samples~/*/*.cs REFERENCES UnityEngine Overlap2d Overlap2d.Unity)
  add_assembly(Samples.dll ${samples} FLAGS -warnaserror -define:UNITY_2022_2_OR_NEWER)
  add_assembly(Samples2021.dll ${samples} FLAGS -warnaserror -define:ENABLE_LEGACY_INPUT_MANAGER)
  extract_scripts(${PROJECT_SOURCE_DIR}/docs/nameplates.md ${CMAKE_CURRENT_BINARY_DIR}/manual)
  add_assembly(Manual.dll SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual/*.cs
               REFERENCES UnityEngine Overlap2d Overlap2d.Unity FLAGS -warnaserror)
  add_assembly(Overlap2d.Tests.exe SOURCES *.cs ../csharp/Program.cs ../csharp/Expect.cs
               REFERENCES UnityEngine UnityEditor Overlap2d Overlap2d.Core Overlap2d.Unity
                          Overlap2d.Editor Samples)
  add_custom_target(test_unity ALL DEPENDS Overlap2d.Tests.exe Samples2021.dll Manual.dll
                    overlap2d_shared)
endif()

foreach(suite Core Collider Rounded Probe Push Room Edge Event Gizmo Handle Window Looks Mend Sample
              Manual Format NoLibrary)
  string(TOLOWER unity_${suite} name)
  add_project_test(${name} NEEDS MCS_PROGRAM MONO_PROGRAM
                   COMMAND ${MONO_PROGRAM} --debug Overlap2d.Tests.exe ${suite}
                           ${PROJECT_SOURCE_DIR} ${OV2_SHARED_DIR}
                   PROPERTIES ENVIRONMENT "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}")
endforeach()
set_tests_properties(unity_nolibrary PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=)
