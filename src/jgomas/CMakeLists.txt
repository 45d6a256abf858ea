add_library(wits_jgomas STATIC
  frame.c
  java_number.c
  launcher.c
  shell_text.c
  sockets_${WITS_SYSTEM}.c
  statistics.c
  statistics_file.c
  viewers.c
)
wits_configure(wits_jgomas)
set_source_files_properties(sockets_posix.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
target_link_libraries(wits_jgomas PUBLIC wits_arena wits_toolkit)
if(WIN32)
  target_link_libraries(wits_jgomas PRIVATE ws2_32)
endif()
