# Sourced by scripts that find a tool, or else install it under the folder $scratch.

fail() {
  echo "error: $*" >&2
  exit 1
}

# from_conda_forge FOLDER PROGRAM PACKAGE...
from_conda_forge() {
  local folder=$scratch/$1 program=$2
  shift 2
  if [ ! -f "$folder/installed" ]; then
    command -v micromamba >/dev/null || return 1
    echo "installing $program from conda-forge into $folder" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 || return 1
    touch "$folder/installed"
  fi
  PATH=$folder/bin:$PATH
}

# need_rust_for TARGET...: the Rust that is there, then with rustup's help, then conda-forge's.
need_rust_for() {
  local version=1.96.0 target library is_missing='' libraries=()
  for target; do
    library=$(rustc --print target-libdir --target "$target" 2>/dev/null) && [ -d "$library" ] || is_missing=yes
    libraries+=("rust-std-$target=$version")
  done
  [ -n "$is_missing" ] || return 0
  if [ ! -f "$scratch/rust/installed" ] && command -v rustup >/dev/null; then
    RUSTUP_MAX_RETRIES=0 rustup target add "$@" && return
  fi
  from_conda_forge rust Rust "rust=$version" "${libraries[@]}" ||
    fail "Rust for $* is missing. Install rustup (https://rustup.rs) or micromamba, and run this again."
}
