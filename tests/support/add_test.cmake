# How a test is declared. Exit status 77 means skipped, and a test gives it only if nothing failed.
option(OV2_TEST_ALL "Add the tests that need more than the C toolchain and libraries" ON)
option(OV2_FORBID_SKIPS "Fail a test that skips, unless it lacks only the public data" OFF)

# Sets OUT to the first of the named variables that is false, or to nothing.
function(first_missing out)
  set(${out} "" PARENT_SCOPE)
  foreach(need ${ARGN})
    if(NOT ${need})
      set(${out} ${need} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# add_project_test(NAME [EXTENDED] [PUBLIC_DATA] [NEEDS variables...] COMMAND words...
#                  [PROPERTIES name value...])
#   EXTENDED     leaves it to `make test-all`, with the label "extended".
#   PUBLIC_DATA  lets it skip when OV2_SHARED_DIR is absent, even if skips are forbidden.
#   NEEDS        skips it if one of these results of find_program and the like is false.
function(add_project_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXTENDED;PUBLIC_DATA" "" "NEEDS;COMMAND;PROPERTIES")
  if(arg_EXTENDED AND NOT OV2_TEST_ALL)
    return()
  endif()
  first_missing(missing ${arg_NEEDS})
  if(missing)
    add_test(NAME ${name} COMMAND sh -c "echo 'Skipped: CMake has no ${missing}' && exit 77")
  else()
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
  endif()
  if(arg_PROPERTIES)
    set_tests_properties(${name} PROPERTIES ${arg_PROPERTIES})
  endif()
  if(arg_EXTENDED OR in_extended_folder)
    set_property(TEST ${name} APPEND PROPERTY LABELS extended)
  endif()
  if(NOT OV2_FORBID_SKIPS OR (arg_PUBLIC_DATA AND NOT missing AND NOT EXISTS "${OV2_SHARED_DIR}"))
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# A folder that only `make test-all` builds. Each of its tests is EXTENDED.
function(add_extended_subdirectory folder)
  if(OV2_TEST_ALL)
    set(in_extended_folder ON)
    add_subdirectory(${folder})
  endif()
endfunction()
