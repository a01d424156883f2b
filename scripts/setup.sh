# Sourced by the other scripts, which set $root first. It needs only Python 3.11 or newer.

fail() {
    echo "$*" >&2
    exit 1
}

is_recent_python() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# Sets $system_python.
find_python() {
    for name in python3 python python3.14 python3.13 python3.12 python3.11 py; do
        if is_recent_python "$name"; then
            system_python=$("$name" -c 'import sys; print(sys.executable, end="")')
            return
        fi
    done
    fail "Nightwork needs Python 3.11 or newer: https://www.python.org/downloads/"
}

# Sets $uv. One from before dependency groups will not do.
has_uv() {
    for uv in uv "$root/.tools/bin/uv" "$root/.tools/Scripts/uv"; do
        case $("$uv" pip install --help 2>/dev/null) in *--group*) return ;; esac
    done
    return 1
}

find_uv() {
    has_uv && return
    find_python
    echo "Installing uv into .tools ..." >&2
    # With --target, pip also works on a Python that the system manages. Without pip, venv brings its own.
    "$system_python" -m pip install --quiet --upgrade --target "$root/.tools" uv >&2 || {
        "$system_python" -m venv "$root/.tools" &&
            "$(programs_of "$root/.tools")/python" -m pip install --quiet uv
    } >&2 || true
    has_uv || fail "Could not install uv. Check the network, or install pip (on Debian: python3-pip)."
}

programs_of() {
    if [ -d "$1/Scripts" ]; then echo "$1/Scripts"; else echo "$1/bin"; fi
}

# Sets $bin. Adds what is missing at its locked version, and removes nothing. Arguments go to uv.
set_up() {
    find_uv
    if ! is_recent_python "$(programs_of "$root/.venv")/python"; then
        find_python
        echo "Setting up .venv ..." >&2
        rm -rf "$root/.venv"
        "$uv" venv --quiet --python "$system_python" "$root/.venv"
    fi
    bin=$(programs_of "$root/.venv")
    (
        cd "$root"
        "$uv" pip install --quiet --python .venv --constraint requirements.lock \
            --requirement pyproject.toml --extra print "$@"
        "$bin/python" -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("nightwork"))' ||
            "$uv" pip install --quiet --python .venv --no-deps --editable .
    )
}

is_debian_root() {
    [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release
}

install_from_debian() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

# The browser build gets Pyodide with npm, and runs it in Node.js to compile the Python.
find_npm() {
    command -v npm >/dev/null && return
    is_debian_root || fail "The browser build needs Node.js 18 or newer, with npm: https://nodejs.org"
    echo "Installing Node.js for the browser build ..." >&2
    install_from_debian npm
}
