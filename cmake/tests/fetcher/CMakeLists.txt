# For scripts/packaging: fetches surefoot from the git URL given, and builds EXAMPLES against it.
cmake_minimum_required(VERSION 3.25)
project(fetcher LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(surefoot GIT_REPOSITORY "${URL}" GIT_TAG "${TAG}" OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(surefoot)

if(CMAKE_BUILD_TYPE OR CMAKE_RUNTIME_OUTPUT_DIRECTORY OR CMAKE_CXX_STANDARD)
  message(FATAL_ERROR "surefoot changed this project's settings")
endif()
if(TARGET core_tests)
  message(FATAL_ERROR "surefoot added its own tests")
endif()

enable_testing()
foreach(example IN LISTS EXAMPLES)
  add_subdirectory("${surefoot_SOURCE_DIR}/examples/${example}" ${example})
endforeach()
if(TARGET surefoot::surefoot)
  surefoot_add_replay_tests(TARGET surefoot::surefoot
    PATHS "${surefoot_SOURCE_DIR}/replays/corpus/tests/gap.inputs")
endif()
