#!/bin/sh
# Studies default.vault, which the next build of the engine embeds. It goes on from the scores that the file has.
set -eu
if [ $# -lt 2 ]; then
  echo "usage: $0 YUEQI MINUTES [OPTIONS OF vault study]" >&2
  exit 2
fi
yueqi=$1
third=$(awk "BEGIN { print $2 / 3 }")
shift 2
vault=$(dirname "$0")/default.vault
# First the likely lines, and then each side's own choices against all that the other may answer.
for side in "" --side=red --side=black; do
  "$yueqi" vault study "$vault" --minutes "$third" $side "$@"
done
"$yueqi" vault info "$vault"
