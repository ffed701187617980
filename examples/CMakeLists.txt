# The examples are projects of their own, which the package test builds. Here they are only
# described, so that clang-tidy and editors know how to compile them.
foreach(example crates first_game record_only)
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
