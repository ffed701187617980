if(NOT "replays" IN_LIST surefoot_built_modules)
  return()
endif()

surefoot_module(replays PUBLIC surefoot::core)
target_compile_definitions(surefoot_replays PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
surefoot_tests(replays surefoot::replays)
surefoot_fuzzer(replay surefoot::replays)

surefoot_tests(corpus surefoot::gtest surefoot::content)
if(TARGET corpus_tests)
  target_compile_definitions(corpus_tests PRIVATE
    SUREFOOT_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus/tests")
  # CTest lists the cases again only when the executable is newer than its list, so relink it
  # whenever the set of tests changes.
  file(GLOB_RECURSE corpus_files CONFIGURE_DEPENDS corpus/tests/*)
  file(CONFIGURE OUTPUT corpus_files.txt CONTENT "@corpus_files@" @ONLY)
  set_property(TARGET corpus_tests PROPERTY
    LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/corpus_files.txt)
endif()
