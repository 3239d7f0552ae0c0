add_unit_test(plumbing_json SOURCES json.c LIBRARIES overlap2d_internal ${JANSSON_LIBRARY})
add_unit_test(plumbing_pattern SOURCES pattern.c LIBRARIES overlap2d_internal)
add_unit_test(plumbing_output SOURCES output.c LIBRARIES overlap2d_internal)
use_german_locale(plumbing_output)
