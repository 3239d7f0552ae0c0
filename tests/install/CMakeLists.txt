# Never built here: this gives the linter its flags.
add_library(install_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.c)
target_link_libraries(install_consumer PRIVATE overlap2d::static)

# Each script works in a folder outside the checkout. A sanitized library is not one to install.
if(OV2_SANITIZE OR NOT OV2_INSTALL)
  return()
endif()

# add_script(NAME [options of add_project_test])
function(add_script name)
  add_project_test(install_${name} ${ARGN}
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR}
                           ${PROJECT_VERSION}
                   PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER}")
endfunction()

add_script(includes)
add_script(abi EXTENDED)
add_script(embedded EXTENDED)
if(OV2_BUILD_COMMAND)
  add_script(headers)
  add_script(symbols)
  add_script(manual)
  add_script(installed EXTENDED)
  add_script(packages EXTENDED)
endif()
