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
tick=0
# shellcheck disable=SC2086 # A list of process ids.
trap 'kill $started 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
    echo "Failed: $1" >&2
    exit 1
}

# Tries a command for three minutes, since a loaded machine may be slow to do anything.
await() {
    what=$1
    shift
    deadline=$(($(date +%s) + 180))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for $what"
        sleep 0.2
    done
}

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>"$work/display" 2>"$work/xvfb.log" &
started=$!
await "the X server" test -s "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY

# There is no such audio driver, so the game must run on without sound.
# Xlib and the graphics drivers keep memory until the process ends; the other tests look for leaks.
XDG_DATA_HOME=$work SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    SDL_AUDIODRIVER=none ASAN_OPTIONS=detect_leaks=0 \
    "$demo" --size 480x270 --record "$work/played" >"$work/end" &
game=$!
started="$game $started"

focus_window() {
    window=$(xdotool search --onlyvisible --name 'actionctl demo') && xdotool windowfocus "$window"
}

# Has the demo write its recording, which ends with the tick that it is on.
has_reached() {
    xdotool key F6
    [ -f "$work/played" ] && tick=$(tail -n 1 "$work/played" | cut -d ' ' -f 1) &&
        case $tick in *[!0-9]* | '') false ;; *) [ "$tick" -ge "$1" ] ;; esac
}

# Holds a key for at least that many ticks of the game, however slow the machine is.
hold() {
    xdotool keydown "$1"
    rm "$work/played"
    await "the key to be seen" has_reached 0
    await "tick $((tick + $2))" has_reached $((tick + $2))
    xdotool keyup "$1"
}

await "the window" focus_window
await "the game to start" has_reached 5
hold BackSpace 10
hold Right 20
xdotool windowsize "$window" 640 400
hold space 70
xdotool key Tab
hold x 10
xdotool key ctrl+q
wait "$game" || fail "the demo exited with status $?"

hash=$(sed 's/.*"hash":"\([0-9a-f]*\)".*/\1/' "$work/end")
[ -n "$hash" ] || fail "the demo printed no hash"
"$tool" sim --input "$work/played" >"$work/trace" || fail "sim could not play the recording"
tail -n 1 "$work/trace" | grep -q "\"hash\":\"$hash\"" || fail "sim did not end on the demo's hash"
grep -q '"name":"intro","reason":"skipped"' "$work/trace" || fail "the intro was not skipped"
for action in run jump attack; do
    grep -q "\"type\":\"enter\",\"action\":\"$action\"" "$work/trace" || fail "there was no $action"
done
