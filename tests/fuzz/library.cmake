# The targets for the library's readers.
add_library(wits_fuzz_library STATIC brains.c edits.c game.c gossip.c host.c)
wits_configure(wits_fuzz_library)
target_link_libraries(wits_fuzz_library PUBLIC wits_edit)
target_compile_definitions(wits_fuzz_library
  PUBLIC $<$<BOOL:${WITS_FUZZ}>:WITS_FUZZ> FUZZ_HAS_XML=$<BOOL:${WITS_XML}>)

# These targets are quick and have many features, so weighing their inputs would take longer than
# running them.
set(common FLAGS -entropic=0 -print_funcs=0 LIBRARIES wits_fuzz_library)
set(for_text ${common})

# Only a fuzzer links these, but every build checks them.
foreach(part grafts untraced)
  add_library(wits_fuzz_${part} OBJECT ${part}.c)
  wits_configure(wits_fuzz_${part})
  target_link_libraries(wits_fuzz_${part} PRIVATE wits)
endforeach()
if(WITS_FUZZ)
  target_compile_options(wits_fuzz_grafts PRIVATE -fno-sanitize=all)
  target_compile_options(wits_fuzz_untraced PRIVATE -fno-sanitize=all)
  foreach(kind cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch)
    set(hook __sanitizer_cov_trace_${kind})
    target_link_options(wits_fuzz_untraced INTERFACE
      LINKER:--wrap=${hook} LINKER:--defsym=__wrap_${hook}=fuzz_ignore_comparison)
  endforeach()
  list(APPEND common wits_fuzz_untraced)
  set(for_text ${common} wits_fuzz_grafts)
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
