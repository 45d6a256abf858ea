target_sources(wits PRIVATE convert.c errands.c globals.c heap.c)

# The system's Duktape, compiled here because its binary has no hook that can end a script. It is a
# library apart, since it uses long jumps and must not be held to the project's warnings.
add_library(wits_duktape STATIC ${WITS_DUKTAPE_DIR}/duktape.c)
set_target_properties(wits_duktape PROPERTIES C_STANDARD 99 POSITION_INDEPENDENT_CODE ON)
target_include_directories(wits_duktape SYSTEM PUBLIC ${WITS_DUKTAPE_DIR})
target_include_directories(wits_duktape PRIVATE ${PROJECT_SOURCE_DIR}/src)
set(configuration ${CMAKE_CURRENT_SOURCE_DIR}/configuration.h)
if(MSVC)
  target_compile_options(wits_duktape PRIVATE /w /fp:precise /FI${configuration})
else()
  target_compile_options(wits_duktape PRIVATE -w $<$<NOT:$<CONFIG:None,Debug>>:-O1>
                         -ffp-contract=off -include ${configuration})
endif()
target_link_libraries(wits PRIVATE wits_duktape)
target_link_libraries(wits_duktape INTERFACE wits)
