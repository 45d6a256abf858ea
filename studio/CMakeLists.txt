# Bundles the page, and embeds it as the library wits_page.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/* tools/*.mjs)
add_custom_command(OUTPUT page_files.c
  COMMAND ${WITS_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/build.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${inputs} package-lock.json
  COMMENT "Bundling the studio"
  VERBATIM)
add_library(wits_page STATIC page_files.c)
target_include_directories(wits_page PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
