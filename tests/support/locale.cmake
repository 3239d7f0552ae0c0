# A locale with a decimal comma, made in the build folder so that no root is needed.
find_program(LOCALEDEF_PROGRAM localedef)
find_file(GERMAN_LOCALE_SOURCE de_DE PATHS /usr/share/i18n/locales NO_DEFAULT_PATH)
set(test_locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
if(LOCALEDEF_PROGRAM AND GERMAN_LOCALE_SOURCE)
  file(MAKE_DIRECTORY ${test_locales})
  add_custom_command(OUTPUT ${test_locales}/de_DE.UTF-8/LC_NUMERIC VERBATIM
                     COMMAND ${LOCALEDEF_PROGRAM} -i de_DE -f UTF-8 ${test_locales}/de_DE.UTF-8)
  add_custom_target(german_locale DEPENDS ${test_locales}/de_DE.UTF-8/LC_NUMERIC)
endif()

# Lets the unit test NAME choose de_DE.UTF-8. If that was not made, the system may still have it.
function(use_german_locale name)
  if(TARGET german_locale AND TARGET test_${name})
    add_dependencies(test_${name} german_locale)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT LOCPATH=${test_locales})
  endif()
endfunction()
