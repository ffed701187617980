surefoot_module(harness PUBLIC surefoot::replays)
surefoot_embed(surefoot_harness report/page.hpp kReportPage report/page.html)
surefoot_embed(surefoot_harness report/test.hpp kReportTest report/test.html)
surefoot_embed(surefoot_harness report/style.hpp kReportStyle report/report.css)
surefoot_embed(surefoot_harness report/script.hpp kReportScript report/dom.js report/pins.js
  report/stage.js report/chart.js report/scrubber.js report/card.js report/finder.js report/report.js)
surefoot_embed_files(surefoot_harness godot/driver_files.hpp kDriverFiles godot/*.gd)
surefoot_tests(harness surefoot::harness nlohmann_json::nlohmann_json)

# Each takes the one file that it needs; the whole module is slow to compile with sanitizers.
surefoot_fuzzer(script surefoot::replays SOURCES src/harness/run/compare/predicate.cpp)
surefoot_fuzzer(tuning surefoot::replays surefoot::toml SOURCES src/harness/run/setup/tuning_file.cpp)
surefoot_fuzzer(protocol surefoot::replays nlohmann_json::nlohmann_json SOURCES
  src/harness/engines/remote/game_output.cpp src/harness/engines/remote/message.cpp
  src/harness/engines/remote/replies.cpp)

surefoot_module(cli PUBLIC surefoot::harness)
surefoot_embed(surefoot_cli starter/project.hpp kStarterProject starter/any_game/surefoot.toml)
surefoot_embed(surefoot_cli starter/gitattributes.hpp kStarterAttributes starter/any_game/gitattributes)
surefoot_embed(surefoot_cli starter/workflow.hpp kStarterWorkflow starter/any_game/workflow.yml)
surefoot_embed(surefoot_cli starter/build_game.hpp kStarterBuildGame starter/any_game/build_game.yml)
surefoot_embed(surefoot_cli starter/godot_project.hpp kGodotProject starter/godot/surefoot.toml)
surefoot_embed(surefoot_cli starter/godot_steps.hpp kGodotSteps starter/godot/steps.yml)
surefoot_embed(surefoot_cli clients/python.hpp kPythonClient clients/surefoot.py)
surefoot_embed(surefoot_cli clients/lua.hpp kLuaClient clients/surefoot.lua)
surefoot_tests(cli surefoot::cli nlohmann_json::nlohmann_json pugixml::pugixml)
surefoot_tests(solve surefoot::cli surefoot::content nlohmann_json::nlohmann_json)
surefoot_tests(explore surefoot::cli surefoot::content nlohmann_json::nlohmann_json
  pugixml::pugixml)
if(WIN32)
  surefoot_tests(windows surefoot::core ws2_32)
endif()
surefoot_tests(feel surefoot::cli surefoot::content nlohmann_json::nlohmann_json)

surefoot_tests(retune surefoot::cli surefoot::content nlohmann_json::nlohmann_json GIF::GIF
  pugixml::pugixml)

surefoot_module(viewer PUBLIC surefoot::harness DEFINES SUREFOOT_WITH_VIEWER)
surefoot_tests(viewer surefoot::viewer surefoot::cli surefoot::content SDL2::SDL2)

surefoot_module(gtest PUBLIC surefoot::harness GTest::gtest)
surefoot_tests(gtest surefoot::gtest)

surefoot_tests(compatibility surefoot::bench surefoot::cli surefoot::content surefoot::gtest
  surefoot::viewer)
if(TARGET compatibility_tests)
  add_test(NAME Headers.AreListedAndCompileByThemselves COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DINCLUDES=$<TARGET_PROPERTY:compatibility_tests,INCLUDE_DIRECTORIES>"
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/headers
    -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/compatibility/headers.cmake)
  set_tests_properties(Headers.AreListedAndCompileByThemselves PROPERTIES LABELS compatibility)
endif()

surefoot_builds(has_modules surefoot::cli surefoot::content)
if(NOT has_modules)
  return()
endif()

add_executable(surefoot main.cpp)
add_executable(surefoot::surefoot ALIAS surefoot)
if(WIN32)
  enable_language(RC)
  target_sources(surefoot PRIVATE surefoot.rc)
  # The limits on nesting in level files are made for the stack that Linux gives.
  if(MSVC)
    target_link_options(surefoot PRIVATE /MANIFEST:NO /STACK:8388608)
  else()
    target_link_options(surefoot PRIVATE LINKER:--stack,8388608)
  endif()
endif()
target_link_libraries(surefoot PRIVATE surefoot::cli $<TARGET_NAME_IF_EXISTS:surefoot::viewer>
  $<TARGET_NAME_IF_EXISTS:surefoot::bench> surefoot::content)
set_target_properties(surefoot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
surefoot_warnings(surefoot)
surefoot_embed(surefoot starter/level.hpp kStarterLevel starter/builtin/level.toml)
surefoot_embed(surefoot starter/tuning.hpp kStarterTuning starter/builtin/tuning.toml)
surefoot_embed(surefoot starter/jump.hpp kStarterJump starter/builtin/jump-the-pit.inputs)
surefoot_embed(surefoot starter/run.hpp kStarterRun starter/builtin/run-and-stop.inputs)

# These expect an executable with every command.
if(SUREFOOT_BUILD_TESTS AND TARGET surefoot::viewer AND TARGET surefoot::bench)
  foreach(suite engines executable window)
    surefoot_tests(${suite} surefoot::replays nlohmann_json::nlohmann_json)
    target_compile_definitions(${suite}_tests PRIVATE SUREFOOT_EXECUTABLE="$<TARGET_FILE:surefoot>")
    add_dependencies(${suite}_tests surefoot)
  endforeach()
endif()

if(SUREFOOT_BUILD_TESTS)
  add_test(NAME Contract.CompileErrorsSayWhatIsMissing COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/contract/check.cmake)
  add_test(NAME Guide.QuotesTheExamples COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckGuide.cmake)
  add_test(NAME Report.WorksInChromium
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/browser/run.sh $<TARGET_FILE:surefoot>)
  set_tests_properties(Report.WorksInChromium PROPERTIES LABELS browser SKIP_RETURN_CODE 77)
  foreach(case ParallelShardsMatchOneRun GitShowsAReplayAsText AnnotationsStayOutOfJson
               TheWorkflowInstallsAReleaseIfThereIsOne TheWorkflowBuildsAnyRefForAFork
               GitBisectFindsTheRetune ActionlintAcceptsTheWorkflows)
    add_test(NAME Ci.${case}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/executable/ci_test.sh $<TARGET_FILE:surefoot> ${case})
    set_tests_properties(Ci.${case} PROPERTIES LABELS executable SKIP_RETURN_CODE 77)
  endforeach()
endif()
