# Puts the Unity package, with this platform's library in it, in the build's folder `unity`.
set(package ${PROJECT_BINARY_DIR}/unity)
# Under the names that DllImport("wits") looks for.
if(WIN32)
  set(plugin Windows/${CMAKE_SYSTEM_PROCESSOR}/wits.dll)
else()
  set(plugin ${CMAKE_SYSTEM_NAME}/${CMAKE_SYSTEM_PROCESSOR}/libwits${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
string(REPLACE /AMD64/ /x86_64/ plugin ${plugin})

# Plugins stays, with other platforms' libraries and the settings that Unity keeps beside them.
add_custom_target(unity_package
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}/Runtime ${package}/Editor
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/bindings/unity ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:wits_shared> ${package}/Plugins/${plugin}
  COMMENT "Making the Unity package: ${package}/package.json"
  VERBATIM)
add_dependencies(unity_package wits_shared)
