//! The formats of pattern files: bytes in, patterns or located problems out.

pub mod apgcode;
pub mod archive;
mod coordinates;
mod dblife;
mod detect;
mod format;
#[cfg(test)]
mod format_tests;
pub mod gzip;
pub mod junk;
mod life_1;
mod lines;
mod macrocell;
mod mcell;
pub mod naming;
#[cfg(test)]
mod pasted_tests;
mod plaintext;
pub mod plist;
mod reading;
pub mod rewrite;
pub mod rle;
mod section;
mod split;
mod stated_rule;
mod table;
#[cfg(test)]
mod tests;
pub mod title;

use format::KNOWN_FORMATS;
pub use format::{Contents, Format, write, write_any};
pub use macrocell::embedded_tree;
pub use reading::{read, read_within};
