#!/bin/sh
# The demo as a command, with no display. Usage: command_line.sh DEMO DATA_FOLDER
set -eu
demo=$1
data=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XDG_RUNTIME_DIR

# expect STATUS PATTERN COMMAND...
expect() {
    wanted=$1
    pattern=$2
    shift 2
    status=0
    "$@" >"$work/said" 2>&1 || status=$?
    if [ "$status" -ne "$wanted" ] || ! grep -q -e "$pattern" "$work/said"; then
        echo "Failed: $* gave status $status, not $wanted with '$pattern':" >&2
        cat "$work/said" >&2
        exit 1
    fi
}

expect 0 --screenshot "$demo" --help
expect 2 --screnshot "$demo" --screnshot x.png
expect 2 WIDTHxHEIGHT "$demo" --size 12
expect 2 FIRST,STEP "$demo" --frames 3 --screenshot x.png
expect 1 absent.tmx "$demo" "$work/absent.tmx"
# On a console, SDL could find a screen without X or Wayland, and the game would start.
if [ "$(uname)" = Linux ] && [ ! -e /dev/dri ]; then
    expect 1 "actionctl sim" env ASAN_OPTIONS=detect_leaks=0 "$demo" --ticks 1
fi

# Moved beside its data as an install lays them out, it plays that copy and not the checkout's.
mkdir -p "$work/moved/bin" "$work/moved/share/actionctl"
cp "$demo" "$work/moved/bin/"
cp -R "$data" "$work/moved/share/actionctl/demo"
moved=$work/moved/bin/actionctl-demo
expect 0 '"tick":2' "$moved" --ticks 3 --size 320x180 --frames 1,5 --screenshot "$work/picture.png"
expect 0 PNG head -c 4 "$work/picture-000001.png"
expect 0 PNG head -c 4 "$work/picture.png"
echo "moveset {" >"$work/moved/share/actionctl/demo/movesets/boss.actl"
expect 1 'boss.actl:1:' "$moved" --ticks 3 --screenshot "$work/picture.png"
