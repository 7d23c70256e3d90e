//! Changing one setting in `config.toml`, keeping the user's comments and order.

use crate::base::problem::{Problem, Result};
use crate::base::text;
use crate::files::folders::Folders;
use crate::files::toml::TomlFile;
use crate::files::{atomic, disk, removed};
use std::path::PathBuf;
use toml_edit::{Array, DocumentMut, Item, RawString, Value};

/// None takes the key out. Returns where the old file is kept, if a list of the user's was lost.
pub fn store(folders: &Folders, key: &str, value: Option<Value>) -> Result<Option<PathBuf>> {
    change(folders, |document| {
        let loses_list = document.get(key).is_some_and(Item::is_array);
        match (value, document.get_mut(key).and_then(Item::as_value_mut)) {
            (Some(mut new), Some(old)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (Some(new), None) => _ = document.insert(key, Item::Value(new)),
            (None, _) => remove_key(document, key),
        }
        loses_list
    })
}

/// Takes these keys out. Returns where the old file is kept, if it had any of them.
pub fn reset(folders: &Folders, keys: &[&str]) -> Result<Option<PathBuf>> {
    change(folders, |document| {
        let has_any = keys.iter().any(|key| document.contains_key(key));
        keys.iter().for_each(|key| remove_key(document, key));
        has_any
    })
}

/// Takes words out of a list as it stands on the disk, and adds one.
pub fn store_list(
    folders: &Folders,
    key: &str,
    is_dropped: impl Fn(&str) -> bool,
    added: Option<&str>,
) -> Result<Option<PathBuf>> {
    change(folders, |document| {
        change_list(document, key, is_dropped, added);
        false
    })
}

pub(super) fn change_list(
    document: &mut DocumentMut,
    key: &str,
    is_dropped: impl Fn(&str) -> bool,
    added: Option<&str>,
) {
    let old = document.get(key).and_then(Item::as_value).cloned();
    let mut list: Array = match old.clone() {
        Some(Value::Array(list)) => list,
        other => other.into_iter().map(|word| word.decorated("", "")).collect(),
    };
    let mut has_changed = added.is_some();
    for index in (0..list.len()).rev() {
        if list.get(index).and_then(Value::as_str).is_some_and(&is_dropped) {
            remove_item(&mut list, index);
            has_changed = true;
        }
    }
    if !has_changed {
        return;
    }
    if let Some(word) = added {
        push_item(&mut list, word);
    }
    if let Some(old) = old {
        *list.decor_mut() = old.decor().clone();
    }
    if list.is_empty() && !list.to_string().contains('#') {
        remove_key(document, key);
    } else {
        document[key] = Item::Value(list.into());
    }
}

fn spelled(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comments around the item pass to what follows it.
fn remove_item(list: &mut Array, index: usize) {
    let item = list.remove(index);
    let around = [spelled(item.decor().prefix()), spelled(item.decor().suffix())].concat();
    if !around.contains('#') {
        return;
    }
    match list.get_mut(index) {
        Some(next) => {
            let prefix = around + spelled(next.decor().prefix());
            next.decor_mut().set_prefix(prefix);
        }
        None => list.set_trailing(around + spelled(Some(list.trailing()))),
    }
}

/// A comment after the last item stays beside that item.
fn push_item(list: &mut Array, word: &str) {
    let trailing = spelled(Some(list.trailing())).to_owned();
    if trailing.contains('#') {
        list.push_formatted(Value::from(word).decorated(trailing + "  ", ""));
        list.set_trailing("\n");
    } else {
        list.push(word);
    }
}

/// The comments above and beside the key stay.
fn remove_key(document: &mut DocumentMut, key: &str) {
    let Some((key, item)) = document.remove_entry(key) else { return };
    let mut comments = spelled(document.decor().prefix()).to_owned();
    let above = spelled(key.leaf_decor().prefix());
    if above.contains('#') {
        comments += above;
    }
    let beside = spelled(item.as_value().and_then(|value| value.decor().suffix())).trim();
    if !beside.is_empty() {
        comments += &format!("{beside}\n");
    }
    document.decor_mut().set_prefix(comments);
}

/// `edit` says whether it lost something of the user's. Invalid TOML is left untouched.
pub(super) fn change(
    folders: &Folders,
    edit: impl FnOnce(&mut DocumentMut) -> bool,
) -> Result<Option<PathBuf>> {
    let _lock = atomic::lock(&folders.config, atomic::USUAL_TIMEOUT)?;
    let path = folders.settings_file();
    let bytes = disk::read_if_present(&path, disk::SETTINGS_BYTES);
    let bytes = bytes.map_err(|error| Problem::io("read", &path, error))?.unwrap_or_default();
    let decoded = text::decode(&bytes);
    let file = TomlFile::parse(&decoded.text).map_err(|problem| {
        problem.hint("mend it, and the settings can be changed here").in_file(&path)
    })?;
    let mut document = file.into_editable();
    let has_loss = edit(&mut document);
    let encoded = decoded.style().and_then(|style| style.encode(&document.to_string()));
    let encoded = encoded.map_err(|problem| problem.in_file(&path))?;
    atomic::check_writable(&path)?;
    let copy = if has_loss { Some(removed::keep(folders, &path)?) } else { None };
    atomic::write(&path, &encoded)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_line_ends_and_tables_stay_and_a_broken_file_is_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::within(folder.path());
        let after = |text: &str, key: &str, value: Option<Value>| {
            std::fs::write(folders.settings_file(), text).unwrap();
            (
                store(&folders, key, value).is_ok(),
                std::fs::read_to_string(folders.settings_file()).unwrap(),
            )
        };
        let text = "# mine\r\nseconds = 5 # short\r\n\r\n[themes.a]\r\n";
        assert_eq!(after(text, "seconds", Some(9.into())), (true, text.replace('5', "9")));
        assert_eq!(
            after(text, "caption", Some(false.into())),
            (true, text.replace("short\r\n", "short\r\ncaption = false\r\n"))
        );
        assert_eq!(after(text, "seconds", None), (true, text.replace("seconds = 5 ", "")));
        assert_eq!(after("oops", "seconds", Some(9.into())), (false, "oops".to_owned()));
    }

    #[test]
    fn a_list_is_changed_as_it_is_on_the_disk_and_keeps_its_comments() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::within(folder.path());
        let text = "# above\nskip = [ # first\n  'gun', # loud\n  'Mine', # dull\n] # last\n";
        std::fs::write(folders.settings_file(), text).unwrap();
        store_list(&folders, "skip", |word| word == "gun", Some("puffer")).unwrap();
        let stored = std::fs::read_to_string(folders.settings_file()).unwrap();
        assert_eq!(super::super::Settings::load(Some(&folders)).0.skip, ["Mine", "puffer"]);
        for kept in ["# above", "# first", "# loud", "'Mine', # dull", "] # last"] {
            assert!(stored.contains(kept), "{stored}");
        }
        let copy = store(&folders, "skip", None).unwrap().unwrap();
        assert_eq!(std::fs::read_to_string(copy).unwrap(), stored);
    }
}
