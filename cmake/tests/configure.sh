#!/usr/bin/env bash
# Configures surefoot with made-up versions of its libraries, and with each way to choose whether
# warnings are errors. Nothing is compiled.
set -euo pipefail
cd "$(dirname "$0")/../.."
unset SUREFOOT_WARNINGS_AS_ERRORS
source cmake/tests/support.sh

configure() {
  cmake -S . -B "$work/build" -U '*_DIR' -U 'CMAKE_DISABLE_*' -DSUREFOOT_COMPONENTS= \
    -DSUREFOOT_INSTALL=OFF "$@"
}

# Without the tests' libraries, the product still configures, unless tests are asked for.
passes configure -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON
said "RapidCheck, and are left out"
fails grep -e -Werror "$work/build/compile_commands.json"
fails configure -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON -DSUREFOOT_BUILD_TESTS=ON
said "scripts/setup test"

SUREFOOT_WARNINGS_AS_ERRORS=ON passes configure -DSUREFOOT_BUILD_TESTS=OFF
passes grep -e -Werror "$work/build/compile_commands.json"
passes configure
fails grep -e -Werror "$work/build/compile_commands.json"
passes configure -DSUREFOOT_WARNINGS_AS_ERRORS=ON
passes grep -e -Werror "$work/build/compile_commands.json"
source scripts/setup
passes configure_in "$work/build"
fails grep -e -Werror "$work/build/compile_commands.json"

fails configure "$(fake_package box2d 3.0.0)"
said "surefoot::sim needs what wasn't found: box2d 2.4.1 or later but below 3 (found 3.0.0)"
passes configure "$(fake_package box2d 3.0.0)" -DSUREFOOT_COMPONENTS=cli
passes configure "$(fake_package box2d 2.4.2)"
fails configure "$(fake_package fmt 8.1.1)"
said "fmt 9 or later (found 8.1.1)"
fails configure "$(fake_package tomlplusplus 2.5.0)"
said "tomlplusplus 3.3 or later but below 4 (found 2.5.0)"
fails configure "$(fake_package CLI11 1.9.1)" -DSUREFOOT_COMPONENTS=all
said "CLI11 2.1 or later (found 1.9.1)"

# Box2D 2.3 has another name, no target and no version file.
mkdir "$work/old"
echo 'set(BOX2D_VERSION_STRING 2.3.1)' >"$work/old/Box2DConfig.cmake"
fails configure "-Dbox2d_DIR=$work/old"
said "box2d 2.4.1 or later but below 3 (found 2.3.1)"

printf 'Name: imgui\nDescription: Too old\nVersion: 1.81\n' >"$work/old/imgui.pc"
PKG_CONFIG_PATH=$work/old fails configure
said "imgui 1.86 or later (found 1.81)"
passes configure

# Another project may have Box2D 3 for its own use, and still take what doesn't need Box2D.
mkdir "$work/game"
cat >"$work/game/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(box2d REQUIRED)
add_subdirectory("$PWD" surefoot)
if(TARGET surefoot::sim OR NOT TARGET surefoot::cli)
  message(FATAL_ERROR "The wrong modules are built")
endif()
END
passes cmake -S "$work/game" -B "$work/game/build" "$(fake_package box2d 3.1.0)"
said "surefoot::sim is left out. Not found: box2d 2.4.1 or later but below 3 (found 3.1.0)"
