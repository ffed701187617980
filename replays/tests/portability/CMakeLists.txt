# The checker that scripts/portability builds once for each compiler, flag set and architecture.
cmake_minimum_required(VERSION 3.25)
project(portability LANGUAGES CXX)

# One translation unit for each module compiles several times faster. A file whose private names
# clash with another's is compiled alone.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../)
set(compiled_alone
  ${root}sim/src/content/toml_level.cpp
  ${root}sim/src/sim/tuning/side_view_params.cpp
  ${root}sim/src/sim/tuning/top_down_params.cpp)

set(SUREFOOT_COMPONENTS "content;replays" CACHE STRING "")
add_subdirectory(${root} surefoot EXCLUDE_FROM_ALL)
set_source_files_properties(${compiled_alone} DIRECTORY . ${root}sim
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_package(fmt REQUIRED)
add_library(checker_main OBJECT main.cpp)
target_link_libraries(checker_main PUBLIC surefoot::content surefoot::replays fmt::fmt)
surefoot_warnings(checker_main)

add_executable(checker)
target_link_libraries(checker PRIVATE checker_main)

# The control is the same checker, with only the simulator compiled again. `fusing` is linked last,
# so that its flag overrides that of surefoot::exact_math.
add_library(fusing INTERFACE)
target_compile_options(fusing INTERFACE -ffp-contract=fast)
get_target_property(simulator_sources surefoot::sim SOURCES)
add_executable(control EXCLUDE_FROM_ALL ${simulator_sources})
target_include_directories(control PRIVATE ${root}sim/src)
target_link_libraries(control PRIVATE checker_main fusing)
