#!/bin/sh
# Writes the C source that builds files into the binary (see src/base/asset.h).
#   embed.sh OUT.c FILE...
set -eu

out=$1
shift
{
    echo '#include "base/asset.h"'
    index=0
    for file; do
        echo "static const unsigned char bytes_${index}[] = {"
        od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
        echo '0};'
        index=$((index + 1))
    done
    echo 'const Asset assets[] = {'
    index=0
    for file; do
        folder=${file%/*}
        name=${folder##*/}/${file##*/}
        echo "{\"$name\", {(const char *)bytes_$index, sizeof bytes_$index - 1}},"
        index=$((index + 1))
    done
    echo '};'
    echo "const size_t asset_count = $#;"
} >"$out"
