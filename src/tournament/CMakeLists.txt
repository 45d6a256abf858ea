add_library(wits_tournament STATIC
  bundles.c
  casting.c
  cluster.c
  comparison.c
  crew.c
  description.c
  digest.c
  film.c
  inspection.c
  kit.c
  knockout.c
  layout.c
  merge.c
  parcel.c
  pseudonyms.c
  publish.c
  ratings.c
  referee.c
  report_json.c
  report_marks.c
  rerun.c
  roster.c
  rubric.c
  schedule.c
  setup.c
  sheet.c
  site.c
  site_entry.c
  site_front.c
  site_markup.c
  site_replays.c
  sql.c
  standings.c
  store.c
  store_setup.c
  submissions.c
  tournament.c
  words.c
)
wits_configure(wits_tournament)
target_link_libraries(wits_tournament PUBLIC wits_server PRIVATE wits::sqlite3)

if(UNIX)
  target_sources(wits_tournament PRIVATE platform_posix.c)
  set_source_files_properties(platform_posix.c PROPERTIES
    COMPILE_DEFINITIONS "_GNU_SOURCE;_DARWIN_C_SOURCE")
  target_link_libraries(wits_tournament PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(wits_tournament PRIVATE platform_plain.c)
endif()

if(TARGET wits::archive)
  target_sources(wits_tournament PRIVATE unzip.c)
  target_link_libraries(wits_tournament PRIVATE wits::archive)
else()
  target_sources(wits_tournament PRIVATE unzip_absent.c)
endif()

# The program loads this only under an MPI launcher.
if(MPI_C_FOUND)
  add_library(wits_mpi MODULE mpi_module.c)
  wits_configure(wits_mpi)
  set_target_properties(wits_mpi PROPERTIES OUTPUT_NAME wits-mpi PREFIX "" SUFFIX .so
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(wits_mpi PRIVATE MPI::MPI_C)
  add_dependencies(wits_tournament wits_mpi)
endif()
