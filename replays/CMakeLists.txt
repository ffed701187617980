surefoot_module(replays PUBLIC surefoot::core
  PRIVATE cereal::cereal PkgConfig::surefoot_zstd PkgConfig::surefoot_xxhash)
target_compile_definitions(surefoot_replays PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
surefoot_tests(replays surefoot::replays)
surefoot_fuzzer(replay surefoot::replays)

if(SUREFOOT_BUILD_TESTS)
  surefoot_tests(corpus surefoot::gtest surefoot::content)
  target_compile_definitions(corpus_tests PRIVATE
    SUREFOOT_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus/tests")
  # CTest lists the cases again only when the executable is newer than its list, so relink it
  # whenever the set of tests changes.
  file(GLOB_RECURSE corpus_files CONFIGURE_DEPENDS corpus/tests/*)
  file(CONFIGURE OUTPUT corpus_files.txt CONTENT "@corpus_files@" @ONLY)
  set_property(TARGET corpus_tests PROPERTY
    LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/corpus_files.txt)
endif()
