//! Gives the shared library the name by which programs look for it.

fn main() {
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    let flag = match system.as_str() {
        "linux" => "-Wl,-soname,libhairline.so.1",
        "macos" => "-Wl,-install_name,@rpath/libhairline.1.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={flag}");
}
