# Part of web/playground/CMakeLists.txt's project. The module's folder in the site is also the package.
set(package ${site}/bindings/js)

set(exports malloc free)
foreach(header base shapes geometry measures index world)
  file(STRINGS ${root}/include/overlap2d/${header}.h declarations REGEX "^OV2_API")
  string(REGEX MATCHALL "ov2_[a-z_]+\\(" calls "${declarations}")
  string(REPLACE "(" "" calls "${calls}")
  list(APPEND exports ${calls})
endforeach()
list(TRANSFORM exports PREPEND LINKER:--export=)

add_executable(overlap2d_wasm $<TARGET_OBJECTS:overlap2d_objects>)
set_target_properties(overlap2d_wasm PROPERTIES OUTPUT_NAME overlap2d
                      RUNTIME_OUTPUT_DIRECTORY ${package})
# Below 2 GB, no address turns negative on its way to JavaScript.
target_link_options(overlap2d_wasm PRIVATE -mexec-model=reactor LINKER:--max-memory=2147483648
                    ${exports})

file(GLOB modules CONFIGURE_DEPENDS *.js)
copy_into(${package} ${modules} ${root}/LICENSE)
configure_file(${root}/docs/javascript.md ${package}/README.md COPYONLY)
get_directory_property(version DIRECTORY ${root} DEFINITION PROJECT_VERSION)
configure_file(package.json.in ${package}/package.json @ONLY)
