# Installs the libraries and all that finds them. Nothing installed holds an absolute path.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(shipped GLOBAL PROPERTY WITS_SHIPPED)
get_property(libraries GLOBAL PROPERTY WITS_SHIPPED_LIBRARIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wits)
set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(TARGETS ${libraries} EXPORT wits INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT wits NAMESPACE wits:: FILE wits-targets.cmake DESTINATION ${package_folder})
configure_file(cmake/wits-config.cmake.in package/wits-config.cmake @ONLY)
# Every later release keeps a program working.
write_basic_package_version_file(package/wits-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/wits-config.cmake
              ${PROJECT_BINARY_DIR}/package/wits-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH up /${pkgconfig_folder} /)
string(REGEX REPLACE "/$" "" up ${up})
foreach(library ${shipped})
  foreach(property HEADERS USES NEEDS DESCRIPTION)
    get_property(${property} TARGET ${library}_static PROPERTY WITS_${property})
  endforeach()
  install(FILES ${HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wits)
  list(APPEND installed_headers ${HEADERS})
  list(TRANSFORM NEEDS PREPEND -l)
  list(JOIN NEEDS " " NEEDS)
  list(JOIN USES " " USES)
  configure_file(cmake/wits.pc.in package/${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/${library}.pc DESTINATION ${pkgconfig_folder})
endforeach()

# All that is installed.
add_custom_target(shipped DEPENDS ${libraries})
if(TARGET two_files)
  add_dependencies(shipped two_files)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/two-files DESTINATION ${CMAKE_INSTALL_DATADIR}/wits)
endif()
install(FILES LICENSE TYPE DOC)
install(FILES ${PROJECT_BINARY_DIR}/notices.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME library.txt)
include(cmake/Reference.cmake)
if(TARGET wits_program)
  include(cmake/Packages.cmake)
endif()
