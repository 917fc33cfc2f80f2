//! Rebuilds the program when a bundled module changes, since they are embedded in it, and gives a
//! program for Windows its icon and its manifest.

use std::env;

/// As much as the main thread has on the other systems.
const STACK_BYTES: usize = 8 << 20;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=modules");
    println!("cargo::rerun-if-changed=engine/app/desktop");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_microsoft = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    let option = if is_microsoft { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
    winresource::WindowsResource::new()
        .set_icon("engine/app/desktop/counterpoint.ico")
        .set_manifest(include_str!("desktop/counterpoint.manifest"))
        .set("ProductName", "Counterpoint")
        .set("FileDescription", "Counterpoint")
        .compile()
}
