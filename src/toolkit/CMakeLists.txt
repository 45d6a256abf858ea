add_library(wits_toolkit STATIC
  base64.c
  console_${WITS_SYSTEM}.c
  interrupts_${WITS_SYSTEM}.c
  json.c
  json_input.c
  new_file.c
  planning.c
  shapes.c
  system_${WITS_SYSTEM}.c
  vocabulary_file.c
  watcher.c
)
wits_configure(wits_toolkit)
set_source_files_properties(console_posix.c interrupts_posix.c system_posix.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
target_link_libraries(wits_toolkit PUBLIC wits)

if(TARGET wits::jansson)
  target_link_libraries(wits_toolkit PUBLIC wits::jansson)
else()
  target_sources(wits_toolkit PRIVATE spare_json/pack.c spare_json/read.c spare_json/values.c
                                      spare_json/write.c)
  target_include_directories(wits_toolkit PUBLIC spare_json)
endif()
