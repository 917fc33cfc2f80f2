//! Compiles `checker.cpp` against the Luau headers that `luau-analyzer-sys` ships.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=checker.cpp");
    let luau = luau_sources()?;
    let parts = ["Analysis", "Ast", "Common", "Config", "VM"];
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flag_if_supported("/EHsc")
        .warnings(false)
        .includes(parts.map(|part| luau.join(part).join("include")))
        .file("checker.cpp")
        .try_compile("checker")?;
    // The analyzer recurses deeply, and Windows gives the main thread little room.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let option =
            if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
    Ok(())
}

fn luau_sources() -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version", "1", "--filter-platform", &env::var("TARGET")?])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let manifest = (metadata["packages"].as_array().into_iter().flatten())
        .find(|package| package["name"] == "luau-analyzer-sys")
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or("cargo does not say where luau-analyzer-sys is")?;
    Ok(Path::new(manifest).with_file_name("luau"))
}
