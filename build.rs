//! Packs the built-in patterns, and names the platforms that have X11 or Wayland.

use flate2::{Compression, read::GzEncoder};
use std::fs::File;
use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    name_platforms();
    pack_patterns()
}

fn name_platforms() {
    println!("cargo::rustc-check-cfg=cfg(x11_or_wayland)");
    let is_macos = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos");
    if env::var_os("CARGO_CFG_UNIX").is_some() && !is_macos {
        println!("cargo::rustc-cfg=x11_or_wayland");
    }
}

/// Packed, they take a tenth of the room.
fn pack_patterns() -> io::Result<()> {
    println!("cargo::rerun-if-changed=patterns.plist");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let mut packed = GzEncoder::new(File::open("patterns.plist")?, Compression::default());
    io::copy(&mut packed, &mut File::create(folder.join("patterns.plist.gz"))?)?;
    Ok(())
}
