//! What a build must be like to work on a user's machine.

use std::path::Path;
use std::process::Command;

#[cfg(all(target_env = "msvc", not(target_feature = "crt-static")))]
compile_error!("this build would import VCRUNTIME140.dll, which Windows does not come with");

/// `cargo install --git` looks at every package in the repository, and asks for a name if more
/// than one has a program.
#[test]
fn the_fuzz_package_has_no_program_for_cargo_install_to_find() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/Cargo.toml");
    if !manifest.exists() {
        return crate::support::left_out("a packaged crate has no fuzz targets");
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1", "--manifest-path"]);
    let metadata = crate::support::Finished::of(cargo.arg(manifest)).json();
    let targets = metadata["packages"][0]["targets"].as_array().unwrap();
    assert!(targets.len() > 1 && targets.iter().all(|target| target["kind"][0] != "bin"));
}
