wits_test(figures LIBRARIES wits_tournament)

if(UNIX AND TARGET wits::archive)
  foreach(name class runs inputs cluster storage)
    wits_test(${name} SOURCES ../cli/program.c LIBRARIES wits::jansson wits::archive wits_replay)
    target_compile_definitions(test_tournament_${name} PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE
      _DARWIN_C_SOURCE WITS_PROGRAM="$<TARGET_FILE:wits_program>"
      HAS_MPI=$<TARGET_EXISTS:wits_mpi>)
    add_dependencies(test_tournament_${name} wits_program)
  endforeach()
  target_link_libraries(test_tournament_storage PRIVATE wits::sqlite3)
endif()
