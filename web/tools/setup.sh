# Sourced by web/build, web/check and crates/flatzinc/check, in web/. It finds each tool, or installs it under target/web.

scratch=$(dirname "$PWD")/target/web
wasm=wasm32-unknown-unknown
export CARGO_TARGET_DIR=$scratch
source ../.ci/tools.sh

need_rust() {
  need_rust_for $wasm
}

need_node_packages() {
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(+(100 * major + +minor < 2019))' 2>/dev/null ||
    from_conda_forge node Node.js nodejs=22 ||
    fail "Node.js 20.19 or later is missing. Install it (https://nodejs.org) or micromamba, and run this again."
  if ! cmp -s package-lock.json node_modules/.installed-from; then
    npm ci --no-audit --no-fund --ignore-scripts --include=dev --loglevel=error
    cp package-lock.json node_modules/.installed-from
  fi
}

# need_browser NAME DEBIAN_PACKAGE: one that tools/browser.js finds, then Debian's, then Playwright's own.
need_browser() {
  [ -n "$(node tools/browser.js "$1")" ] && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo -n)
  if grep -qsx ID=debian /etc/os-release && "${as_root[@]}" true 2>/dev/null; then
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$2" >/dev/null
  else
    npx playwright install "$1" || fail "$1 is missing. Install it, or set CHROMIUM or FIREFOX to its path."
  fi
}
