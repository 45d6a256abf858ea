add_library(wits_toolkit STATIC
  base64.c
  json.c
  json_input.c
  new_file.c
  planning.c
  shapes.c
  system_posix.c
  vocabulary_file.c
  watcher.c
)
wits_configure(wits_toolkit)
set_source_files_properties(system_posix.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
target_link_libraries(wits_toolkit PUBLIC wits wits::jansson)
