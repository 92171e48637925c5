#!/bin/sh
# Prints the manual's example in one language.
#   example.sh c|cmake|python|js
exec sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p;}" "$(dirname "$0")/../../docs/embedding.md"
