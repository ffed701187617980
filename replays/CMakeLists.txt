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

surefoot_tests(archive surefoot::harness surefoot::content)
if(TARGET archive_tests)
  file(GLOB checksum_lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/archive archive/*/SHA256SUMS)
  foreach(list IN LISTS checksum_lists)
    cmake_path(GET list PARENT_PATH release)
    add_test(NAME Archive.HoldsWhatWasReleasedAs${release} COMMAND sha256sum --check --quiet SHA256SUMS
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/archive/${release})
    set_tests_properties(Archive.HoldsWhatWasReleasedAs${release} PROPERTIES LABELS archive)
  endforeach()
endif()
