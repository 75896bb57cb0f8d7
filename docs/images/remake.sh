#!/bin/sh
# Remakes the pictures in this folder from the committed recording. It needs ImageMagick and a built
# demo. Run it from the project's root.
set -eu
demo=build/demo/actionctl-demo
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

# shoot TICK FILE [FLAGS]
shoot() {
    tick=$1
    file=$2
    shift 2
    "$demo" --input tests/demo/playthrough.replay --quiet --ticks "$tick" --screenshot "$file" "$@"
}
