#!/bin/sh
# The pages that `review` and `games report` write, in headless Chromium. Build yueqi first.
set -eu
cd "$(dirname "$0")/../.."
command -v node >/dev/null || tools/scripts/install-packages.sh nodejs
command -v "${CHROMIUM:-chromium}" >/dev/null || tools/scripts/install-packages.sh chromium
node tests/pages/pages_test.js
