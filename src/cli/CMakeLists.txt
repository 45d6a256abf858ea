# All but main() and the commands, so that tests can link it.
add_library(wits_cli STATIC
  command.c
  help.c
  json.c
  output.c
  system_posix.c
)
wits_configure(wits_cli)
set_source_files_properties(system_posix.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
target_link_libraries(wits_cli PUBLIC wits wits::jansson)

add_executable(wits_program
  main.c
  path.c
)
wits_configure(wits_program)
set_target_properties(wits_program PROPERTIES
  OUTPUT_NAME wits RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wits_program PRIVATE wits_cli)
