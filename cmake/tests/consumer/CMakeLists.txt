# A project with no code, for scripts/packaging. It asks for COMPONENTS, and for a test of each
# script and replay in PATHS.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(surefoot ${VERSION} REQUIRED ${COMPONENTS})
foreach(component replays sim viewer)
  if(TARGET surefoot::${component})
    message(STATUS "has ${component}")
  endif()
endforeach()

enable_testing()
if(PATHS)
  surefoot_add_replay_tests(TARGET surefoot::surefoot PATHS ${PATHS} PREFIX "game/" ARGS ${ARGS})
endif()
