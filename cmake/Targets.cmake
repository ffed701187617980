# The flags under which + - * / and sqrt give the same bits everywhere. GCC 12's vectoriser fuses
# multiplies and adds even with contraction off. MSVC fuses none under /fp:precise from Visual Studio
# 2022 on, and clang-cl takes Clang's flags behind a prefix.
add_library(surefoot_exact_math INTERFACE)
add_library(surefoot::exact_math ALIAS surefoot_exact_math)
set_target_properties(surefoot_exact_math PROPERTIES EXPORT_NAME exact_math)
if(MSVC)
  target_compile_options(surefoot_exact_math INTERFACE $<$<COMPILE_LANGUAGE:C,CXX>:/fp:precise>
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>
    $<$<COMPILE_LANG_AND_ID:C,Clang>:/clang:-ffp-contract=off>)
else()
  target_compile_options(surefoot_exact_math INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno>
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-tree-vectorize>
    $<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno>
    $<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-vectorize>)
endif()
if(MSVC AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "surefoot needs Visual Studio 2022 or later; older ones fuse multiplies and adds")
endif()

function(surefoot_warnings target)
  if(MSVC)
    # C5030 is for the attributes in gnu::, which only guide inlining.
    target_compile_options(${target} PRIVATE /W4 /wd5030 /utf-8 /permissive- /bigobj
      $<$<BOOL:${surefoot_stops_at_warnings}>:/WX>)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-sign-conversion $<$<BOOL:${surefoot_stops_at_warnings}>:-Werror>)
  endif()
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
endfunction()

# Builds src/<module>/ of the current folder as surefoot::<module>, unless it is left out. The target
# behind that alias is surefoot_<module>, unless TARGET names another. It links what Modules.cmake
# lists, privately unless PUBLIC names it, and gives its users the macro that DEFINES names.
# UNBATCHED keeps it out of SUREFOOT_UNITY_BUILD.
function(surefoot_module module)
  if(NOT module IN_LIST surefoot_built_modules)
    return()
  endif()
  cmake_parse_arguments(arg "UNBATCHED" "TARGET;DEFINES" "PUBLIC" ${ARGN})
  set(target surefoot_${module})
  if(arg_TARGET)
    set(target ${arg_TARGET})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${module}/*.cpp)
  if(NOT arg_UNBATCHED)
    surefoot_batch_sources(sources)
  endif()
  add_library(${target} STATIC ${sources})
  add_library(surefoot::${module} ALIAS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  # sim/src has core/os, which is not installed.
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src ${PROJECT_SOURCE_DIR}/sim/src)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE fmt::fmt)
  foreach(used IN LISTS surefoot_${module}_USES)
    target_link_libraries(${target} PRIVATE surefoot::${used})
  endforeach()
  foreach(library IN LISTS surefoot_${module}_LINKS)
    target_link_libraries(${target} PRIVATE ${surefoot_${library}_TARGET})
  endforeach()
  foreach(library IN LISTS surefoot_${module}_INCLUDES)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${surefoot_${library}_TARGET}>)
  endforeach()
  target_compile_definitions(${target} PUBLIC ${arg_DEFINES})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${module})
  target_compile_options(${target} PRIVATE
    $<$<AND:$<PLATFORM_ID:Linux>,$<CXX_COMPILER_ID:GNU,Clang>>:-fno-semantic-interposition>)
  surefoot_reuse_headers(${target} surefoot_module_headers)
  surefoot_optimise_lightly(${sources})
  surefoot_warnings(${target})
endfunction()

# Builds tests/<name>/ of the current folder as <name>_tests, one CTest test for each case. Tests
# are compiled without optimisation, which halves the time of a build; the libraries keep theirs.
# There is no such target if tests are off, or a module that they link is left out.
function(surefoot_tests name)
  surefoot_builds(has_modules ${ARGN})
  if(NOT SUREFOOT_BUILD_TESTS OR NOT has_modules)
    return()
  endif()
  set(target ${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS tests/${name}/*.cpp)
  surefoot_batch_sources(sources)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE src tests ${PROJECT_SOURCE_DIR}/sim/src
    ${PROJECT_SOURCE_DIR}/sim/tests)
  target_link_libraries(${target} PRIVATE ${ARGN} fmt::fmt GTest::gmock GTest::gtest_main)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  surefoot_reuse_headers(${target} surefoot_test_headers)
  surefoot_warnings(${target})
  gtest_discover_tests(${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
endfunction()

# Builds fuzz/<name>.cpp of the current folder, and any SOURCES, as <name>_fuzzer. Outside the fuzz
# preset it is only described, so that clang-tidy and editors know how to compile it.
function(surefoot_fuzzer name)
  cmake_parse_arguments(arg "" "" "SOURCES" ${ARGN})
  set(target ${name}_fuzzer)
  surefoot_builds(has_modules surefoot::content ${ARGN})
  if(NOT has_modules)
    return()
  elseif(SUREFOOT_BUILD_FUZZERS)
    add_executable(${target} fuzz/${name}.cpp ${arg_SOURCES})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  elseif(SUREFOOT_BUILD_TESTS)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  else()
    return()
  endif()
  target_include_directories(${target} PRIVATE src include ${PROJECT_SOURCE_DIR}/sim
    ${PROJECT_SOURCE_DIR}/sim/src)
  target_link_libraries(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS} surefoot::content fmt::fmt)
  surefoot_warnings(${target})
endfunction()
