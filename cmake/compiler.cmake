# The flags of every target here. They are the directory's, so none reaches a parent project.
if(MSVC)
  message(FATAL_ERROR "overlap2d needs GNU C extensions: build it with MinGW, or with clang (not "
                      "clang-cl). Programs that MSVC compiles can use the DLL.")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
# Files reuse the names of their static functions.
set(CMAKE_UNITY_BUILD OFF)

# Fusing a*b-c*d, or a parent's fast-math, would break the error bounds. They come through
# link-time inlining too, and linking with fast-math makes the process flush subnormals to zero.
# SHELL: keeps CMake from dropping them as repeats of a parent's earlier flags.
# Clang warns if -fno-fast-math has to undo contraction, and some versions then turn it on again.
add_compile_options("SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off"
                    "SHELL:-fno-math-errno -fno-lto")
add_link_options(-fno-fast-math)

# Not under a parent, whose -Werror would turn a new compiler's warning into a failed build.
if(top_level OR OV2_WERROR)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
                      $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
  # Enumerators are C's named constants, but Clang's -Wconversion holds them to a rule of C++.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
endif()
if(OV2_WERROR)
  add_compile_options(-Werror)
endif()
if(OV2_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
