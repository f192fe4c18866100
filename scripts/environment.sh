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

has_node() {
  command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null
}
