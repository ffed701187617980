surefoot_module(core PUBLIC surefoot::exact_math)
if(WIN32)
  target_link_libraries(surefoot_core PRIVATE shell32 ws2_32)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # src/core/os/windows/narrow_paths.cpp says why.
  target_link_options(surefoot_core INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()
surefoot_module(toml PUBLIC surefoot::core tomlplusplus::tomlplusplus)
if(TARGET surefoot_toml)
  target_include_directories(surefoot_toml INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>)
endif()
surefoot_tests(core surefoot::core surefoot::toml)

# Its speed depends on what is inlined, so every build compiles it in the same units.
surefoot_module(sim UNBATCHED PUBLIC surefoot::core box2d::box2d)
if(TARGET surefoot_sim AND NOT CMAKE_UNITY_BUILD)
  # One unit, so that a whole tick can be inlined into `Simulator::step`.
  set_target_properties(surefoot_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set(tick_sources simulator.cpp tick/tick.cpp tick/side_view.cpp collision/slide.cpp
    collision/scene.cpp collision/piece.cpp collision/displace.cpp)
  list(TRANSFORM tick_sources PREPEND src/sim/)
  set_source_files_properties(${tick_sources} PROPERTIES UNITY_GROUP tick)
endif()
surefoot_tests(sim surefoot::sim surefoot::replays)

surefoot_module(content PUBLIC surefoot::sim)
surefoot_embed(surefoot_content content/playground.hpp kPlayground
  ${PROJECT_SOURCE_DIR}/replays/corpus/levels/playground.toml)
surefoot_tests(content surefoot::content surefoot::replays)
surefoot_tests(maps surefoot::content surefoot::replays nlohmann_json::nlohmann_json)

surefoot_fuzzer(level)

if(TARGET rapidcheck)
  surefoot_tests(properties surefoot::sim)
endif()
if(TARGET properties_tests)
  target_link_libraries(properties_tests PRIVATE rapidcheck)
  # These play millions of ticks.
  target_compile_options(properties_tests PRIVATE -O2)
  set_target_properties(properties_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
