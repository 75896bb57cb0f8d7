# What ./dev and its scripts share. They set `root` to the checkout first. All output goes to stderr,
# which keeps stdout for results.
# shellcheck shell=bash disable=SC2034,SC2154

# meson finds Box2D through CMake.
product_packages=(gcc libc6-dev meson ninja-build pkg-config cmake libexpat1-dev libyajl-dev
  zlib1g-dev libzstd-dev picosat libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev libfontconfig-dev
  fonts-dejavu-core)
# The tests read the tool's JSON with jansson.
criterion_packages=(libcriterion-dev libjansson-dev)
test_packages=("${criterion_packages[@]}" xvfb xauth xdotool locales)

# Box2D stays optional, which -Dauto_features=enabled would not leave it.
all_parts=(-Dstage=enabled -Dtool=enabled -Ddemo=enabled -Dtests=enabled)

# need PACKAGE...: installs those that are missing.
need() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's counterparts of these Debian packages: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1)" != installed ]; then
      missing+=("$package")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  # Commands that run side by side take turns. One unreachable source fails the update, and the
  # install may work all the same.
  if ! flock "$root/scripts/common.sh" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    sh -c 'apt-get update -qq; apt-get install -y -qq --no-install-recommends "$@"' sh \
    "${missing[@]}" >&2; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# configure FOLDER OPTION...: sets up a build folder, or has it look again for what it lacked.
configure() {
  local folder=$root/$1 again=() log
  shift
  [ ! -f "$folder/build.ninja" ] || again=(--reconfigure)
  if ! log=$(meson setup ${again[@]+"${again[@]}"} "$folder" "$root" "$@" 2>&1); then
    echo "$log" >&2
    return 1
  fi
  grep -E 'Message: |WARNING' <<<"$log" >&2 || true
}
