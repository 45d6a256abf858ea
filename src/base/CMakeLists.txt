target_sources(wits PRIVATE
  arctangent.c
  bignum.c
  buffer.c
  diagnostic.c
  diagnostic_print.c
  encoding.c
  exponential.c
  file_draft.c
  file_place_plain.c
  file_place_posix.c
  files.c
  files_windows.c
  hash.c
  heap.c
  memory.c
  names.c
  number_format.c
  number_parse.c
  paths.c
  pool.c
  region.c
  runtime.c
  sexpr.c
  source.c
  speller.c
  text.c
  trigonometry.c
)

if(WITS_THREADS)
  find_package(Threads REQUIRED)
  target_link_libraries(wits PRIVATE Threads::Threads)
else()
  target_compile_definitions(wits PRIVATE WITS_NO_THREADS)
endif()

if(WITS_FUZZ)
  set_source_files_properties(region.c TARGET_DIRECTORY wits
    PROPERTIES COMPILE_DEFINITIONS WT_REGIONS_IN_PIECES)
endif()
