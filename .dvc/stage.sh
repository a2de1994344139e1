# Runs `mutacon stage NAME`. DVC passes on its caller's PATH, which may lack MutaCon's environment.
for python in python .venv/bin/python python3; do
  if "$python" -c 'from importlib.metadata import version; version("mutacon")' 2>/dev/null; then
    exec "$python" -m mutacon stage "$1"
  fi
done
echo "error: MutaCon is installed neither in the python on PATH nor in ./.venv." \
  "Activate the environment that holds it (. ENV/bin/activate), then run dvc again." >&2
exit 1
