# The optional libraries of the model readers. The top directory includes this, because Draco needs
# C++ enabled there.
option(OV2_WITH_ASSIMP "Read DAE, if Assimp is found" ON)
option(OV2_WITH_DRACO "Read Draco glTF, if Draco is found" ON)
option(OV2_WITH_MESHOPT "Read meshopt glTF, if meshoptimizer is found" ON)
option(OV2_WITH_STB "Decode images, if stb_image is found" ON)

option(OV2_PREBUILT "Users cannot build it again, so advise them to export instead" OFF)

# Sets OV2_HAS_<name>, <name>_INCLUDE_DIR and <name>_LIBRARY.
function(find_optional name header)
  if(NOT OV2_WITH_${name})
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY NAMES ${ARGN})
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
    set(OV2_HAS_${name} ON PARENT_SCOPE)
  else()
    message(STATUS "${header} or its library is missing: files that need it will be refused")
  endif()
endfunction()

find_optional(MESHOPT meshoptimizer.h meshoptimizer)
# It is one portable header, so this machine's serves for any target.
if(OV2_WITH_STB)
  find_path(STB_INCLUDE_DIR stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
            NO_CMAKE_FIND_ROOT_PATH)
  if(STB_INCLUDE_DIR)
    set(OV2_HAS_STB ON)
  else()
    message(STATUS "stb_image.h is missing: no image will count as evidence")
  endif()
endif()
# These two can crash on a damaged file, so they are used only where a worker process can be.
if(UNIX)
  find_optional(ASSIMP assimp/cimport.h assimp)
  # The shared Draco would slow every start of the command.
  find_optional(DRACO draco/compression/decode.h libdraco.a draco)
endif()

if(OV2_HAS_DRACO)
  include(CheckLanguage)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
  else()
    message(STATUS "There is no C++ compiler: files that need Draco will be refused")
    set(OV2_HAS_DRACO OFF)
    unset(CMAKE_CXX_COMPILER CACHE)
  endif()
endif()
