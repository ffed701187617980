#!/usr/bin/env bash
# Plants one include at a time in an empty project, and sees what CheckIncludes.cmake makes of it.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=cmake/tests/support.sh
source "$here/support.sh"

# check FILE HEADER
check() {
  rm -rf "$work/project"
  mkdir -p "$(dirname "$work/project/$1")"
  echo "#include <$2>" >"$work/project/$1"
  cmake -DROOT="$work/project" -P "$here/../CheckIncludes.cmake"
}

# refused FILE HEADER REASON
refused() {
  fails check "$1" "$2"
  said "$3"
}

src=harness/src/harness
public=harness/include/surefoot/harness
layers=(engines run search suite report commands)
for own in "${!layers[@]}"; do
  for used in "${!layers[@]}"; do
    planted=("$src/${layers[own]}/inner/a.cpp" "harness/${layers[used]}/b.hpp")
    if ((used <= own)); then
      passes check "${planted[@]}"
    else
      refused "${planted[@]}" "${layers[own]} lies below ${layers[used]}"
    fi
  done
done

refused $src/run/a.cpp surefoot/harness/solve.hpp "run lies below search"
refused $public/suite.hpp surefoot/harness/command.hpp "suite lies below commands"
passes check $public/results.hpp surefoot/harness/command.hpp
refused $public/results.hpp surefoot/harness/report.hpp "suite lies below report"
refused $public/new.hpp vector "in no layer"
refused $src/new/a.cpp vector "in no layer"
refused $src/run/a.cpp ../report/b.hpp "its path from src/"

passes check harness/src/cli/render/a.cpp gif_lib.h
refused harness/src/cli/render/a.cpp cli/commands.hpp "report lies below commands"
refused $src/report/a.cpp gif_lib.h "harness must not depend on gif"
refused $src/report/a.cpp cli/render/gif.hpp "harness must not depend on cli"

for header in unistd.h fcntl.h poll.h signal.h csignal fnmatch.h sys/stat.h; do
  passes check sim/src/core/os/a.cpp $header
  refused sim/src/core/a.cpp $header "may call the system"
done
