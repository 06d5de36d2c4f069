#!/bin/sh
# Prints one entry of a terminfo source in the form that ncurses accepts in $TERMINFO.
#   compile-terminfo.sh SOURCE NAME
set -eu

database=$(mktemp -d)
trap 'rm -rf "$database"' EXIT
tic -x -o "$database" "$1"
printf 'hex:'
od -An -v -tx1 "$database"/*/"$2" | tr -d ' \n'
