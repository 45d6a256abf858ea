# The targets for the tools' readers.
foreach(part fields kept_inputs)
  add_library(wits_fuzz_${part} OBJECT ${part}.c)
  wits_configure(wits_fuzz_${part})
  target_link_libraries(wits_fuzz_${part} PRIVATE wits)
endforeach()
# Only a fuzzer links these.
if(WITS_FUZZ)
  set(kept_inputs wits_fuzz_kept_inputs)
  set(fields wits_fuzz_fields ${kept_inputs})
  set(grafts wits_fuzz_grafts)
  set(untraced wits_fuzz_untraced)
endif()

wits_fuzzer(map SOURCES parts.c playing.c LIBRARIES wits_arena wits_edit ${fields}
            MAX_LENGTH 2400 SEEDS "examples/*.map" "tests/nav/test_map*.c")
wits_fuzzer(script SOURCES parts.c LIBRARIES wits_script ${grafts} MAX_LENGTH 2048
            SEEDS docs/scripts.md docs/testing.md tests/script/test_script.c)

if(TARGET wits_tournament AND TARGET wits::jansson)
  file(GLOB spare_json ${PROJECT_SOURCE_DIR}/src/toolkit/spare_json/*.c)
  add_library(wits_spare_twin OBJECT spare_twin.c ${spare_json})
  wits_configure(wits_spare_twin)
  target_link_libraries(wits_spare_twin PRIVATE wits)
  file(STRINGS ${PROJECT_SOURCE_DIR}/src/toolkit/spare_json/jansson.h declarations
       REGEX "^[a-z][a-z_ ]*[ *]json_[a-z_]+\\(")
  string(REGEX MATCHALL "json_[a-z_]+\\(" functions "${declarations}")
  list(TRANSFORM functions REPLACE "(.+)\\(" "\\1=spare_\\1")
  target_compile_definitions(wits_spare_twin PRIVATE ${functions})
  wits_fuzzer(tables SOURCES parts.c playing.c viewer_wire.c MAX_LENGTH 1500
              LIBRARIES wits_spare_twin wits_cli wits_tournament ${fields})
endif()

# The rest need a folder, and a linker that can put scratch.c's guards round it.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT TARGET wits::jansson)
  return()
endif()
set_source_files_properties(scratch.c loose_recording.c PROPERTIES
  COMPILE_DEFINITIONS "_GNU_SOURCE;$<$<BOOL:${WITS_FUZZ}>:WITS_FUZZ>")
add_library(wits_scratch OBJECT scratch.c)
wits_configure(wits_scratch)
target_link_libraries(wits_scratch PRIVATE wits)
foreach(call wt_file_open open openat mkdir mkdirat remove unlinkat rename renameat linkat fsync)
  target_link_options(wits_scratch INTERFACE LINKER:--wrap=${call})
endforeach()

wits_fuzzer(launcher SOURCES parts.c playing.c projects.c LIBRARIES wits_scratch wits_cli ${fields}
            MAX_LENGTH 1024 SEEDS "examples/*.mas2j" tests/script/test_project.c)
wits_fuzzer(protocol SOURCES parts.c linked_host.c LIBRARIES wits_scratch wits_link wits_server
            ${fields} ${untraced} MAX_LENGTH 1500)
wits_fuzzer(replay SOURCES parts.c loose_recording.c LIBRARIES wits_scratch wits_cli ${untraced}
            ${kept_inputs} MAX_LENGTH 24000)
