#!/usr/bin/env bash
# Runs report_test.mjs, or exits with 77 if what it needs is missing: run.sh SUREFOOT
set -euo pipefail
here=$(dirname "$0")
if ! command -v node >/dev/null || ! CHROMIUM=$(command -v "${CHROMIUM:-chromium}") ||
  [[ ! -d $here/../../node_modules/playwright-core ]]; then
  echo "This needs Chromium, Node.js and harness/package.json's packages; scripts/test installs them."
  exit 77
fi
CHROMIUM=$CHROMIUM SUREFOOT=$(realpath "$1") exec node "$here/report_test.mjs"
