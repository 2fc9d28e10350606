# shellcheck shell=bash
# What check-arm64 and check-windows share. Both take a scratch folder, which a second run reuses,
# and then pytest's arguments, with paths from the checkout's root.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?Usage: $0 FOLDER [PYTEST ARGUMENTS]}"
scratch=$(cd "$1" && pwd)
shift
tests=("${@:-tests/kernels}")
cd "$scratch"

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# CMake asks this machine's Python about the other's headers, so their versions must agree.
# shellcheck disable=SC2034
version=$(python3 -c "import sys; print(*sys.version_info[:2], sep='.')")
python3 -m venv --clear tools
export PATH=$scratch/tools/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
pip install cmake nanobind ninja

# Fills `site` with what a wheel's test gets, for the platform tags and extra packages given.
install_packages() {
  python - "$checkout/pyproject.toml" >requirements.txt <<'PYTHON'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    settings = tomllib.load(file)
print(*settings["project"]["dependencies"], sep="\n")
print(*settings["tool"]["cibuildwheel"]["test-requires"], sep="\n")
# For tests/test_promises.py and tests/manual.
extras = settings["project"]["optional-dependencies"]
print(*extras["web"], *extras["notebook"], "httpx", sep="\n")
PYTHON
  pip install --target site --upgrade --only-binary :all: -r requirements.txt "$@"
}

# Adds the project to `site`, built with the CMake settings given.
install_project() {
  cmake -S "$checkout" -B build -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DPython_EXECUTABLE="$(command -v python)" -Dnanobind_DIR="$(python -m nanobind --cmake_dir)" "$@"
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  rm -rf site/unriddle
  cp -r "$checkout/src/unriddle" site
  rm -f site/unriddle/kernels/*.so
  cmake --install build --prefix site
}

# Plays and tests with the command given, which starts the other machine's Python.
check() {
  "$@" -m unriddle solve wordle crane:--Y-G | grep "Best guess"
  "$@" -m unriddle alphametic solve "SEND + MORE = MONEY" | grep 10652
  (cd "$checkout" && "$@" -m pytest -q -p no:cacheprovider "${tests[@]}")
}
