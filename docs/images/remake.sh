#!/bin/sh
# Remakes the pictures in this folder. It needs ImageMagick, gifsicle and `./dev build`.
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

# film FIRST_TICK TICKS
film() {
    build/demo/actionctl-demo --input "$replay" --quiet --size 640x360 --frames "$1,3" \
        --ticks $(($1 + $2)) --screenshot "$work/frame.png"
}

# The still is posed: a jump, a double jump, a dash, and presses of jump that are too many.
printf '%s\n' '1100 +jump' '1104 -jump' '1150 +left' '1160 -left' '1170 +right' '1176 +jump' \
    '1180 -jump' '1186 +jump' '1191 -jump' '1194 +jump' '1196 -jump' '1200 +dash' \
    '1203 -dash' '1212 +jump' '1185 @companion goto 85.5 18' >"$work/pose"
build/demo/actionctl-demo --spawn 73.8,18 --input "$work/pose" --overlay --quiet --ticks 1215 \
    --screenshot docs/images/screenshot.png

film "$(tick_of '"name":"teach_dash"')" 126
film $(($(tick_of 'Huff') - 90)) 240
convert "$work"/frame-*0.png -sample 50% -append +dither -colors 255 -unique-colors "$work/colours.png"
for frame in "$work"/frame-*.png; do
    convert "$frame" +dither -remap "$work/colours.png" "${frame%.png}.gif"
done
gifsicle --no-warnings --optimize=3 --lossy=45 --delay 5 --loopcount "$work"/frame-*.gif \
    --output docs/images/demo.gif
