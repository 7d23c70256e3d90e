//! The entries in the application menu, and having a double click on a pattern open the editor.
//!
//! We offer the editor for three types of file, and never write `mimeapps.list`, where the user's
//! choices are. An extension that another Life program has claimed is left to it.

use super::command_line::exec_line;
use crate::files::folders::Folders;
use crate::platform::install::own_files::OwnFiles;
use crate::platform::install::plan::{InstallStep, Plan};
use std::path::{Path, PathBuf};

const EDITOR_ENTRY: &str = include_str!("../../../../resources/linux/lifescreen.desktop");
const SETTINGS_ENTRY: &str =
    include_str!("../../../../resources/linux/lifescreen-settings.desktop");
const FILE_TYPES: &str = include_str!("../../../../resources/linux/file-types.xml");
const ICON: &str = include_str!("../../../../resources/lifescreen.svg");

/// What `update-desktop-database` writes beside the entries.
const INDEX_OF_ENTRIES: &str = "mimeinfo.cache";
/// What `update-mime-database` writes in the `mime` folder, even when there are no types.
const INDEXES_OF_TYPES: [&str; 12] = [
    "XMLnamespaces",
    "aliases",
    "generic-icons",
    "globs",
    "globs2",
    "icons",
    "magic",
    "mime.cache",
    "subclasses",
    "treemagic",
    "types",
    "version",
];

/// The editor's entry, the file types and the icon.
pub fn paths(folders: &Folders) -> [PathBuf; 3] {
    [
        "applications/lifescreen.desktop",
        "mime/packages/lifescreen.xml",
        "icons/hicolor/scalable/apps/lifescreen.svg",
    ]
    .map(|file| folders.data.with_file_name(file))
}

fn settings_entry(folders: &Folders) -> PathBuf {
    folders.data.with_file_name("applications/lifescreen-settings.desktop")
}

/// One of our files that the desktop keeps an index of.
struct Indexed {
    file: PathBuf,
    /// Runs the desktop's tool that writes the indexes.
    refresh: InstallStep,
    indexes: Vec<PathBuf>,
}

/// The editor's entry, and the file types.
fn indexed(folders: &Folders) -> [Indexed; 2] {
    let [entry, types, _] = paths(folders);
    let indexed = |file: PathBuf, tool: &str, folder: &str, indexes: &[&str]| {
        let folder = folders.data.with_file_name(folder);
        Indexed {
            file,
            refresh: InstallStep::RunIfChanged(vec![tool.to_owned(), folder.display().to_string()]),
            indexes: indexes.iter().map(|name| folder.join(name)).collect(),
        }
    };
    [
        indexed(entry, "update-desktop-database", "applications", &[INDEX_OF_ENTRIES]),
        indexed(types, "update-mime-database", "mime", &INDEXES_OF_TYPES),
    ]
}

pub fn indexes(folders: &Folders) -> impl Iterator<Item = PathBuf> {
    indexed(folders).into_iter().flat_map(|indexed| indexed.indexes)
}

pub fn with_program(entry: &str, program: &str) -> String {
    entry.replace("Exec=lifescreen", &format!("Exec={}", exec_line(&[program.to_owned()])))
}

/// `globs` is the text of the desktop's `globs2` files, whose lines read `50:image/rle:*.rle`.
fn unclaimed_types(globs: &str) -> String {
    let claims = globs.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
    let is_rival =
        |kind: &str| !kind.starts_with("image/") && !FILE_TYPES.contains(&format!("\"{kind}\""));
    let claimed: Vec<String> = claims
        .filter(|(kind, _)| is_rival(kind))
        .map(|(_, glob)| format!("<glob pattern=\"{glob}\""))
        .collect();
    let lines = FILE_TYPES.split_inclusive('\n');
    lines.filter(|line| !claimed.iter().any(|glob| line.contains(glob))).collect()
}

pub fn install(
    plan: &mut Plan,
    files: &mut OwnFiles,
    folders: &Folders,
    program: &str,
    globs: &str,
) {
    let [.., icon] = paths(folders);
    files.write(plan, icon, ICON.to_owned());
    files.write(plan, settings_entry(folders), with_program(SETTINGS_ENTRY, program));
    let texts = [with_program(EDITOR_ENTRY, program), unclaimed_types(globs)];
    for (Indexed { file, refresh, indexes }, text) in indexed(folders).into_iter().zip(texts) {
        let is_ours = files.may_write(&file);
        files.write(plan, file, text);
        if is_ours {
            plan.steps.push(refresh);
            for index in indexes.iter().filter(|index| !index.exists()) {
                files.record(index, None);
            }
        }
    }
    let descriptions = folders.data.with_file_name("mime").join("application");
    if !descriptions.exists() {
        files.record_folder(&descriptions);
    }
}

/// An index that the install brought goes too, unless other files have come to need it.
pub fn uninstall(plan: &mut Plan, files: &mut OwnFiles, folders: &Folders) {
    let [.., icon] = paths(folders);
    files.remove(plan, icon);
    files.remove(plan, settings_entry(folders));
    for Indexed { file, refresh, indexes } in indexed(folders) {
        let is_ours = files.owns(&file);
        let is_alone = is_alone(&file, &settings_entry(folders));
        files.remove(plan, file);
        if is_ours {
            plan.steps.push(refresh);
        }
        if is_ours && is_alone {
            for index in indexes {
                files.remove(plan, index);
            }
        }
    }
}

/// Whether no file beside this one, but for `ignored`, is of its kind, and so in the same index.
fn is_alone(file: &Path, ignored: &Path) -> bool {
    let beside = file.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
    beside
        .map(|item| item.path())
        .all(|other| other == file || other == ignored || other.extension() != file.extension())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_that_another_program_has_claimed_is_left_to_it() {
        let types = |globs: &str| {
            ["\"*.rle", "\"*.cells"].map(|glob| unclaimed_types(globs).contains(glob))
        };
        assert_eq!(types("50:image/rle:*.rle\n50:application/x-life-cells:*.cells"), [true, true]);
        assert_eq!(types("50:application/x-golly:*.rle"), [false, true]);
    }
}
