# The Audit tab: the model library as WebAssembly, and the viewer of --html.
add_executable(playground_audit worker/audit.c)
target_link_libraries(playground_audit PRIVATE overlap2d_internal)
target_link_options(playground_audit PRIVATE -mexec-model=reactor LINKER:--export=malloc)
set_target_properties(playground_audit PROPERTIES OUTPUT_NAME audit
                      RUNTIME_OUTPUT_DIRECTORY ${site}/audit/worker)

include(${root}/web/viewer/files.cmake)
list(REMOVE_ITEM viewer_modules page.js)
list(TRANSFORM viewer_modules PREPEND ${root}/web/viewer/)
copy_into(${site}/audit/viewer ${viewer_modules} ${root}/web/viewer/viewer.css
          ${root}/web/viewer/overview.css)
file(GLOB tab CONFIGURE_DEPENDS *.js *.css)
copy_into(${site}/audit ${tab} ${root}/examples/room.obj)
file(GLOB worker CONFIGURE_DEPENDS worker/*.js)
copy_into(${site}/audit/worker ${worker})
