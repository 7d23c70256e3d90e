//! `lifescreen patterns check` and `edit`.

use super::counted;
use crate::base::problem::{Problem, Result};
use crate::cli::{Failure, Outcome, output};
use crate::files::atomic;
use crate::files::folders::Folders;
use crate::files::library::{self, Depth, Entry, Library};
use crate::platform::install::STARTER_PLIST;
use crate::world::pattern::Limits;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(clap::Args)]
pub struct Check {
    /// What to check [default: your own files]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let standard_input = Path::new("-");
        let (piped, files): (Vec<PathBuf>, Vec<PathBuf>) =
            self.paths.into_iter().partition(|path| path == standard_input);
        let mut library = if piped.is_empty() && files.is_empty() {
            Library::of_user(false, Some(&Folders::find()?))
        } else {
            Library::of_files(&files)
        };
        library.refresh(Depth::Whole);
        let mut patterns = library.entries().len();
        let mut problems = library.problems().cloned().collect::<Vec<_>>();
        if !piped.is_empty() {
            match library::read_argument(standard_input, Limits::COMMANDS) {
                Ok(contents) => {
                    contents.warnings.iter().for_each(Problem::warn);
                    patterns += contents.patterns.len();
                    problems.extend(contents.problems);
                }
                Err(problem) => problems.push(problem),
            }
        }
        library.warnings().for_each(Problem::warn);
        for problem in library.entries().iter().filter_map(too_much_for_the_saver) {
            problem.warn();
        }
        problems.iter().for_each(output::error);
        let sound = counted(patterns, "sound pattern");
        output::line(format!("{sound}, {}", counted(problems.len(), "problem")))?;
        if problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn too_much_for_the_saver(entry: &Entry) -> Option<Problem> {
    let file = entry.file.as_deref()?;
    let limits = Limits::SAVER;
    let problem = if !entry.pattern.is_tree() && entry.pattern.population() > limits.live_cells {
        limits.too_many_cells()
    } else if file.metadata().is_ok_and(|metadata| metadata.len() > limits.file_bytes as u64) {
        limits.too_large()
    } else {
        limits.check_steppable(&entry.pattern).err()?
    };
    Some(problem.hint("the saver skips it; the commands and the editor can use it").in_file(file))
}

pub fn edit() -> Outcome {
    let file = Folders::find()?.patterns_file();
    if !file.exists() {
        atomic::write(&file, STARTER_PLIST.as_bytes())?;
    }
    open_in_text_editor(&file)?;
    Check { paths: vec![file] }.run()
}

fn open_in_text_editor(file: &Path) -> Result<()> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .flat_map(std::env::var)
        .find(|editor| !editor.trim().is_empty());
    let usual: &[&str] = match std::env::consts::OS {
        "macos" => &["open -e -n -W"],
        "windows" => &["notepad"],
        _ => &["editor", "nano", "vi"],
    };
    let editors = chosen.as_deref().map_or(usual.to_vec(), |chosen| vec![chosen]);
    for editor in &editors {
        let words = if Path::new(editor).is_file() {
            vec![(*editor).to_owned()]
        } else {
            shell_words::split(editor).unwrap_or_default()
        };
        match words
            .split_first()
            .map(|(program, arguments)| Command::new(program).args(arguments).arg(file).status())
        {
            Some(Ok(status)) if status.success() => return Ok(()),
            Some(Ok(status)) => {
                return Err(Problem::new(format!("the editor {editor} failed ({status})")));
            }
            _ => {}
        }
    }
    Err(Problem::new(format!("cannot start an editor: tried {}", editors.join(", ")))
        .hint("set EDITOR to the one that you use"))
}
