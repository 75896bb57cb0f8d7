#!/bin/sh
# Remakes the pictures in this folder from the committed recording. It needs ImageMagick,
# gifsicle and `./dev build`.
set -eu
cd "$(dirname "$0")/../.."
replay=tests/demo/playthrough.replay
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Moments are found in the trace, so that they survive a new recording.
build/tools/actionctl sim --input "$replay" >"$work/trace"
tick_of() {
    grep -m 1 -e "$1" "$work/trace" | sed 's/^{"tick":\([0-9]*\).*/\1/'
}

play() {
    build/demo/actionctl-demo --input "$replay" --quiet "$@"
}

# film FIRST_TICK TICKS
film() {
    play --size 640x360 --frames "$1,3" --ticks $(($1 + $2)) --screenshot "$work/frame.png"
}

play --overlay --ticks $(($(tick_of '"x":\(3[3-9]\|[4-9][0-9]\)\.') + 8)) \
    --screenshot docs/images/screenshot.png

film "$(tick_of '"name":"teach_dash"')" 126
film $(($(tick_of 'Huff') - 90)) 240
convert "$work"/frame-*0.png -sample 50% -append +dither -colors 255 -unique-colors "$work/colours.png"
for frame in "$work"/frame-*.png; do
    convert "$frame" +dither -remap "$work/colours.png" "${frame%.png}.gif"
done
gifsicle --no-warnings --optimize=3 --lossy=50 --delay 5 --loopcount "$work"/frame-*.gif \
    --output docs/images/demo.gif
