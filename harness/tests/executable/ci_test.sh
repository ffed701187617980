#!/usr/bin/env bash
# The recipes of docs/ci.md, on a project that init wrote: ci_test.sh SUREFOOT CASE
set -euo pipefail
PATH=$(dirname "$1"):$PATH
root=$(realpath "$(dirname "$0")/../../..")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
unset GITHUB_ACTIONS
surefoot init
surefoot test

# Passes if the command exits with 1.
answers_no() {
  local status=0
  "$@" || status=$?
  ((status == 1))
}

case $2 in
  ParallelShardsMatchOneRun)
    sed -i 's/^speed = 420/speed = 340/' tunings/default.toml
    answers_no surefoot test tests -j 1 --junit one.xml
    answers_no surefoot test tests -j 4 --junit four.xml
    cmp one.xml four.xml
    answers_no parallel 'surefoot test tests -j 1 --shard {}/3 --junit reports/{}.xml' ::: 1 2 3
    diff <(grep -v testsuite one.xml | sort -u) <(grep -hv testsuite reports/*.xml | sort -u)
    ;;
  GitShowsAReplayAsText)
    git init -q
    git config diff.surefoot.textconv "surefoot trace"
    git add .
    sed -i 's/^speed = 420/speed = 425/' tunings/default.toml
    surefoot test --update
    git diff --no-color --no-ext-diff tests/jump-the-pit.replay >changes
    grep -E '^-61,.*,-420,' changes
    grep -E '^\+61,.*,-425,' changes
    ;;
  AnnotationsStayOutOfJson)
    printf 'level levels/pit.toml\n5\nexpect dead\n' >::a.inputs
    export GITHUB_ACTIONS=true GITHUB_WORKSPACE=$project
    answers_no surefoot test >text
    [[ $(grep '^ *::' text | cut -d, -f1,2) == '::error file=%3A%3Aa.inputs,line=3' ]]
    answers_no surefoot test --json >json 2>log
    grep '^::error' log
    answers_no grep '^::' json
    ;;
  ActionlintAcceptsTheWorkflows)
    if ! command -v actionlint >/dev/null; then
      echo "Skipped: actionlint isn't on the PATH; scripts/test gets it if micromamba is."
      exit 77
    fi
    awk '/^```/ { inside = /yaml/; next } inside' "$root/docs/ci.md" >matrix.yml
    # A game's own workflow has one step more.
    starter=$root/harness/starter/any_game
    sed "/@build_game@/r $starter/build_game.yml" "$starter/workflow.yml" |
      sed 's/@program@/hop/' >own-game.yml
    grep -e '--target hop' own-game.yml
    actionlint .github/workflows/movement.yml matrix.yml own-game.yml
    ;;
  *) exit 2 ;;
esac
