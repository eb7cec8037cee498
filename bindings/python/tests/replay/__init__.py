"""The Rust replay, in `crates/hairline/examples/replay`, file for file."""
