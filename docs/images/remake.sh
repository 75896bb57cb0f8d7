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

# film FIRST_TICK TICKS FLAGS... adds a clip to the animation.
clip=0
film() {
    first=$1
    end=$(($1 + $2))
    clip=$((clip + 1))
    shift 2
    build/demo/actionctl-demo "$@" --quiet --size 640x360 --frames "$first,3" --ticks "$end" \
        --screenshot "$work/clip$clip.png"
}

# The still is posed: a jump, a double jump, a dash, and presses of jump that are too many.
printf '%s\n' '1100 +jump' '1104 -jump' '1150 +left' '1160 -left' '1170 +right' '1176 +jump' \
    '1180 -jump' '1186 +jump' '1191 -jump' '1194 +jump' '1196 -jump' '1200 +dash' \
    '1203 -dash' '1212 +jump' '1185 @companion goto 85.5 18' >"$work/pose"
build/demo/actionctl-demo --spawn 73.8,18 --input "$work/pose" --overlay --quiet --ticks 1215 \
    --screenshot docs/images/screenshot.png

# The playthrough passes the workshop by. This fetches its key, and throws the pot at the bricks.
printf '%s\n' '5 +confirm' '6 -confirm' '20 target 7.5 3' '90 +jump' '108 -jump' '110 +jump' \
    '125 -jump' '180 target 16 3' '300 +confirm' '301 -confirm' '330 +confirm' '331 -confirm' \
    >"$work/workshop"

film "$(tick_of '"name":"teach_dash"')" 102 --input "$replay"
film 291 102 --input "$work/workshop" --spawn 82.75,18
film $(($(tick_of 'Huff') - 60)) 132 --input "$replay"
convert "$work"/clip?-*0.png -sample 50% -append +dither -colors 255 -unique-colors "$work/colours.png"
for frame in "$work"/clip?-*.png; do
    convert "$frame" +dither -remap "$work/colours.png" "${frame%.png}.gif"
done
gifsicle --no-warnings --optimize=3 --lossy=45 --delay 5 --loopcount "$work"/clip?-*.gif \
    --output docs/images/demo.gif
