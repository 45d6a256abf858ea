wits_test(figures LIBRARIES wits_tournament)

if(UNIX AND TARGET wits::archive)
  foreach(name class runs inputs cluster storage)
    wits_test(${name} LIBRARIES wits_program_test_support wits::archive wits_replay)
    target_compile_definitions(test_tournament_${name} PRIVATE HAS_MPI=$<TARGET_EXISTS:wits_mpi>)
  endforeach()
  target_link_libraries(test_tournament_storage PRIVATE wits::sqlite3)
endif()
