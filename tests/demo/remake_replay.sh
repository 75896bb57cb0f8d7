#!/bin/sh
# Rewrites playthrough.replay. It runs from the project's root, so that the recording names its
# level by a path that is the same in every checkout. Usage: remake_replay.sh BOT
set -eu
bot=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
cd "$(dirname "$0")/../.."
exec "$bot" demo/data/levels/demo.tmx tests/demo/playthrough.replay
