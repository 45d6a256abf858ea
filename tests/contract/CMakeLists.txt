# To plug an engine in, add its file of sources here and its row in engines.c.
add_library(wits_test_contract STATIC actor.c engines.c stage.c posh.c bdi.c chart.c goap.c
  rules.c languages.c porter.c)
wits_configure(wits_test_contract)
target_link_libraries(wits_test_contract PUBLIC wits_test_support)
if(WITS_XML)
  target_compile_definitions(wits_test_contract PUBLIC WITS_TEST_XML)
endif()

foreach(name determinism actions bounds snapshots reload trace graph errors memory
             pairs sharing)
  wits_test(${name} LIBRARIES wits_test_contract)
endforeach()

# Its own region.c takes the place of the library's.
wits_test(hardship SOURCES ${PROJECT_SOURCE_DIR}/src/base/region.c)
target_compile_definitions(test_contract_hardship PRIVATE WT_REGIONS_IN_PIECES
  $<$<BOOL:${WITS_XML}>:WITS_TEST_XML>)

wits_test(rollback SOURCES ${PROJECT_SOURCE_DIR}/bench/guards.c)
target_include_directories(test_contract_rollback PRIVATE ${PROJECT_SOURCE_DIR}/bench)
