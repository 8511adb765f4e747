# Sourced by the scripts in the root, with $root set. `install EXTRAS` makes .venv if it is missing,
# and installs Onoma with those extras unless that was done since the requirements last changed.
install() {
    local python=${PYTHON:-python3} stamp="$root/.venv/installed-$1" wanted
    wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ] && return
    if [ ! -x "$root/.venv/bin/pip" ]; then
        "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || {
            echo "Onoma needs Python 3.11 to 3.14; set PYTHON to one" >&2
            exit 2
        }
        "$python" -m venv "$root/.venv"
    fi
    echo "Installing Onoma in $root/.venv ..." >&2
    if ! "$root/.venv/bin/pip" install --disable-pip-version-check -c "$root/constraints.txt" \
        -e "$root[$1]" >"$root/.venv/install.log" 2>&1; then
        tail -n 20 "$root/.venv/install.log" >&2
        exit 2
    fi
    # pip leaves an editable package uncompiled, which slows each start where Python writes no cache.
    (cd "$root" && .venv/bin/python -m compileall -q apps archives common models pipelines tables transforms)
    echo "$wanted" >"$stamp"
}
