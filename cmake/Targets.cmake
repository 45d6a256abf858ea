# The ending of the files that call the operating system.
if(WIN32)
  set(WITS_SYSTEM windows)
else()
  set(WITS_SYSTEM posix)
endif()

# Passes that GCC runs even for size, and that each make this library's code larger.
set(WITS_GCC_SMALL_CODE
  -fno-caller-saves -fno-inline-functions-called-once -fno-ipa-sra -fno-jump-tables
  -fno-move-loop-invariants -fno-partial-inlining -fno-shrink-wrap -fno-thread-jumps
  -fno-tree-dominator-opts -fno-tree-loop-im -fno-tree-sra)

# Gives a target the language level, warnings and floating-point rules of the project.
function(wits_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  # A fused multiply-add rounds differently, so it would change decisions between machines.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${WITS_WERROR}>:-Werror>)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Calls stay direct in a shared library, and a linker can drop what a game never calls.
    target_compile_options(${target} PRIVATE
      -fno-semantic-interposition -ffunction-sections -fdata-sections
      $<$<CONFIG:MinSizeRel>:-fno-asynchronous-unwind-tables>)
  endif()
  if(MINGW)
    # Its isnan and isfinite set this off.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "Clang" OR CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_options(${target} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE "$<$<CONFIG:MinSizeRel>:${WITS_GCC_SMALL_CODE}>")
  endif()
  if(WITS_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${WITS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${WITS_SANITIZE})
  endif()
endfunction()
