# A CMake package of this build's library, with which test_starters.c builds a new host.
set(package_folder ${CMAKE_CURRENT_BINARY_DIR}/package)
set(needs "$<TARGET_FILE:wits>")
if(TARGET wits_duktape)
  list(APPEND needs "$<TARGET_FILE:wits_duktape>" "$<TARGET_FILE:wits>")
endif()
if(WITS_XML)
  list(APPEND needs ${WITS_expat_LIBRARY})
endif()
list(JOIN needs "\" \"" needs)
file(GENERATE OUTPUT ${package_folder}/wits-config.cmake CONTENT
  "add_library(wits::wits INTERFACE IMPORTED)
target_include_directories(wits::wits INTERFACE \"${PROJECT_SOURCE_DIR}/include\")
target_link_libraries(wits::wits INTERFACE \"${needs}\" m pthread)
")

set(flags "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-prototypes -Werror")
if(WITS_SANITIZE)
  string(APPEND flags " -fsanitize=${WITS_SANITIZE}")
endif()
file(GENERATE OUTPUT ${package_folder}/settings.cmake CONTENT
  "set(CMAKE_C_COMPILER \"${CMAKE_C_COMPILER}\" CACHE STRING \"\")
set(CMAKE_C_FLAGS \"${flags}\" CACHE STRING \"\")
")
target_compile_definitions(test_cli_starters PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}"
  PACKAGE_FOLDER="${package_folder}")
