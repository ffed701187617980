#!/usr/bin/env bash
# The recipes of docs/ci.md, on a project that init wrote: ci_test.sh SUREFOOT CASE
set -euo pipefail
PATH=$(dirname "$1"):$PATH
root=$(realpath "$(dirname "$0")/../../..")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
surefoot init
surefoot test

# Passes if the command exits with 1.
answers_no() {
  local status=0
  "$@" || status=$?
  ((status == 1))
}

# Prints the shell script of the workflow's step of that name.
script_of() {
  awk -v name="      - name: $1" '
    /^      [^ ]/ { in_step = $0 == name; in_script = 0 }
    in_script { print substr($0, 11) }
    in_step && /^        run: \|$/ { in_script = 1 }' .github/workflows/movement.yml
}

# run_step NAME [VARIABLE=VALUE...]
# Runs it as GitHub does, but with its folders in runner/, and with an apt-get that only takes notes.
run_step() {
  rm -rf runner
  mkdir -p runner/bin
  printf '#!/bin/sh\necho "$*" >>"%s/runner/apt"\n' "$project" | install /dev/stdin runner/bin/apt-get
  touch runner/output
  script_of "$1" | sed -E "s,/(opt|tmp)/surefoot,$project/runner/\1,g" >runner/step.sh
  env PATH="$project/runner/bin:$PATH" TMPDIR="$project/runner" no_proxy=127.0.0.1 REF= KIND=tar.gz \
    GITHUB_OUTPUT="$project/runner/output" GITHUB_PATH="$project/runner/path" "${@:2}" \
    bash -eo pipefail runner/step.sh
}

# Prints what a step gets as its variable of that name where, as for a fork, the repository has none.
without_variables() {
  local workflow=.github/workflows/movement.yml
  [[ $(grep -c "^ *$1: .{{ env.SUREFOOT_$1 || vars.SUREFOOT_$1 }}$" $workflow) == 2 ]]
  echo "$1=$(sed -n "s/^  SUREFOOT_$1: \"\(.*\)\"$/\1/p" $workflow)"
}

# commit FOLDER MESSAGE
commit() {
  git -C "$1" add .
  git -C "$1" commit -q --allow-empty -m "$2"
}

# publish FOLDER VERSION
# Makes the files of a release, whose `surefoot` prints that version.
publish() {
  local name files=site/surefoot/releases/$1
  name=surefoot-$2-linux-$(uname -m)
  mkdir -p "$files" "$name/bin"
  printf '#!/bin/sh\necho %s\n' "$2" | install /dev/stdin "$name/bin/surefoot"
  tar -czf "$files/$name.tar.gz" "$name"
  touch "$files/surefoot-$2-linux-other.tar.gz" "$files/surefoot_$2_$(dpkg --print-architecture).deb"
  (cd "$files" && sha256sum surefoot* >SHA256SUMS)
}

# Serves site/ until this script ends, and sets `site` to its URL.
serve_site() {
  python3 -u -m http.server --bind 127.0.0.1 --directory site 0 >server.log 2>&1 &
  server=$!
  trap 'kill "$server" || true; rm -rf "$project"' EXIT
  until site=$(grep -so 'http://127.0.0.1:[0-9]*' server.log); do
    kill -0 "$server"
    sleep 0.1
  done
}

