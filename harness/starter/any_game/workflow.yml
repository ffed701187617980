# Runs the movement tests. It expects this project at the root of the repository.
#
# Set these under Settings > Secrets and variables > Actions > Variables:
#   SUREFOOT_URL   the git URL that you got surefoot from
#   SUREFOOT_REF   the tag or commit to use; without it, the newest
name: Movement

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Fetch surefoot and the packages that it needs
        id: source
        env:
          URL: ${{ vars.SUREFOOT_URL }}
          REF: ${{ vars.SUREFOOT_REF }}
        run: |
          : "${URL:?set the repository variable SUREFOOT_URL to the git URL of surefoot}"
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git init -q /tmp/surefoot
          cd /tmp/surefoot
          git fetch -q --depth 1 -- "$URL" "${REF:-HEAD}"
          git checkout -q FETCH_HEAD
          scripts/setup build
          echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"
          echo /opt/surefoot/bin >> "$GITHUB_PATH"

      - uses: actions/cache@v4
        id: cache
        with:
          path: /opt/surefoot
          key: surefoot-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build surefoot
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cmake -S /tmp/surefoot -B /tmp/surefoot/build -G Ninja -DSUREFOOT_BUILD_TESTS=OFF
          cmake --build /tmp/surefoot/build
          cmake --install /tmp/surefoot/build --prefix /opt/surefoot

      - uses: actions/checkout@v4
# @build_game@
      - name: Test
        run: |
          @program@ test tests --junit movement.xml --html movement.html --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: movement
          path: |
            movement.xml
            movement.html
