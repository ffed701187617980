#!/usr/bin/env bash
# Tests build-windows/surefoot.exe under Wine, and against build/surefoot. `scripts/windows --test`
# calls it, once the executable is built.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source scripts/setup
source cmake/tests/support.sh

root=$PWD
suites=(replays/archive_tests harness/{cli,explore,feel,retune,solve,windows}_tests)

install_packages build test lint wine
[[ -e build/build.ninja ]] || configure_in build
cmake --build build --parallel "$(core_count)" --target surefoot
cmake --build build-windows --parallel "$(core_count)" --target "${suites[@]##*/}"

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' LC_ALL=C.UTF-8
unset GITHUB_ACTIONS DISPLAY
trap 'wineserver -k || true; rm -rf "$work"' EXIT
mkdir "$WINEPREFIX"
wineserver -p
passes wine wineboot --init

# The zip is what users get, so its executable is the one that is tested.
cmake -E chdir "$work" cmake -E tar xf "$root"/build-windows/surefoot-*.zip
exe=$(echo "$work"/surefoot-*/surefoot.exe)
windows() { wine "$exe" "$@"; }
linux() { "$root/build/surefoot" "$@"; }

needs_only_the_systems_libraries() {
  passes x86_64-w64-mingw32-objdump -p "$exe"
  said "DLL Name: KERNEL32.dll"
  did_not_say "DLL Name: lib"
  did_not_say "DLL Name: SDL"
}

gives_the_same_bits() {
  passes windows test replays/corpus/tests
  said "$(linux test replays/corpus/tests | tail -n 1)"
  passes windows verify replays/corpus/tests --rewind
  fails windows test replays/corpus/tests --set jump.speed=420.0000000001
}

# The searches make long runs of their own, and must choose the same on both systems.
searches_alike() {
  local system level=replays/corpus/levels/playground.toml
  for system in linux windows; do
    passes $system solve $level --tuning momentum -o "$work/$system.replay"
  done
  passes linux diff "$work/linux.replay" "$work/windows.replay"
}

exchanges_runs() {
  local project="$work/wine/drive_c/Zoë 游戏/игра"
  passes windows init 'C:\Zoë 游戏\игра'
  passes linux test "$project"
  # Windows takes any letter case, but what it stores must be found on Linux.
  printf 'level ..\\LEVELS\\Pit.toml\r\ntuning ..\\tunings\\DEFAULT.toml\r\n40 right jump\r\n' >"$project/tests/typed.txt"
  passes windows record 'c:\zoË 游戏\игра\Tests\typed.txt' -o 'C:\Zoë 游戏\игра\tests\跳 ü.replay'
  passes windows script 'C:\Zoë 游戏\игра\tests\跳 ü.replay' -o 'C:\Zoë 游戏\игра\tests\more\again.inputs'
  passes linux test "$project" --update
  said "wrote 1 golden"
  passes windows test 'C:\Zoë 游戏\игра' --filter 'tests\more\*' --filter '*/跳*'
  said "2 tests: 2 identical"
  fails windows test 'C:\Zoë 游戏\игра\tests\跳 ü.replay' --set jump.speed=300
  said 'surefoot test "C:\Zoë 游戏\игра\tests\跳 ü.replay" --set jump.speed=300'
}

writes_to_streams_and_devices() {
  local script=replays/corpus/tests/coyote.inputs
  windows record $script -o /dev/stdout 2>"$log" >"$work/piped.replay"
  passes linux verify "$work/piped.replay"
  passes windows record $script -o NUL
  [[ ! -e NUL ]] || fail "it wrote a file called NUL"
}

# Wine turns SIGINT into Ctrl+C.
leaves_nothing_after_ctrl_c() {
  local folder=$work/interrupted id
  mkdir "$folder"
  echo "21000000 right jump" >"$work/long.inputs"
  env --default-signal=INT wine "$exe" record "$work/long.inputs" -o "$folder/long.replay" >"$log" 2>&1 &
  id=$!
  while [[ -z $(ls -A "$folder") ]]; do kill -0 $id || fail "it ended before it wrote"; done
  kill -INT $id
  ! wait $id || fail "it went on after Ctrl+C"
  passes wine cmd /c exit # The server has closed its files by the time that it answers.
  [[ -z $(ls -A "$folder") ]] || fail "it left $(ls -A "$folder")"
}

passes_the_test_suites() {
  passes parallel --halt soon,fail=1 -j "$(core_count)" wine 'build-windows/{}.exe' --gtest_brief=1 ::: "${suites[@]}"
  grep -F '[  PASSED  ]' "$log" | awk '{ sum += $4 } END { print "  " sum " tests" }'
}

# scripts/lint sees the code for Windows as empty.
is_clean_to_clang_tidy() {
  local headers=(/usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++) libraries=build-windows/libraries
  passes parallel -j "$(core_count)" clang-tidy --quiet '{}' -- -std=c++20 --target=x86_64-w64-mingw32 \
    -isystem "${headers[0]}" -isystem "${headers[0]}/x86_64-w64-mingw32" \
    -isystem $libraries/fmtlib/include -isystem $libraries/googletest/googletest/include \
    -isystem $libraries/googletest/googlemock/include -Isim/include -Isim/src -Isim/tests -Iharness/src \
    ::: sim/src/core/os/{socket.cpp,windows/*.cpp} harness/src/viewer/fonts/*_windows.cpp \
    harness/tests/windows/*.cpp
}

checks=(needs_only_the_systems_libraries gives_the_same_bits searches_alike exchanges_runs
  writes_to_streams_and_devices leaves_nothing_after_ctrl_c passes_the_test_suites
  is_clean_to_clang_tidy)
(($# == 0)) || checks=("$@")
for check in "${checks[@]}"; do
  echo "The Windows build ${check//_/ }"
  $check
done
