#!/bin/sh
# Usage: embed.sh SYMBOL PREFIX FILE...
# Prints C that defines `const struct embedded_file SYMBOL[]`. Names are the paths without PREFIX.
set -eu
symbol=$1 prefix=$2
shift 2

echo '#include "engine/core/embedded.h"'
index=0
for file; do
    echo "static const unsigned char file_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo "const struct embedded_file ${symbol}[] = {"
index=0
for file; do
    echo "{\"${file#"$prefix"}\", (const char *)file_$index, sizeof file_$index - 1},"
    index=$((index + 1))
done
echo '{0}};'
