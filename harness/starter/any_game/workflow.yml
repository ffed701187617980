# Runs the movement tests. It expects this project at the root of the repository.
name: Movement

on: [push, pull_request]

# For one that is empty, the repository variable of that name is used. A pull request from a fork
# gets no variables, so it needs them here.
env:
  # The git URL that you got surefoot from.
  SUREFOOT_URL: ""
  # A tag, a branch or a commit. Without one, the latest release, or else the newest commit.
  SUREFOOT_REF: ""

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
      - name: Install a release of surefoot
        id: release
        env:
          URL: ${{ env.SUREFOOT_URL || vars.SUREFOOT_URL }}
          REF: ${{ env.SUREFOOT_REF || vars.SUREFOOT_REF }}
          KIND: "@package@"
        run: |
          if [[ -z $URL ]]; then
            echo "::error::Set SUREFOOT_URL, at the top of this workflow's file, to the git URL of surefoot." \
              "A pull request from a fork gets no repository variables."
            exit 1
          fi
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates curl git
          echo /opt/surefoot/bin >> "$GITHUB_PATH"
          cd "$(mktemp -d)"

          site=${URL%/}
          files=${site%.git}/releases/latest/download
          if [[ -n $REF ]]; then files=${site%.git}/releases/download/${REF#refs/tags/}; fi
          status=404
          if [[ $URL == http*://* ]]; then
            status=$(curl -gsSL --retry 3 -w '%{http_code}' -o SHA256SUMS "$files/SHA256SUMS")
          fi
          # A server that is down must not change which version is tested.
          if [[ ! $status =~ ^(200|401|403|404)$ ]]; then
            echo "$files/SHA256SUMS: the server answered $status" >&2
            exit 1
          fi
          wanted="^[0-9a-f]{64}  surefoot[-_][^/]*($(uname -m)|$(dpkg --print-architecture))\.$KIND$"
          if [[ $status != 200 ]] || ! line=$(grep -E -m 1 "$wanted" SHA256SUMS); then
            echo "There is no $KIND for this machine in $files, so surefoot is built from source."
            exit 0
          fi

          package=${line#*  }
          curl -gfsSL --retry 3 -o "$package" "$files/$package"
          sha256sum --check <<< "$line"
          if [[ $KIND == deb ]]; then
            apt-get install -y -qq --no-install-recommends "./$package" cmake g++ ninja-build
          else
            mkdir -p /opt/surefoot
            tar -xzf "$package" -C /opt/surefoot --strip-components 1
          fi
          echo installed=true >> "$GITHUB_OUTPUT"

      - name: Fetch the source of surefoot
        id: source
        if: steps.release.outputs.installed != 'true'
        env:
          URL: ${{ env.SUREFOOT_URL || vars.SUREFOOT_URL }}
          REF: ${{ env.SUREFOOT_REF || vars.SUREFOOT_REF }}
        run: |
          git init -q /tmp/surefoot
          cd /tmp/surefoot
          git remote add -- origin "$URL"
          commit=
          if git fetch -q --depth 1 -- origin "${REF:-HEAD}"; then
            commit=FETCH_HEAD
          elif [[ $REF =~ ^[[:xdigit:]]+$ ]]; then
            echo "A server doesn't know a commit by a short id, so $REF is looked up in the history."
            git fetch -q --tags --filter=blob:none origin && commit=$REF
          fi
          if ! commit=$(git rev-parse --verify "$commit^{commit}"); then
            echo "::error::Can't get '${REF:-HEAD}' from $URL. Check SUREFOOT_URL and SUREFOOT_REF."
            exit 1
          fi
          git checkout -q --detach "$commit"
          scripts/setup build
          echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"

      - uses: actions/cache/restore@v4
        id: cache
        if: steps.release.outputs.installed != 'true'
        with:
          path: /opt/surefoot
          key: surefoot-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build surefoot
        id: build
        if: steps.release.outputs.installed != 'true' && steps.cache.outputs.cache-hit != 'true'
        run: |
          cmake -S /tmp/surefoot -B /tmp/surefoot/build -G Ninja \
            -DSUREFOOT_BUILD_TESTS=OFF -DSUREFOOT_UNITY_BUILD=ON
          cmake --build /tmp/surefoot/build
          cmake --install /tmp/surefoot/build --prefix /opt/surefoot

      # Here, and not at the end of the job, where a failed test would lose the build.
      - uses: actions/cache/save@v4
        if: steps.build.outcome == 'success'
        with:
          path: /opt/surefoot
          key: ${{ steps.cache.outputs.cache-primary-key }}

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
