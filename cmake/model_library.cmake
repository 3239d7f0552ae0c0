# The second library: the folders from platform to report. Programs get it as a shared library, which
# hides all but include/overlap2d/model.h. The command and the tests link overlap2d_internal.
set(root ${CMAKE_CURRENT_LIST_DIR}/..)
get_filename_component(root ${root} ABSOLUTE)

file(GLOB_RECURSE model_sources CONFIGURE_DEPENDS ${root}/support/*.c ${root}/model/*.c
     ${root}/formats/*.c ${root}/report/*.c)
list(APPEND model_sources ${root}/platform/huge_pages.c)
if(WIN32)
  set(platform_parts windows/files windows/paths windows/system)
elseif(UNIX)
  set(platform_parts posix/files posix/paths posix/process)
else()
  set(platform_parts bare/files posix/paths)
endif()
foreach(part ${platform_parts})
  list(APPEND model_sources ${root}/platform/${part}.c)
endforeach()

list(FILTER model_sources EXCLUDE REGEX "/formats/assimp/[a-z]+\\.c$")
if(OV2_HAS_ASSIMP)
  file(GLOB assimp_sources CONFIGURE_DEPENDS ${root}/formats/assimp/*.c)
  list(FILTER assimp_sources EXCLUDE REGEX "/absent\\.c$")
  list(APPEND model_sources ${assimp_sources} ${root}/platform/posix/shared_library.c)
else()
  list(APPEND model_sources ${root}/formats/assimp/absent.c)
endif()
if(OV2_HAS_DRACO)
  list(APPEND model_sources ${root}/formats/gltf/draco_decoder.cpp)
endif()
if(OV2_HAS_ASSIMP OR OV2_HAS_DRACO)
  set(OV2_HAS_WORKER ON)
else()
  list(FILTER model_sources EXCLUDE REGEX "/formats/worker/[a-z_]+\\.c$")
endif()

include(${root}/web/viewer/files.cmake)
list(TRANSFORM viewer_files PREPEND ${root}/web/viewer/)
set(embed ${root}/report/pictures/embed_page.cmake)
add_custom_command(OUTPUT page_text.c DEPENDS ${embed} ${viewer_files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DVIEWER=${root}/web/viewer -DOUTPUT=page_text.c
                           -P ${embed})
add_custom_target(overlap2d_page_text DEPENDS page_text.c)

# What all the code outside src is compiled and linked with.
add_library(overlap2d_settings INTERFACE)
target_include_directories(overlap2d_settings INTERFACE ${root} ${root}/include)
target_compile_definitions(overlap2d_settings INTERFACE OV2_PREBUILT=$<BOOL:${OV2_PREBUILT}>)
foreach(name ASSIMP DRACO MESHOPT STB WORKER)
  target_compile_definitions(overlap2d_settings INTERFACE OV2_HAS_${name}=$<BOOL:${OV2_HAS_${name}}>)
  if(OV2_HAS_${name} AND ${name}_INCLUDE_DIR)
    target_include_directories(overlap2d_settings SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  endif()
endforeach()
if(WIN32)
  # MinGW's own printf and strtod round as glibc's do, and know long double.
  target_compile_definitions(overlap2d_settings INTERFACE __USE_MINGW_ANSI_STDIO=1)
elseif(APPLE)
  target_compile_definitions(overlap2d_settings INTERFACE _DARWIN_C_SOURCE)
else()
  target_compile_definitions(overlap2d_settings INTERFACE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
endif()
set_source_files_properties(${root}/platform/huge_pages.c PROPERTIES COMPILE_DEFINITIONS
                            _DEFAULT_SOURCE)
# Optimised, stb_image loses the settings that nothing here sets, which would be mutable globals.
# On a damaged image its sums wrap round, and that only gives other pixels. For an empty first
# chunk of a PNG, it copies no bytes to a null pointer. stb_image_write has such settings too, and
# shifts bits out of an int.
set_property(SOURCE ${root}/formats/images/decode.c ${root}/formats/images/encode.c PROPERTY
             COMPILE_OPTIONS -O2 -fwrapv -fno-delete-null-pointer-checks
             -fno-sanitize=shift,nonnull-attribute -Wno-unused-function)
if(OV2_HAS_ASSIMP)
  # It is loaded by the name that a linker would record: the one with the major version.
  get_filename_component(assimp_path ${ASSIMP_LIBRARY} REALPATH)
  string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" assimp_path ${assimp_path})
  set_source_files_properties(${root}/formats/assimp/library.c PROPERTIES COMPILE_DEFINITIONS
                              ASSIMP_LIBRARY_PATH="${assimp_path}")
  target_link_libraries(overlap2d_settings INTERFACE ${CMAKE_DL_LIBS})
endif()
foreach(name DRACO MESHOPT)
  if(OV2_HAS_${name})
    target_link_libraries(overlap2d_settings INTERFACE ${${name}_LIBRARY})
  endif()
endforeach()

add_library(overlap2d_model_objects OBJECT ${model_sources} page_text.c)
add_dependencies(overlap2d_model_objects overlap2d_page_text)
target_link_libraries(overlap2d_model_objects PRIVATE overlap2d_settings)
set_target_properties(overlap2d_model_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 17)

add_library(overlap2d_internal STATIC $<TARGET_OBJECTS:overlap2d_model_objects>)
target_link_libraries(overlap2d_internal PUBLIC overlap2d_settings overlap2d::static)

if(NOT WIN32 AND NOT UNIX)
  return()
endif()
add_library(overlap2d_model SHARED $<TARGET_OBJECTS:overlap2d_model_objects>)
target_link_libraries(overlap2d_model PUBLIC overlap2d::shared
                      PRIVATE $<BUILD_INTERFACE:overlap2d_settings>)
set_target_properties(overlap2d_model PROPERTIES EXPORT_NAME model VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  dll_exports(overlap2d_model ${PROJECT_SOURCE_DIR}/include/overlap2d/model.h)
elseif(APPLE)
  set_target_properties(overlap2d_model PROPERTIES INSTALL_RPATH @loader_path)
else()
  # Draco's names, and those of the templates that it uses, would otherwise be exported too.
  file(GENERATE OUTPUT model_exports.map CONTENT "{ global: ov2_*; local: *; };\n")
  target_link_options(overlap2d_model PRIVATE
                      LINKER:--version-script,${CMAKE_CURRENT_BINARY_DIR}/model_exports.map)
  set_target_properties(overlap2d_model PROPERTIES INSTALL_RPATH $ORIGIN)
endif()
add_library(overlap2d::model ALIAS overlap2d_model)
