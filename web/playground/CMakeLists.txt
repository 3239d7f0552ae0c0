# The static site. `web/playground/build` configures this with cmake/wasm32.cmake.
cmake_minimum_required(VERSION 3.16)
project(overlap2d_playground LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
set(site ${PROJECT_BINARY_DIR}/site)

# The shared library is declared, but never built.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
set(OV2_BUILD_MODEL ON)
set(OV2_WITH_MESHOPT OFF)
add_subdirectory(${root} core EXCLUDE_FROM_ALL)
set_target_properties(overlap2d_objects overlap2d_model_objects PROPERTIES
                      POSITION_INDEPENDENT_CODE OFF)
# This keeps the page small.
target_compile_options(overlap2d_model_objects PRIVATE -O1)

# With the stack first, running out of it is a trap and not a write over data. The exact test of
# ellipses alone takes 80 KB.
add_link_options(LINKER:--stack-first,-z,stack-size=1048576,--strip-all)
# Otherwise clang runs any wasm-opt that it finds, which refuses SIMD in a stripped module.
add_link_options(-O0)

# copy_into(FOLDER files...)
function(copy_into folder)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME)
    configure_file(${file} ${folder}/${name} COPYONLY)
  endforeach()
endfunction()

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js)
copy_into(${site} ${page})
copy_into(${site}/viewer ${root}/web/viewer/theme.css ${root}/web/viewer/dom.js
          ${root}/web/viewer/vectors.js)

add_subdirectory(${root}/bindings/js js)
add_subdirectory(audit)
