add_library(cli_runner STATIC runner.c)
target_link_libraries(cli_runner PUBLIC formats_fixtures ${JANSSON_LIBRARY})
target_compile_definitions(cli_runner PRIVATE COMMAND_DIR="$<TARGET_FILE_DIR:overlap2d>"
                           PROJECT_DIR="${PROJECT_SOURCE_DIR}" SHARED_DIR="${OV2_SHARED_DIR}")
add_dependencies(cli_runner overlap2d)

foreach(topic relate relate_json relate_svg separate separate_svg verdicts)
  add_unit_test(cli_${topic} SOURCES ${topic}.c LIBRARIES cli_runner)
endforeach()
foreach(topic audit audit_options baseline baseline_measures evidence fix folders limits overwrites
              sarif readers scenes settings)
  add_unit_test(cli_${topic} SOURCES ${topic}.c audit_scenes.c LIBRARIES cli_runner)
endforeach()
target_compile_definitions(test_cli_limits PRIVATE SANITIZED=$<BOOL:${OV2_SANITIZE}>)
# It needs GNU parallel.
add_unit_test(cli_pipelines EXTENDED SOURCES pipelines.c audit_scenes.c LIBRARIES cli_runner)
# It needs git and pre-commit.
add_unit_test(cli_recipes EXTENDED SOURCES recipes.c audit_scenes.c LIBRARIES cli_runner)
add_unit_test(cli_output SOURCES output.c LIBRARIES cli_runner overlap2d_cli)
add_unit_test(cli_public_data PUBLIC_DATA SOURCES public_data.c LIBRARIES cli_runner)
add_unit_test(cli_public_library PUBLIC_DATA NEEDS OV2_HAS_ASSIMP OV2_HAS_DRACO OV2_HAS_MESHOPT
              SOURCES public_library.c LIBRARIES cli_runner)
add_unit_test(cli_separate_layouts PUBLIC_DATA SOURCES separate_layouts.c
              LIBRARIES cli_runner test_support)
