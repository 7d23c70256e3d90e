//! The switches with which Windows calls a saver.

use crate::files::disk::has_extension;
use std::ffi::OsString;
use std::num::NonZeroIsize;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Show,
    /// In this window.
    Preview(NonZeroIsize),
    Settings,
}

/// None if this is an ordinary command line.
pub fn parse(arguments: &[OsString]) -> Option<Result<Switch, &'static str>> {
    let (program, arguments) = arguments.split_first()?;
    let is_scr = has_extension(Path::new(program), &["scr"]);
    let words: Vec<&str> = arguments.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    if words.is_empty() {
        return is_scr.then_some(Ok(Switch::Settings));
    }
    let line = words.join(" ").to_ascii_lowercase();
    // To the program under its own name, a bare letter is a file to edit.
    let switch = line.strip_prefix(['/', '-']).or(is_scr.then_some(&line))?;
    let (letter, rest) = switch.split_at_checked(1)?;
    // What runs on from the letter makes it a word, or a drive.
    let run_on = rest.strip_prefix(':').unwrap_or(rest);
    if run_on.starts_with(|next: char| !next.is_ascii_digit() && !"- ".contains(next)) {
        return None;
    }
    match letter {
        "s" => Some(Ok(Switch::Show)),
        "c" => Some(Ok(Switch::Settings)),
        "p" => Some(
            handle(rest.trim_matches([':', ' ']))
                .map(Switch::Preview)
                .ok_or("/p needs the handle of a window, such as /p 65862"),
        ),
        _ => None,
    }
}

/// A handle with its top bit set may be written with a sign or without.
fn handle(text: &str) -> Option<NonZeroIsize> {
    NonZeroIsize::new(text.parse().or_else(|_| text.parse().map(usize::cast_signed)).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Option<Result<Switch, &'static str>> {
        parse(&line.split(' ').map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn every_spelling_is_understood() {
        let preview = Switch::Preview(NonZeroIsize::new(65862).unwrap());
        for (switch, spellings) in [
            (Switch::Show, &["/s", "/S", "-s", "s"][..]),
            (preview, &["/p 65862", "/P:65862", "-p65862", "p 65862", "/p: 65862"]),
            (Switch::Settings, &["/c", "/C:65862", "-c 65862", "c"]),
        ] {
            for spelling in spellings {
                assert_eq!(parsed(&format!("life.scr {spelling}")), Some(Ok(switch)), "{spelling}");
            }
        }
        assert_eq!(parsed("lifescreen.exe /s"), Some(Ok(Switch::Show)));
    }

    #[test]
    fn no_argument_means_settings_only_under_a_savers_name() {
        assert_eq!(parsed(r"C:\A\LIFESC~1.SCR"), Some(Ok(Switch::Settings)));
        assert_eq!(parsed("lifescreen.exe"), None);
    }

    #[test]
    fn commands_and_files_are_left_to_the_command_line() {
        for line in ["a.scr step acorn", "a.scr patterns", "a.scr --help", "a.scr -h", "a.scr é"] {
            assert_eq!(parsed(line), None, "{line}");
        }
        for line in ["a.exe c", r"a.exe C:\glider.rle", "a.exe /p.rle", r"a.scr C:\glider.rle"] {
            assert_eq!(parsed(line), None, "{line}");
        }
    }

    #[test]
    fn a_preview_needs_a_handle_which_may_be_as_wide_as_a_pointer() {
        for line in ["a.scr /p", "a.scr /p 0", "a.scr /p window"] {
            assert!(matches!(parsed(line), Some(Err(_))), "{line}");
        }
        assert_eq!(handle(&usize::MAX.to_string()), NonZeroIsize::new(-1));
        assert_eq!(handle("-1"), NonZeroIsize::new(-1));
    }
}
