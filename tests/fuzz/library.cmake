# The targets for the library's readers.
add_library(wits_fuzz_library STATIC brains.c edits.c game.c gossip.c host.c)
wits_configure(wits_fuzz_library)
target_link_libraries(wits_fuzz_library PUBLIC wits_edit)
target_compile_definitions(wits_fuzz_library
  PUBLIC $<$<BOOL:${WITS_FUZZ}>:WITS_FUZZ> FUZZ_HAS_XML=$<BOOL:${WITS_XML}>)

# It is not under test, so it is not instrumented.
add_library(wits_fuzz_grafts OBJECT grafts.c)
wits_configure(wits_fuzz_grafts)
target_link_libraries(wits_fuzz_grafts PRIVATE wits)
# These targets are quick and have many features, so weighing their inputs would take longer than
# running them.
set(common FLAGS -entropic=0 LIBRARIES wits_fuzz_library)
set(for_text ${common})
if(WITS_FUZZ)
  target_compile_options(wits_fuzz_grafts PRIVATE -fno-sanitize=all)
  list(APPEND for_text wits_fuzz_grafts)
endif()

wits_fuzzer(posh ${for_text}
  SEEDS assets/*.lap examples/*.lap tests/*.lap tests/posh/*.c tests/contract/posh.c docs/posh.md)
wits_fuzzer(agentspeak ${for_text} MAX_LENGTH 2048
  SEEDS assets/*.asl examples/*.asl bench/*.asl tests/bdi/*.c tests/contract/bdi.c
        docs/agentspeak*.md)
wits_fuzzer(diagram ${for_text} MAX_LENGTH 2048
  SEEDS assets/*.puml examples/*.puml examples/*.mmd tests/diagram/*.c tests/chart/*.c
        tests/rules/*.c tests/edit/test_drawings.c tests/contract/chart.c tests/contract/rules.c
        docs/chart*.md docs/diagrams.md docs/rules*.md)
wits_fuzzer(rules ${for_text} MAX_LENGTH 2048
  SEEDS assets/*.rules examples/*.rules tests/rules/*.c tests/contract/rules.c docs/rules*.md)
wits_fuzzer(goap ${for_text}
  SEEDS assets/*.goap tests/goap/*.c tests/contract/goap.c docs/goap.md)
if(WITS_XML)
  wits_fuzzer(scxml ${for_text}
    SEEDS assets/*.scxml examples/*.scxml tests/chart/*.c tests/edit/test_scxml.c
          tests/contract/chart.c docs/chart*.md)
  wits_fuzzer(xmi ${for_text} MAX_LENGTH 8192
    SEEDS tests/*.xmi tests/diagram/*.c docs/diagrams.md)
endif()
wits_fuzzer(pddl ${for_text}
  SEEDS assets/*.pddl examples/*.pddl tests/*.pddl tests/planner/*.c tests/fuzz/inputs/plan/*
        docs/planner.md)
wits_fuzzer(plan ${for_text} MAX_LENGTH 2048)
wits_fuzzer(snapshot SOURCES damage.c ${common} MAX_LENGTH 16384)
