#!/bin/sh
# The demo as a command, with no display. Usage: command_line.sh DEMO
set -eu
demo=$1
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

# Moved beside data that lies as an install lays it out, it plays that and not the checkout's.
level=$work/moved/share/actionctl/demo/levels/demo.tmx
moved=$work/moved/bin/actionctl-demo
mkdir -p "$(dirname "$level")" "$(dirname "$moved")"
cp "$demo" "$moved"
cat >"$level" <<'END'
<map orientation="orthogonal" width="9" height="5" tilewidth="1" tileheight="1"><objectgroup>
<object id="1" type="solid" x="0" y="4" width="9" height="1"/>
<object id="2" type="spawn" x="4" y="4"><point/></object></objectgroup></map>
END
# On a console, SDL could find a screen without X or Wayland, and the game would start.
if [ "$(uname)" = Linux ] && [ ! -e /dev/dri ]; then
    expect 1 "actionctl sim" env ASAN_OPTIONS=detect_leaks=0 "$moved" --ticks 1
fi
expect 0 '"tick":2' "$moved" --ticks 3 --size 320x180 --frames 1,5 --screenshot "$work/picture.png"
expect 0 PNG head -c 4 "$work/picture.png"
expect 0 PNG head -c 4 "$work/picture-000001.png"
expect 1 'cannot write' "$moved" --ticks 1 --size 320x180 --screenshot "$work/absent/picture.png"

# Outputs that would destroy a file are refused before anything is written.
cp "$level" "$work/other.tmx"
small="--ticks 3 --size 160x160"
# shellcheck disable=SC2086 # $small is a list of flags.
{
    expect 1 'which the run reads' "$moved" $small --screenshot "$level"
    expect 1 'which the run reads' "$moved" $small --record "$level" --screenshot "$work/new.png"
    expect 1 'which the run reads' "$moved" $small --keys "$level" --screenshot "$work/new.png"
    expect 1 'other.tmx:1' "$moved" $small --keys "$work/other.tmx" --screenshot "$work/new.png"
    expect 1 'is not a PNG' "$moved" $small --screenshot "$work/other.tmx"
    expect 1 'also uses' "$moved" $small --record "$work/new.png" --screenshot "$work/./new.png"
    expect 1 'cannot write' "$moved" $small --record "$work/absent/r" --screenshot "$work/new.png"
    ln -s other.tmx "$work/new-000002.png"
    expect 1 'is not a PNG' "$moved" $small --frames 1,1 --screenshot "$work/new.png"
}
cmp "$level" "$work/other.tmx"
test ! -e "$work/new.png"
test ! -e "$work/new-000001.png"

echo "<map" >"$level"
expect 1 'demo.tmx:1:' "$moved" --ticks 3 --screenshot "$work/picture.png"
