# Leaves the whole package in python/wits of the build folder, ready to import or to zip.
if(NOT TARGET wits_arena)
  add_subdirectory(${PROJECT_SOURCE_DIR}/src/arena arena)
endif()

set(package ${PROJECT_BINARY_DIR}/python/wits)
Python3_add_library(wits_python MODULE
  native/agents.c
  native/callbacks.c
  native/crowds.c
  native/matches.c
  native/module.c
  native/planner.c
  native/scope.c
  native/values.c
  native/words.c
)
wits_configure(wits_python)
target_link_libraries(wits_python PRIVATE wits_arena)
set_target_properties(wits_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
if(NOT WIN32)
  set_target_properties(wits_python PROPERTIES SUFFIX .abi3.so)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(wits_python PRIVATE LINKER:--exclude-libs,ALL,--gc-sections)
endif()

file(GLOB files CONFIGURE_DEPENDS wits/*.py wits/*.pyi wits/py.typed)
foreach(file ${files} ${PROJECT_BINARY_DIR}/notices.txt)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${package}/${name} COPYONLY)
endforeach()
