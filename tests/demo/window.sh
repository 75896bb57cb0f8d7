#!/bin/sh
# Plays the demo in a real X window with real key events, and reads what it recorded with
# `actionctl sim`. Usage: window.sh DEMO TOOL
set -eu
demo=$1
tool=$2

for program in Xvfb xdotool; do
    if ! command -v "$program" >/dev/null; then
        echo "Skipped: $program is not installed."
        exit 77
    fi
done

work=$(mktemp -d)
started=
# shellcheck disable=SC2086 # A list of process ids.
trap 'kill $started 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
    echo "Failed: $1" >&2
    exit 1
}

# Tries a command for a minute, since a loaded machine may be slow to do anything.
await() {
    what=$1
    shift
    deadline=$(($(date +%s) + 60))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for $what"
        sleep 0.2
    done
}

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp 3>"$work/display" 2>"$work/xvfb.log" &
started=$!
await "the X server" test -s "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY

# Xlib and the graphics drivers keep memory until the process ends; the other tests look for leaks.
XDG_DATA_HOME=$work SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    ASAN_OPTIONS=detect_leaks=0 \
    "$demo" --size 480x270 --record "$work/played" >"$work/end" &
game=$!
started="$game $started"

focus_window() {
    window=$(xdotool search --onlyvisible --name 'actionctl demo') && xdotool windowfocus "$window"
}

# Presses the keys, has the demo write its recording, and looks for a pattern in the trace of that.
played() {
    pattern=$1
    shift
    xdotool key --delay 100 "$@" F6
    [ -f "$work/played" ] && "$tool" sim --input "$work/played" >"$work/trace" &&
        grep -q "$pattern" "$work/trace"
}

await "the window" focus_window
await "the intro to be skipped" played '"type":"scenario_end","name":"intro"' BackSpace
xdotool keydown Right
await "a run" played '"action":"run"'
xdotool keyup Right
xdotool windowsize "$window" 640 400
await "a jump" played '"type":"enter","action":"jump"' space
await "an attack" played '"type":"enter","action":"attack"' Tab x
xdotool key ctrl+q
wait "$game" || fail "the demo exited with status $?"

hash=$(sed 's/.*"hash":"\([0-9a-f]*\)".*/\1/' "$work/end")
[ -n "$hash" ] || fail "the demo printed no hash"
"$tool" sim --input "$work/played" --quiet | grep -q "\"hash\":\"$hash\"" ||
    fail "sim did not end on the demo's hash, $hash"
