add_unit_test(repair SOURCES repair.c workshop.c seeded.c LIBRARIES test_support)
