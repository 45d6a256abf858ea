# Cross-builds for WebAssembly with clang and wasi-libc. docs/platforms.md shows its use.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(WASI ON)
set(CMAKE_C_COMPILER clang CACHE STRING "A clang that knows wasm32")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# The usual stack is 64 KB, and lies above the data. Below it, an overflow traps and ruins nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")

# This machine's own libraries are of no use there.
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# WASI has no threads, and Duktape needs longjmp.
foreach(part THREADS DUKTAPE XML RECORD TOOLS TESTS)
  set(WITS_${part} OFF CACHE BOOL "")
endforeach()
