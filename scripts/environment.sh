# Sourced by the other scripts. `prepare FILE` makes .venv and installs FILE into it, once for each
# version of the requirements, so a second run needs no internet.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python="$root/.venv/bin/python"

find_python() {
  for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "Codriver needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
  return 1
}

prepare() {
  if [ ! -x "$python" ] || [ ! -x "$root/.venv/bin/pip" ]; then
    system_python=$(find_python)
    "$system_python" -m venv --clear "$root/.venv"
  fi
  stamp="$root/.venv/installed-${1//\//-}"
  wanted=$(cat "$root/requirements.txt" "$root/requirements-postgres.txt" "$root/$1")
  if [ "$wanted" != "$(cat "$stamp" 2>/dev/null)" ]; then
    echo "Installing $1 into .venv"
    "$python" -m pip install --quiet --disable-pip-version-check -r "$root/$1"
    echo "$wanted" >"$stamp"
  fi
}

# Installs Debian packages where that needs no password, as on a CI machine.
install_with_apt() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null &&
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

finds() {
  (cd "$root" && "$python" -m tests.programs "$1")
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
