# The zip of `make windows-package`, under Wine; and the build for macOS, which nothing here can run.
if(OV2_SANITIZE OR NOT OV2_BUILD_COMMAND)
  return()
endif()
find_program(WINE_PROGRAM wine)
find_program(ZIG_SOURCE_PROGRAM NAMES zig micromamba)
set(needs NEEDS WINE_PROGRAM ZIG_SOURCE_PROGRAM)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

add_project_test(windows_package ${needs}
                 COMMAND ${here}/prepare.sh ${PROJECT_BINARY_DIR} ${made} -DOV2_WERROR=${OV2_WERROR}
                 PROPERTIES FIXTURES_SETUP windows RESOURCE_LOCK zig)
add_project_test(windows_stop ${needs} COMMAND ${here}/stop.sh ${made}
                 PROPERTIES FIXTURES_CLEANUP windows)
add_project_test(macos_builds NEEDS ZIG_SOURCE_PROGRAM
                 COMMAND ${PROJECT_SOURCE_DIR}/scripts/cross-build ${PROJECT_BINARY_DIR}/cross
                         aarch64-macos.11.0 -DOV2_WERROR=${OV2_WERROR}
                         "-DCMAKE_C_FLAGS_RELEASE=-O0 -fno-sanitize=undefined"
                 PROPERTIES RESOURCE_LOCK zig)

# add_windows_script(NAME [options of add_project_test])
function(add_windows_script name)
  add_project_test(windows_${name} ${needs} ${ARGN}
                   COMMAND ${here}/${name}.sh ${PROJECT_BINARY_DIR} ${PROJECT_VERSION}
                   PROPERTIES FIXTURES_REQUIRED windows TIMEOUT 600
                              ENVIRONMENT OV2_SHARED_DIR=${OV2_SHARED_DIR})
endfunction()

foreach(name demo paths outputs fix)
  add_windows_script(${name})
endforeach()
add_windows_script(public_data PUBLIC_DATA)

# The command's tests that work with files, but for those that use what Windows does not have. The
# scripts above do the like in its own ways, and show that its answers are the same.
set(left_out
    # Names that are not UTF-8, or have a quote or a line end in them.
    paths_survive_another_folder_and_another_checkout a_list_keeps_its_order_however_it_is_split
    # Symbolic links and named pipes.
    links_are_followed_once_and_never_round a_line_is_printed_before_later_files_end
    a_slow_file_shows_its_progress a_link_leads_to_no_loss a_link_to_nowhere_leaves_nothing
    # A limit on the size of files.
    a_full_disk_leaves_the_model_and_no_new_buffer
    # It starts the command a hundred times.
    fix_and_zfight_agree_before_and_after
    # A terminal that passes bytes on as they are.
    a_terminal_gets_a_progress_bar a_terminal_gets_no_control_characters)
string(REPLACE ";" " " left_out "${left_out}")
foreach(name cli_baseline cli_fix cli_folders cli_overwrites cli_relate cli_sarif cli_separate
        cli_settings pictures_outputs)
  add_project_test(windows_${name} ${needs}
                   COMMAND ${CMAKE_COMMAND} -E env OV2_COMMAND_DIR=${made}/bin
                           OV2_LEAVE_OUT=${left_out} $<TARGET_FILE:test_${name}>
                   PROPERTIES FIXTURES_REQUIRED windows TIMEOUT 600)
endforeach()
