target_sources(wits PRIVATE engines.c)
add_subdirectory(posh)
add_subdirectory(bdi)
add_subdirectory(chart)
