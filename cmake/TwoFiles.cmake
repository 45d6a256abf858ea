# The target two_files writes the library as wits.c and wits.h, for engines with their own build.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Leaving the two-file form out: it is written by Python 3.10 or later.")
  return()
endif()

get_target_property(sources wits SOURCES)
file(GLOB_RECURSE inputs include/wits/*.h src/*.h scripts/amalgamate/*.py)
add_custom_command(OUTPUT two-files/wits.c two-files/wits.h
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/amalgamate two-files ${sources}
  DEPENDS ${sources} ${inputs}
  COMMENT "Writing the library as two files"
  VERBATIM)
add_custom_target(two_files ALL DEPENDS two-files/wits.c two-files/wits.h)
