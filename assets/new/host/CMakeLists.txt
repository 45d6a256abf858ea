cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

set(WITS_CHECKOUT "" CACHE PATH "The source of Wits, to build it along with the game")
if(WITS_CHECKOUT)
  add_subdirectory(${WITS_CHECKOUT} wits EXCLUDE_FROM_ALL)
else()
  find_package(wits QUIET)
  if(NOT wits_FOUND)
    message(FATAL_ERROR "Wits is not installed where CMake looks. Say where it is installed with "
                        "-DCMAKE_PREFIX_PATH=DIR, or where its source is with -DWITS_CHECKOUT=DIR.")
  endif()
endif()

# Every C file here is part of the game, such as those of `wits new sense` and `wits new action`.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(game ${sources})
set_target_properties(game PROPERTIES C_STANDARD 11)
target_link_libraries(game PRIVATE wits::wits)

# The brain is read from this folder, so it can be edited and run again without a build.
target_compile_definitions(game PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}")
