#!/usr/bin/env bash
# Runs scripts/setup against a made-up apt, for systems that scripts/bare-root doesn't try.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/tests/support.sh

# Nothing is installed. LACKING has no candidate, SNAP stands in for a snap, and BROKEN won't install.
mkdir "$work/bin"
cat >"$work/bin/apt-get" <<'END'
#!/bin/sh
case "${0##*/} $1" in
  "apt-get indextargets") echo "MetaKey: main" ;;
  "apt-get install")
    case " $* " in *" $BROKEN "*) exit 100 ;; esac
    shift 4
    echo "Installed: $*."
    ;;
  "apt-cache policy") [ "$2" = "$LACKING" ] && echo "Candidate: (none)" || echo "Candidate: 1.0" ;;
  "apt-cache depends") [ "$2" != "$SNAP" ] || echo "PreDepends: snapd" ;;
  dpkg-query*) exit 1 ;;
  sudo*) exec "$@" ;;
esac
END
chmod +x "$work/bin/apt-get"
for name in apt-cache dpkg-query sudo; do ln -s apt-get "$work/bin/$name"; done
export PATH=$work/bin:$PATH LACKING=none SNAP=none BROKEN=none

passes scripts/setup test
said "xvfb. Installed: chromium."
for trouble in LACKING SNAP BROKEN; do
  passes env "$trouble=chromium" scripts/setup test
  said "xvfb."
  did_not_say "Installed: chromium"
  grep -qx "Going on without .*: chromium" "$log" || fail "the output doesn't name chromium"
done
fails env BROKEN=libfmt-dev scripts/setup build
