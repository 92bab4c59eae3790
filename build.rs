//! Rebuilds when the embedded content changes, and gives Windows the stack that other systems have.

/// Windows gives the main thread 1 MiB, and the window has to run on that thread.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    for folder in ["chars", "stages", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "windows" {
        let flag = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}
