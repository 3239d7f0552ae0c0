cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES C)

if(REPOSITORY)
  # A careless parent, with a flag that overlap2d also uses before the one that would break it.
  add_compile_options(-fno-fast-math "SHELL:-Werror -ffast-math")
  include(FetchContent)
  FetchContent_Declare(overlap2d GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(overlap2d)
  set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS WANTS_FAST_MATH)
else()
  find_package(overlap2d ${WANTED_VERSION} REQUIRED)
endif()

foreach(kind static shared)
  add_executable(${kind} main.c)
  target_link_libraries(${kind} PRIVATE overlap2d::${kind})
endforeach()

if(MODEL_EXAMPLE)
  add_executable(check_file ${MODEL_EXAMPLE})
  target_link_libraries(check_file PRIVATE overlap2d::model)
endif()
