# Installs the programs that `scripts/test --all` drives. Source it after environment.sh.

# Installs Debian packages where that needs no password, as on a CI machine.
install_with_apt() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null &&
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

finds() {
  (cd "$root" && "$python" -m tests.programs "$1")
}

# scripts/lint-front-end installs its own npm packages.
prepare_node() {
  has_node || { install_with_apt --no-install-recommends nodejs npm && has_node; } ||
    echo "No Node 20 or newer was found or could be installed." >&2
}

prepare_browser() {
  finds chromium ||
    install_with_apt chromium ||
    "$python" -m playwright install chromium ||
    echo "No Chromium was found or could be installed." >&2
}

# What tests/engines needs. WebKit plays video through GStreamer, and Debian has no geckodriver.
prepare_engines() {
  finds desktop || install_with_apt --no-install-recommends xvfb dbus-daemon ||
    echo "No Xvfb and dbus-daemon were found or could be installed." >&2
  finds webkit ||
    install_with_apt --no-install-recommends webkit2gtk-driver fonts-dejavu-core \
      gstreamer1.0-plugins-good gstreamer1.0-libav ||
    echo "No WebKitGTK was found or could be installed." >&2
  finds firefox || install_with_apt --no-install-recommends firefox-esr ||
    echo "No Firefox was found or could be installed." >&2
  finds geckodriver ||
    { command -v micromamba >/dev/null &&
      micromamba create --yes --quiet --prefix "$root/.venv/geckodriver" \
        --override-channels --channel conda-forge geckodriver >/dev/null; } ||
    echo "No geckodriver was found or could be installed. That needs micromamba." >&2
}

prepare_postgres() {
  finds postgres || install_with_apt postgresql ||
    echo "No PostgreSQL was found or could be installed." >&2
}

# The programs for the hosting tests go under .venv/hosting, where tests/running.py looks first. Each function
# from here on fails if it finds no way to install its program.
hosting="$root/.venv/hosting"

has_program() {
  [ -x "$hosting/bin/$1" ] || command -v "$1" >/dev/null
}

link_program() {
  mkdir -p "$hosting/bin" && ln -sf "$1" "$hosting/bin/"
}

# `from_conda_forge FOLDER PACKAGE...` makes a new environment in that folder.
from_conda_forge() {
  command -v micromamba >/dev/null && rm -rf "${hosting:?}/$1" &&
    micromamba create --yes --quiet --prefix "$hosting/$1" --override-channels --channel conda-forge "${@:2}" >/dev/null
}

# Only unpacks the package, since installing it would start its service.
from_debian() (
  command -v apt-get >/dev/null && mkdir -p "$hosting/$1" && cd "$hosting/$1" || exit
  download() { apt-get download -qq "$1" 2>/dev/null; }
  download "$1" || { [ "$(id -u)" = 0 ] && apt-get update -qq && download "$1"; } || exit
  dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb
)

# Debian's comes first, as the manual's server runs that one.
prepare_caddy() {
  has_program caddy ||
    { from_debian caddy && link_program ../caddy/usr/bin/caddy; } ||
    { from_conda_forge caddy caddy && link_program ../caddy/bin/caddy; }
}

# It reads a compose file without a Docker engine.
prepare_compose() {
  has_program docker-compose ||
    { from_conda_forge compose docker-compose && link_program ../compose/bin/docker-compose; }
}

prepare_uv() {
  has_program uvx ||
    { "$python" -m pip install --quiet --disable-pip-version-check --upgrade --target "$hosting/uv" uv &&
      link_program ../uv/bin/uv && link_program ../uv/bin/uvx; }
}

# The newest Python that conda-forge has, with the app's requirements and what tests/rules needs. It is made
# again when those change, or after .venv/hosting/python is deleted.
prepare_newest_python() {
  local stamp="$hosting/python/installed" wanted
  wanted=$(cat "$root/requirements.txt" && grep -E '^(httpx|hypothesis|pytest)[~=<>]' "$root/tests/requirements.txt")
  [ "$wanted" = "$(cat "$stamp" 2>/dev/null)" ] && return
  echo "Installing the newest Python into .venv/hosting"
  from_conda_forge python python pip &&
    "$hosting/python/bin/python" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
      -r /dev/stdin <<<"$wanted" &&
    echo "$wanted" >"$stamp"
}

# A program that stays missing is reported by the tests that need it.
prepare_hosting() {
  prepare_caddy || echo "No Caddy was found or could be installed." >&2
  prepare_compose || echo "No Docker Compose was found or could be installed." >&2
  prepare_uv || echo "No uv was found or could be installed." >&2
  prepare_newest_python || echo "The newest Python could not be installed. That needs micromamba." >&2
}
