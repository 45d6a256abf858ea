# wits_ship makes a library as users get it: static and shared, with nothing global but its API.
#
# The tools and tests link the plain archives, since they share the helpers of src/base. For users,
# each library takes its own copy of the helpers that it needs, and hides them. So it can clash with
# nothing in a game, not even with the game's own Duktape.

# It rises only with a break in the API, which api.txt records.
set(WITS_ABI_VERSION 1)

get_property(WITS_CAN_SHARE GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)

add_library(wits_base STATIC EXCLUDE_FROM_ALL $<FILTER:$<TARGET_OBJECTS:wits>,INCLUDE,src/base/>)
set_target_properties(wits_base PROPERTIES LINKER_LANGUAGE C)
add_dependencies(wits_base wits)

# Sets `names` to the functions that the headers declare.
function(wits_read_api names)
  set(found)
  foreach(header ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "\nWITS_API [^;(]*\\(" starts "${declarations}")
    list(TRANSFORM starts REPLACE ".*[ *\n]([a-z0-9_]+)\\($" "\\1")
    list(APPEND found ${starts})
  endforeach()
  set(${names} ${found} PARENT_SCOPE)
endfunction()

# These two read the variables of wits_ship.
function(wits_add_shared)
  set(library ${target}_shared)
  add_library(${library} SHARED $<TARGET_OBJECTS:${target}>)
  set_target_properties(${library} PROPERTIES
    VERSION ${WITS_ABI_VERSION}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
    SOVERSION ${WITS_ABI_VERSION})
  target_link_libraries(${library} PRIVATE ${archives})
  if(WIN32)
    list(JOIN api "\n" names)
    file(CONFIGURE OUTPUT ${stem}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${library} PRIVATE ${stem}.def)
  elseif(APPLE)
    list(JOIN api "\n_" names)
    file(CONFIGURE OUTPUT ${stem}.exports CONTENT "_${names}\n")
    target_link_options(${library} PRIVATE
      LINKER:-exported_symbols_list,${stem}.exports LINKER:-dead_strip)
    set_target_properties(${library} PROPERTIES INSTALL_RPATH @loader_path)
  else()
    file(CONFIGURE OUTPUT ${stem}.exports CONTENT "{ global: ${api}; local: *; };\n")
    target_link_options(${library} PRIVATE LINKER:--version-script=${stem}.exports
      LINKER:-Bsymbolic-functions,--gc-sections)
    if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # The code is made here. In one piece, it has one copy of each inline function.
      target_link_options(${library} PRIVATE
        "$<$<CONFIG:MinSizeRel>:-flto-partition=one;-fno-asynchronous-unwind-tables>")
    endif()
    if(NOT WITS_SANITIZE)
      target_link_options(${library} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${stem}.exports
      INSTALL_RPATH "$ORIGIN;$ORIGIN/wits")
  endif()
endfunction()

# An archive can hide a symbol only within one object, so its objects are joined first. That needs
# ELF and machine code. Elsewhere the private symbols stay, and all start with wt_.
function(wits_add_static)
  if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR CMAKE_C_FLAGS MATCHES "-flto"
     OR CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    list(TRANSFORM SHIP_HELPERS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${target}_static STATIC $<TARGET_OBJECTS:${target}> ${objects})
    return()
  endif()
  list(JOIN api "\n" names)
  file(CONFIGURE OUTPUT ${stem}.symbols CONTENT "${names}\n")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND flags ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
  endif()
  add_custom_command(OUTPUT ${stem}.o
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -o ${stem}.o
            -Wl,--whole-archive $<TARGET_FILE:${target}> -Wl,--no-whole-archive ${archives}
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=${stem}.symbols ${stem}.o
    DEPENDS ${target} ${SHIP_HELPERS} ${stem}.symbols
    COMMENT "Hiding the private symbols of ${target}"
    VERBATIM)
  add_library(${target}_static STATIC ${stem}.o)
endfunction()

# wits_ship(TARGET HEADERS name.h... DESCRIPTION text [HELPERS archive...] [USES shipped...]
#           [NEEDS library...])
# defines TARGET_static and TARGET_shared. An archive comes before those that it calls, and NEEDS
# names the system's libraries, as for -l.
function(wits_ship target)
  cmake_parse_arguments(SHIP "" "DESCRIPTION" "HEADERS;HELPERS;USES;NEEDS" ${ARGN})
  list(TRANSFORM SHIP_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/wits/)
  list(TRANSFORM SHIP_HELPERS REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  wits_read_api(api ${SHIP_HEADERS})
  set(folder ${PROJECT_BINARY_DIR}/shipped)
  set(stem ${folder}/${target})
  set(kinds)
  if(WITS_INSTALL)
    wits_add_static()
    list(APPEND kinds static)
  endif()
  if(WITS_CAN_SHARE AND (WITS_INSTALL OR BUILD_SHARED_LIBS))
    wits_add_shared()
    list(APPEND kinds shared)
  endif()

  foreach(kind ${kinds})
    set(library ${target}_${kind})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${target} LINKER_LANGUAGE C
      WITS_HEADERS "${SHIP_HEADERS}" WITS_USES "${SHIP_USES}" WITS_NEEDS "${SHIP_NEEDS}"
      WITS_DESCRIPTION "${SHIP_DESCRIPTION}")
    if(WITS_INSTALL)
      set_target_properties(${library} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${folder}
        LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder})
    endif()
    if(WITS_SANITIZE)
      target_link_options(${library} PUBLIC -fsanitize=${WITS_SANITIZE})
    endif()
    add_dependencies(${library} ${target} ${SHIP_HELPERS})
    target_include_directories(${library} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    list(TRANSFORM SHIP_USES APPEND _${kind} OUTPUT_VARIABLE used)
    target_link_libraries(${library} PUBLIC ${used})
    foreach(name ${SHIP_NEEDS})
      if(TARGET wits::${name})
        set(name $<BUILD_INTERFACE:wits::${name}> $<INSTALL_INTERFACE:${name}>)
      endif()
      target_link_libraries(${library} PRIVATE ${name})
    endforeach()
    set_property(GLOBAL APPEND PROPERTY WITS_SHIPPED_LIBRARIES ${library})
  endforeach()
  if(MSVC AND WITS_INSTALL)
    # The import library of the DLL has the plain name.
    set_target_properties(${target}_static PROPERTIES OUTPUT_NAME ${target}_static)
  endif()
  set_property(GLOBAL APPEND PROPERTY WITS_SHIPPED ${target})
  if(NOT PROJECT_IS_TOP_LEVEL)
    # Within another project, a library is built only if something links it.
    list(TRANSFORM kinds PREPEND ${target}_)
    set_target_properties(${target} ${kinds} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()

  # A project that builds Wits within its own knows wits_arena as wits::arena.
  string(REGEX REPLACE "^wits_" "" name ${target})
  if(BUILD_SHARED_LIBS AND WITS_CAN_SHARE AND NOT PROJECT_IS_TOP_LEVEL)
    add_library(wits::${name} ALIAS ${target}_shared)
  else()
    add_library(wits::${name} ALIAS ${target})
  endif()
endfunction()
