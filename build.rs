//! Generates the C header, and compiles the C framework for the tests that call it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "hand-in")]
    println!("cargo::rerun-if-changed=submission/flat.ld");
    #[cfg(feature = "std")]
    {
        let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("set by Cargo"));
        generate_header(&out);
        compile_framework(&out);
    }
}

/// A test compares the result with `include/teamAB.h`, and `make header` copies it there.
#[cfg(feature = "std")]
fn generate_header(out: &std::path::Path) {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi/library.rs");
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid"))
        .with_src("src/ffi/library.rs")
        .generate()
        .expect("cbindgen understands the C entry")
        .write_to_file(out.join("teamAB.h"));
}

/// Only a test that names the archive links it, so it never reaches the library.
#[cfg(feature = "std")]
fn compile_framework(out: &std::path::Path) {
    println!("cargo::rerun-if-changed=framework");
    println!("cargo::rustc-link-search=native={}", out.display());
    cc::Build::new()
        .files(["framework/reversi_functions.c", "framework/team20.c", "framework/team21.c"])
        .cargo_metadata(false)
        .compile("framework");
}
