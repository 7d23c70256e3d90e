//! The bound on the folder. The latest copies stay whole, and an older one keeps only the patterns
//! that no later one holds.

use super::KeptCopy;
use crate::files::atomic::{self, FileKind};
use crate::files::disk;
use crate::files::formats::{self, rewrite};
use crate::world::pattern::{Limits, Pattern};
use rustc_hash::FxHashSet;
use std::io::Write;

/// So many copies stay whole, as far as they fit in so many bytes, and so few whatever their size.
const MOST_WHOLE: usize = 100;
const WHOLE_BYTES: u64 = 32 << 20;
const FEWEST_WHOLE: usize = 5;
/// Settings, boards and pictures. Any other file that cannot be read may be patterns with a slip.
const NO_PATTERN_FILES: [&str; 4] = ["toml", "csv", "png", "gif"];

/// The name, the fingerprint, the credit and the comments.
type PatternKey = (String, u64, Option<String>, Vec<String>);

/// `copies` has the latest first. One that cannot be trimmed stays as it is.
pub fn trim(copies: &[KeptCopy]) {
    let mut bytes: u64 = 0;
    let fitting = copies.iter().take(MOST_WHOLE).take_while(|copy| {
        bytes += copy.bytes;
        bytes <= WHOLE_BYTES
    });
    let whole = fitting.count().max(FEWEST_WHOLE);
    let numbered: FxHashSet<&str> =
        copies.iter().filter(|copy| copy.number > 1).map(|copy| copy.file_name.as_str()).collect();
    let mut held: FxHashSet<PatternKey> = FxHashSet::default();
    for copy in copies.iter().skip(whole) {
        // Without the first copy, the others' numbers would be taken for parts of their names.
        if copy.number > 1 || !numbered.contains(copy.file_name.as_str()) {
            trim_copy(copy, &mut held);
        }
    }
}

/// `held` has the patterns that stay in later copies, and gets those that stay in this one.
fn trim_copy(copy: &KeptCopy, held: &mut FxHashSet<PatternKey>) {
    let bytes = disk::read(&copy.path, Limits::COMMANDS.file_bytes).unwrap_or_default();
    let contents = formats::read(&bytes).ok().filter(|contents| !contents.patterns.is_empty());
    let Some(contents) = contents else {
        if disk::has_extension(&copy.path, &NO_PATTERN_FILES) {
            _ = std::fs::remove_file(&copy.path);
        }
        return;
    };
    let keys: Vec<PatternKey> =
        contents.patterns.iter().map(|pattern| key(pattern, copy)).collect();
    let spare: Vec<usize> = (0..keys.len()).filter(|&index| held.contains(&keys[index])).collect();
    if spare.len() == keys.len() && contents.problems.is_empty() {
        _ = std::fs::remove_file(&copy.path);
    } else if !spare.is_empty()
        && let Ok(Some(rest)) = rewrite::without(&bytes, &spare)
    {
        _ = atomic::write_with(&copy.path, FileKind::Document, |out| {
            out.write_all(&rest)?;
            out.set_modified(copy.kept_at)
        });
    }
    held.extend(keys);
}

fn key(pattern: &Pattern, copy: &KeptCopy) -> PatternKey {
    let name = if pattern.name.is_empty() { &copy.file_name } else { &pattern.name };
    (name.clone(), pattern.fingerprint(), pattern.credit.clone(), pattern.comments.clone())
}

#[cfg(test)]
mod tests {
    use super::super::{copies, keep};
    use super::*;
    use crate::files::folders::Folders;
    use std::fs;
    use std::time::{Duration, SystemTime};

    /// Lays out these files, the oldest first, and then keeps one more.
    fn after_keeping(files: impl Iterator<Item = (String, String)>) -> Vec<(String, String)> {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::within(home.path());
        fs::create_dir(folders.removed_folder()).unwrap();
        for (second, (name, text)) in (1..).zip(files) {
            let mut file = fs::File::create(folders.removed_folder().join(name)).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        fs::write(home.path().join("last.rle"), "o!").unwrap();
        keep(&folders, &home.path().join("last.rle")).unwrap();
        let read = |copy: KeptCopy| {
            (
                copy.path.file_name().unwrap().display().to_string(),
                fs::read_to_string(copy.path).unwrap(),
            )
        };
        copies(&folders).into_iter().rev().map(read).collect()
    }

    #[test]
    fn an_old_copy_keeps_just_the_patterns_that_no_later_one_has() {
        let version = |number: usize| {
            let removed = if number.is_multiple_of(10) {
                format!("p{number} = (\"0,0\");\n")
            } else {
                String::new()
            };
            let changed = if number < 15 { "1,0" } else { "2,0" };
            let text = format!(
                "{{ // {number}\nsame = (\"0,0\");\nchanged = (\"0,0\", \"{changed}\");\n{removed}}}"
            );
            (format!("patterns-{number}.plist"), text)
        };
        let left = after_keeping((2..=134).map(version));
        let names = |text: &str| {
            Vec::from_iter(
                formats::read(text.as_bytes())
                    .unwrap()
                    .patterns
                    .into_iter()
                    .map(|pattern| pattern.name),
            )
            .join(" ")
        };
        let old =
            Vec::from_iter(left[..5].iter().map(|(file, text)| format!("{file}: {}", names(text))));
        assert_eq!(
            old,
            [
                "patterns-10.plist: p10",
                "patterns-14.plist: changed",
                "patterns-20.plist: p20",
                "patterns-30.plist: p30",
                "patterns-35.plist: same changed",
            ]
        );
        assert_eq!(left[5..104], Vec::from_iter((36..=134).map(version)));
    }

    #[test]
    fn old_settings_go_but_a_file_that_may_hold_a_pattern_stays() {
        let first = [
            ("slip.plist", "{ a = (\"0,0\""),
            ("a.rle", "3o!"),
            ("b.rle", "3o!"),
            ("config.toml", "rate = 1"),
        ];
        let first = first.map(|(name, text)| (name.to_owned(), text.to_owned()));
        let settings =
            (2..150).map(|number| (format!("config-{number}.toml"), format!("rate = {number}")));
        let left = after_keeping(first.clone().into_iter().chain(settings));
        assert_eq!((&left[..4], left.len()), (&first[..], 4 + MOST_WHOLE));
    }
}