case $2 in
  ParallelShardsMatchOneRun)
    sed -i 's/^speed = 420/speed = 340/' tunings/default.toml
    answers_no surefoot test tests -j 1 --junit one.xml
    answers_no surefoot test tests -j 4 --junit four.xml
    answers_no parallel 'surefoot test tests -j 1 --shard {}/3 --junit reports/{}.xml' ::: 1 2 3
    sed -i 's/ time="[0-9.]*"//' one.xml four.xml reports/*.xml
    cmp one.xml four.xml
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
  TheWorkflowInstallsAReleaseIfThereIsOne)
    step='Install a release of surefoot'
    grep 'KIND: "tar.gz"' .github/workflows/movement.yml
    publish download/v1.0.0 1.0.0
    publish latest/download 2.0.0
    serve_site

    run_step "$step" "URL=$site/surefoot.git" REF=v1.0.0
    [[ $("$(cat runner/path)/surefoot") == 1.0.0 && $(cat runner/output) == installed=true ]]
    run_step "$step" "URL=$site/surefoot/"
    [[ $(runner/opt/bin/surefoot) == 2.0.0 ]]
    run_step "$step" "URL=$site/surefoot" KIND=deb
    grep ' ./surefoot_2.0.0_.*\.deb ' runner/apt

    # Without a release, the later steps build the source.
    for setting in REF=0123abc "URL=$project/site/surefoot"; do
      run_step "$step" "URL=$site/surefoot" "$setting"
      [[ ! -s runner/output && ! -e runner/opt ]]
    done

    # Neither a damaged file nor a server that is down leads to another version.
    for file in site/surefoot/releases/latest/download/*.tar.gz; do echo >>"$file"; done
    answers_no run_step "$step" "URL=$site/surefoot"
    [[ ! -s runner/output && ! -e runner/opt ]]
    kill "$server"
    wait "$server" || true
    trap 'rm -rf "$project"' EXIT
    if run_step "$step" "URL=$site/surefoot"; then exit 1; fi
    ;;
  TheWorkflowBuildsAnyRefForAFork)
    # In place of surefoot's source, a project that installs the name of its commit.
    git init -q -b main source
    git -C source config uploadpack.allowFilter true
    mkdir source/scripts
    echo '#!/bin/sh' | install /dev/stdin source/scripts/setup
    printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(stand_in NONE)' \
      'install(FILES name DESTINATION .)' >source/CMakeLists.txt
    for name in old tagged newest; do
      echo $name >source/name
      commit source $name
    done
    git -C source tag -a -m tagged v1 main~1
    git -C source switch -q -c side main~2
    echo side >source/name
    commit source side
    git -C source switch -q main
    url=file://$project/source
    id() { git -C source rev-parse "$@"; }

    step='Install a release of surefoot'
    answers_no run_step "$step" "$(without_variables URL)" >log
    grep '^::error::Set SUREFOOT_URL' log
    surefoot init fork --surefoot-url "$url" --surefoot-ref "$(id --short main~2)"
    cp fork/.github/workflows/movement.yml .github/workflows
    settings=("$(without_variables URL)" "$(without_variables REF)")
    run_step "$step" "${settings[@]}"
    [[ ! -s runner/output ]]
    step='Fetch the source of surefoot'
    run_step "$step" "${settings[@]}"
    [[ $(cat runner/output) == commit=$(id main~2) ]]
    script_of 'Build surefoot' | sed -E "s,/(opt|tmp)/surefoot,runner/\1,g" | bash -e
    [[ $(cat runner/opt/name) == old ]]

    for pair in :newest v1:tagged refs/tags/v1:tagged side:side "$(id main~1):tagged" \
      "$(id --short side):side"; do
      run_step "$step" "URL=$url" "REF=${pair%:*}"
      [[ $(cat runner/tmp/name) == "${pair#*:}" ]]
      [[ $(cat runner/output) == commit=$(git -C runner/tmp rev-parse HEAD) ]]
    done
    for setting in REF=nothing REF=0123abcd "URL=$url-gone"; do
      answers_no run_step "$step" "URL=$url" "$setting" >log
      grep "^::error::Can't get" log
      [[ ! -s runner/output ]]
    done

    # A cache that is saved after the tests is lost when one fails.
    starter=$root/harness/starter
    answers_no grep 'actions/cache@' "$starter"/*/*.yml
    answers_no grep actions/cache <(sed -n '/- name: Test/,$p' .github/workflows/movement.yml)
    ;;
  GitBisectFindsTheRetune)
    mkdir game
    mv levels tunings surefoot.toml game
    git init -q game
    commit game good
    echo '# A note.' >>game/levels/pit.toml
    commit game harmless
    echo 'not TOML' >>game/levels/pit.toml
    commit game untestable
    sed -i '$d' game/levels/pit.toml
    commit game mended
    sed -i 's/^speed = 420/speed = 340/' game/tunings/default.toml
    commit game culprit
    mv tests game
    commit game 'the tests, which are newer than the fault'
    git -C game tag last-good HEAD~5
    cd game
    awk '/^```/ { inside = 0 } /^## / { here = /bisect/ } inside; here && /^```sh/ { inside = 1 }' \
      "$root/docs/ci.md" | sed "s,/tmp/,$project/,g" | bash -e | tee ../log
    grep "^$(git rev-parse HEAD~1) is the first bad commit" ../log
    grep untestable ../log
    [[ -z $(git status --porcelain) ]]
    ;;
  ActionlintAcceptsTheWorkflows)
    if ! command -v actionlint >/dev/null; then
      echo "Skipped: actionlint isn't on the PATH; scripts/test gets it if micromamba is."
      exit 77
    fi
    awk '/^```/ { inside = /yaml/; next } inside' "$root/docs/ci.md" >matrix.yml
    # The workflows of a game in C++ or Godot have more steps.
    starter=$root/harness/starter/any_game
    sed "/@build_game@/r $starter/build_game.yml" "$starter/workflow.yml" |
      sed 's/@program@/hop/' >own-game.yml
    grep -e '--target hop' own-game.yml
    sed "/@build_game@/r $starter/../godot/steps.yml" "$starter/workflow.yml" |
      sed 's/@program@/surefoot/' >godot.yml
    grep 'Fetch Godot' godot.yml
    actionlint .github/workflows/movement.yml matrix.yml own-game.yml godot.yml \
      "$root/.github/workflows/release.yml"
    ;;
  *) exit 2 ;;
esac
