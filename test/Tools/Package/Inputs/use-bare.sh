#!/bin/sh
# Uses each part of a release within a root folder, as a user other than root.
# Usage: use-bare.sh ROOT PREFIX
set -eu
root=$1
prefix=$2
unshare=$(command -v unshare)

inside() {
  if [ "$(id -u)" = 0 ]; then
    set -- --setuid=65534 --setgid=65534 "$@"
  else
    set -- --map-current-user "$@"
  fi
  env -i HOME=/work "$unshare" --root="$root" --wd=/work "$@"
}

say() { printf 'Content-Length: %d\r\n\r\n{"jsonrpc":"2.0",%s}' $((${#1} + 18)) "$1"; }

# Opens a file with this text, and stays until its diagnostics have come.
edit() {
  say '"id":1,"method":"initialize","params":{"capabilities":{},"rootUri":"file:///work"}'
  say '"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///work/'"$1"'",
    "languageId":"","version":1,"text":'"$(python3 -c 'import json, sys
print(json.dumps(sys.stdin.read()))' <"$root/work/$1")"'}}'
  for _ in $(seq 600); do
    grep -qs "diagnostics.*$1" answers && break
    sleep 0.1
  done
  say '"id":2,"method":"shutdown","params":null'
  say '"method":"exit","params":null'
}

echo '== command'
inside "$prefix/bin/mpi-tidy" . || [ $? = 1 ]

echo '== clangd'
: >answers
edit two-defects/halo.c | inside "$prefix/bin/mpi-tidy-clangd" --log=error >answers
cat answers

echo '== server'
: >answers
edit wave/halo.f90 | inside "$prefix/bin/mpi-tidy" server >answers
cat answers

echo '== manual'
cat "$root$prefix/share/doc/mpi-tidy/fortran.md"
