# shellcheck shell=bash
# For the scripts that test the build: a temporary folder, and checks on what a command says.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
log=$work/log

fail() {
  cat "$log" >&2
  echo "$0: $*" >&2
  exit 1
}

# These two keep the command's output in the log, for `said`.
passes() { "$@" >"$log" 2>&1 || fail "this failed: $*"; }
fails() { ! "$@" >"$log" 2>&1 || fail "this should have failed: $*"; }

# CMake wraps its messages, so runs of white space count as one space.
log_has() { [[ $(tr -s '[:space:]' ' ' <"$log") == *"$1"* ]]; }
said() { log_has "$1" || fail "the output lacks '$1'"; }
did_not_say() { ! log_has "$1" || fail "the output has '$1'"; }

# fake_package NAME VERSION
# Makes a CMake package with the target NAME::NAME, and prints the argument that selects it.
fake_package() {
  local folder=$work/$1-$2
  mkdir -p "$folder"
  echo "add_library($1::$1 INTERFACE IMPORTED)" >"$folder/$1Config.cmake"
  echo "set(PACKAGE_VERSION $2)" >"$folder/$1ConfigVersion.cmake"
  echo "-D$1_DIR=$folder"
}
