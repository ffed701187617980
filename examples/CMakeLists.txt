# The examples are projects of their own, which the package test builds. Here they are only
# described, so that clang-tidy and editors know how to compile them.
foreach(example crates first_game record_only rooms)
  file(GLOB sources CONFIGURE_DEPENDS ${example}/*.cpp ${example}/src/*.cpp ${example}/tests/*.cpp
    ${example}/bench/*.cpp)
  if(NOT sources)
    continue()
  endif()
  set(target ${example}_example)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target} PRIVATE ${example} ${example}/src)
  target_link_libraries(${target} PRIVATE
    surefoot::sim surefoot::cli surefoot::gtest surefoot::viewer surefoot::bench)
  surefoot_warnings(${target})
endforeach()

# The clients for Python and Lua, and the examples that use them.
set(tests ${PROJECT_SOURCE_DIR}/harness/tests)
file(GLOB sources CONFIGURE_DEPENDS ${tests}/clients/*.cpp)
surefoot_tests(clients surefoot::replays)
target_sources(clients_tests PRIVATE ${sources})
target_include_directories(clients_tests PRIVATE ${tests})
target_compile_definitions(clients_tests PRIVATE SUREFOOT_EXECUTABLE="$<TARGET_FILE:surefoot>")
add_dependencies(clients_tests surefoot)
