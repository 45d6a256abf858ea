# Checks the manual's links, and runs its C samples.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_Interpreter_FOUND)
  return()
endif()

add_test(NAME docs.links COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py)
if(UNIX AND WITS_XML AND TARGET wits_tournament)
  add_test(NAME docs.limits COMMAND ${Python3_EXECUTABLE} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/check_limits.py $<TARGET_FILE:wits_program>)
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set(extracted ${PROJECT_BINARY_DIR}/extracted)
add_custom_command(OUTPUT extracted.stamp
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/extract_c.py ${extracted}/manual
  COMMAND ${CMAKE_COMMAND} -E touch extracted.stamp
  DEPENDS extract_c.py pages.py ${pages}
  COMMENT "Extracting the manual's C"
  VERBATIM)

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/brains)
wits_test(c SOURCES extracted.stamp LIBRARIES wits_arena wits_edit wits_link)
set_source_files_properties(test_c.c PROPERTIES
  OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/extracted.stamp)
# As a system folder, it spares the samples the warnings that their brevity would earn.
target_include_directories(test_docs_c SYSTEM PRIVATE ${extracted})
add_test(NAME docs.c_is_covered COMMAND ${Python3_EXECUTABLE} -B
  ${CMAKE_CURRENT_SOURCE_DIR}/extract_c.py ${CMAKE_CURRENT_BINARY_DIR}/checked --check)
