#!/bin/sh
# Builds the playground as a static web folder: target/web, or the one given.
set -eu
here=$(dirname "$0") out=${1:-target/web} target=wasm32-unknown-unknown
[ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || rustup target add $target

RUSTFLAGS="-Ctarget-feature=+simd128 -Clink-arg=--allow-undefined" cargo build --release -p hairline-playground --target $target
metadata=$(cargo metadata --format-version 1 --filter-platform $target)
miniquad=$(printf %s "$metadata" | grep -o '"manifest_path":"[^"]*miniquad-[^"]*"' | head -n 1 | cut -d '"' -f 4)
built=$(printf %s "$metadata" | grep -o '"target_directory":"[^"]*"' | cut -d '"' -f 4)

mkdir -p "$out"
cp "$here/index.html" "$here/page.js" "$(dirname "$miniquad")/js/gl.js" "$built/$target/release/hairline-playground.wasm" "$out"
echo "Serve $out with any static web server."
