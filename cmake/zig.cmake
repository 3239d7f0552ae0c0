# The toolchain for other systems: zig's clang and linker. scripts/cross-build sets OV2_TARGET,
# such as x86_64-windows-gnu, and puts the programs that call zig in OV2_TOOLS.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES OV2_TARGET OV2_TOOLS)
string(REGEX REPLACE "-.*" "" CMAKE_SYSTEM_PROCESSOR ${OV2_TARGET})
if(OV2_TARGET MATCHES "windows")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_RC_COMPILER ${OV2_TOOLS}/rc)
elseif(OV2_TARGET MATCHES "linux")
  set(CMAKE_SYSTEM_NAME Linux)
else()
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL false)
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
endif()
set(CMAKE_C_COMPILER ${OV2_TOOLS}/cc)
set(CMAKE_AR ${OV2_TOOLS}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${OV2_TOOLS}/ranlib CACHE FILEPATH "")

# This machine's libraries are of no use there.
set(CMAKE_FIND_ROOT_PATH ${OV2_TOOLS})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
