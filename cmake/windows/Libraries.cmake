# Makes the target of each library, from the Debian packages that scripts/windows has unpacked in
# SUREFOOT_LIBRARIES. It is included after project(), so surefoot finds these and looks for no other.
enable_language(C)

# windows_library(<target> <package> [SOURCES <glob>...] [INCLUDES <folder>...] [DEFINES <macro>...])
# Paths are relative to the package's folder. Users get the INCLUDES and the DEFINES too.
function(windows_library target package)
  cmake_parse_arguments(arg "" "" "SOURCES;INCLUDES;DEFINES" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${SUREFOOT_LIBRARIES}/${package}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${SUREFOOT_LIBRARIES}/${package}/)
  string(MAKE_C_IDENTIFIER ${target} name)
  set(scope INTERFACE)
  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_options(${name} PRIVATE -O2 -w -ffp-contract=off)
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM ${scope} ${arg_INCLUDES})
  target_compile_definitions(${name} ${scope} ${arg_DEFINES})
  add_library(${target} ALIAS ${name})
endfunction()

windows_library(cereal::cereal libcereal-dev INCLUDES usr/include)
windows_library(CLI11::CLI11 libcli11-dev INCLUDES usr/include)
windows_library(nlohmann_json::nlohmann_json nlohmann-json3-dev INCLUDES usr/include)
windows_library(SurefootLibrary::RapidJSON rapidjson-dev INCLUDES usr/include)
windows_library(SurefootLibrary::stb libstb-dev INCLUDES usr/include/stb)

windows_library(tomlplusplus::tomlplusplus libtomlplusplus-dev
  SOURCES toml.cpp INCLUDES usr/include DEFINES TOML_HEADER_ONLY=0)

windows_library(box2d::box2d box2d SOURCES src/*/*.cpp INCLUDES include src)
windows_library(fmt::fmt fmtlib SOURCES src/format.cc INCLUDES include)
windows_library(pugixml::pugixml pugixml SOURCES src/*.cpp INCLUDES src)
windows_library(SurefootLibrary::xxhash xxhash SOURCES xxhash.c INCLUDES .)
windows_library(ZLIB::ZLIB zlib SOURCES adler32.c crc32.c inf*.c zutil.c INCLUDES .)
windows_library(GIF::GIF giflib INCLUDES .
  SOURCES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
windows_library(SurefootLibrary::zstd libzstd INCLUDES lib DEFINES ZSTD_DISABLE_ASM
  SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c)

windows_library(benchmark::benchmark benchmark SOURCES src/*.cc INCLUDES include
  DEFINES BENCHMARK_STATIC_DEFINE HAVE_STD_REGEX)
target_link_libraries(benchmark__benchmark PRIVATE shlwapi)

windows_library(GTest::gtest googletest SOURCES googletest/src/gtest-all.cc
  INCLUDES googletest googletest/include)
windows_library(GTest::gtest_main googletest SOURCES googletest/src/gtest_main.cc)
windows_library(GTest::gmock googletest SOURCES googlemock/src/gmock-all.cc
  INCLUDES googlemock googlemock/include)
target_link_libraries(GTest__gtest_main PUBLIC GTest::gtest)
target_link_libraries(GTest__gmock PUBLIC GTest::gtest)

# SDL brings a configuration for Windows, which saves minutes of tests by its own CMake project.
set(sdl_folders . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm
  core/windows cpuinfo dynapi events file filesystem/windows
  haptic haptic/windows hidapi joystick joystick/hidapi joystick/virtual joystick/windows libm
  loadso/windows locale locale/windows misc misc/windows power power/windows render render/direct3d* render/software sensor
  sensor/windows stdlib thread thread/windows timer timer/windows video video/dummy video/windows
  video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
windows_library(SDL2::SDL2 libsdl2 SOURCES ${sdl_folders} src/thread/generic/SDL_syscond.c
  INCLUDES include DEFINES SDL_MAIN_HANDLED)
target_compile_options(SDL2__SDL2 PRIVATE -O1)
target_link_libraries(SDL2__SDL2 PRIVATE imm32 ole32 oleaut32 setupapi version winmm)

windows_library(SurefootLibrary::imgui imgui INCLUDES . backends
  SOURCES imgui*.cpp backends/imgui_impl_sdl.cpp backends/imgui_impl_opengl3.cpp)
target_compile_options(SurefootLibrary__imgui PRIVATE -O1)
target_link_libraries(SurefootLibrary__imgui PRIVATE SDL2::SDL2 opengl32)
