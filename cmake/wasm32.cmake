# The toolchain for WebAssembly: clang, lld and wasi-libc, as Debian packages them.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# Clang 14 joins a load to the splat of its value, and may then put both after a store to that
# address. So it makes no vectors of its own, and double2_of and float4_of hide their loads from it.
# As flags these would come before -O3, which undoes them.
add_compile_options(-fno-vectorize -fno-slp-vectorize)
