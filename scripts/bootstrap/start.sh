# Finds a Python for the bootstrap, and hands it the arguments.
here=$(dirname "$0")
[ -x "$here/../../.venv/bin/python" ] && exec "$here/../../.venv/bin/python" "$here" "$@"

# ONNX Runtime has no build for Intel Macs after Python 3.13.
suits='import os, sys
intel_mac = sys.platform == "darwin" and os.uname()[4] == "x86_64"
sys.exit(sys.version_info < (3, 11) or intel_mac and sys.version_info >= (3, 14))'
for python in python3 python3.13 python3.12 python3.11 python3.14 python; do
    "$python" -c "$suits" </dev/null >/dev/null 2>&1 && exec "$python" "$here" "$@"
done
cat >&2 <<END
gamemaster needs Python 3.11 or later (on an Intel Mac, 3.11 to 3.13): https://www.python.org/downloads/
Python 3.11 이상이 필요합니다(Intel Mac은 3.11~3.13).
Нужен Python 3.11 или новее (для Mac на Intel — от 3.11 до 3.13).
END
exit 1
