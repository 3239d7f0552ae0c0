include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS overlap2d_static overlap2d_shared EXPORT overlap2d
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/overlap2d TYPE INCLUDE PATTERN model.h EXCLUDE)
install(FILES ../README.md ../LICENSE TYPE DOC)
# The manual links to the headers, which are its reference.
install(DIRECTORY ../docs ../examples ../include TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/overlap2d)
install(EXPORT overlap2d NAMESPACE overlap2d:: FILE overlap2dConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(overlap2dConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/overlap2dConfigVersion.cmake
        DESTINATION ${package_folder})

# The paths start from the file's own, so the installed tree can be moved.
file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" up_to_prefix "${up_to_prefix}")
file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(overlap2d.pc.in overlap2d.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/overlap2d.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET overlap2d_model)
  install(TARGETS overlap2d_model EXPORT overlap2d)
  install(FILES ../include/overlap2d/model.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/overlap2d)
  configure_file(overlap2d-model.pc.in overlap2d-model.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/overlap2d-model.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  if(OV2_HAS_DRACO AND DRACO_LIBRARY MATCHES "\\.a$")
    get_filename_component(draco_prefix ${DRACO_INCLUDE_DIR} DIRECTORY)
    install(FILES ${draco_prefix}/share/doc/libdraco-dev/copyright TYPE DOC RENAME Draco-copyright OPTIONAL)
    install(FILES ${draco_prefix}/share/common-licenses/Apache-2.0 TYPE DOC OPTIONAL)
  endif()
endif()
if(OV2_BUILD_COMMAND)
  install(TARGETS overlap2d)
  # The manual comes from running the command.
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(manual)
  endif()
endif()
if(top_level)
  include(packages.cmake)
endif()
