# The Python package and Blender's add-on. Most tests use the library that this build makes.
if(OV2_SANITIZE OR NOT OV2_BUILD_COMMAND)
  return()
endif()
find_program(BLENDER_PROGRAM blender)
find_program(XVFB_PROGRAM xvfb-run)
find_program(MICROMAMBA_PROGRAM micromamba)
set(PYTHON_SOURCE "$ENV{OV2_PYTHON_BIN}")
if(NOT PYTHON_SOURCE)
  set(PYTHON_SOURCE ${MICROMAMBA_PROGRAM})
endif()
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(arguments ${PROJECT_BINARY_DIR} ${PROJECT_VERSION})
set(uses_tools TIMEOUT 600 FIXTURES_REQUIRED)

add_project_test(python_tools NEEDS PYTHON_SOURCE
                 COMMAND ${PROJECT_SOURCE_DIR}/scripts/python-tools ${PROJECT_BINARY_DIR}
                 PROPERTIES FIXTURES_SETUP python)
add_project_test(python_package NEEDS PYTHON_SOURCE OV2_BUILD_PYTHON
                 COMMAND ${here}/pytest.sh ${arguments}
                 PROPERTIES ${uses_tools} python ENVIRONMENT OV2_SHARED_DIR=${OV2_SHARED_DIR})
add_project_test(python_from_git NEEDS PYTHON_SOURCE COMMAND ${here}/from_git.sh ${arguments}
                 PROPERTIES ${uses_tools} python)
add_project_test(python_wheel NEEDS PYTHON_SOURCE ZIG_SOURCE_PROGRAM WINE_PROGRAM
                 COMMAND ${here}/wheel.sh ${arguments}
                 PROPERTIES ${uses_tools} python RESOURCE_LOCK zig)
set_property(TEST python_wheel APPEND PROPERTY FIXTURES_REQUIRED windows)
add_project_test(blender_addon NEEDS BLENDER_PROGRAM XVFB_PROGRAM OV2_BUILD_PYTHON
                 COMMAND ${PROJECT_SOURCE_DIR}/tests/blender/run.sh ${arguments}
                 PROPERTIES TIMEOUT 600)
