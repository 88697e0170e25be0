//! Gives the module its stack, and leaves out its symbols and the padding of its addresses.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The default of 1 MiB is half of what a search may need. Untouched pages cost nothing.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg=--strip-all");
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
