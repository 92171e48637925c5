#!/bin/sh
# Rebuilds default.vault, which the next build of the engine embeds.
set -eu
if [ $# -ne 2 ]; then
  echo "usage: $0 YUEQI CCPD_FOLDER (a clone of https://github.com/Yvonne761/Chinese-Chess-Practical-Dataset)" >&2
  exit 2
fi
"$1" vault build "$2/Dataset/對局/大師對局" -o "$(dirname "$0")/default.vault" \
  --plies 30 --min-games 3 --blunder-nodes 3000 --blunder-margin 200 --credit \
  "Computed from the Chinese Chess Practical Dataset by Yu-Han Tseng and Bo-Nian Chen (2026)
https://github.com/Yvonne761/Chinese-Chess-Practical-Dataset
Licence: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
Changes: the games are reduced to counts per opening move, without duplicates, rare moves and blunders"
