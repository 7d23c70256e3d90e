//! Keeping unsaved work on the disk, so that it outlives a kill or a logout.
//!
//! Each editor has one draft in the recovery folder, and holds a lock beside it while it runs.
//! A draft whose lock is free was left behind.

use super::Model;
use super::files::{FORMATS, File, OpenedFile, Version};
use crate::atomic::{self, FileKind};
use crate::disk;
use crate::folders::Folders;
use crate::pattern::{self, Limits, Pattern};
use crate::problem::{Problem, Result};
use crate::world::life::universe::Universe;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// A draft as it is stored, in JSON.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// Macrocell, if the board is a tree.
    rle: String,
    file: Option<StoredFile>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: String,
    /// As `FORMATS` names it.
    format: String,
    version: Version,
}

/// Work that an editor left behind. No other editor offers it while this is held.
pub struct Draft {
    pub pattern: Pattern,
    file: Option<OpenedFile>,
    slot: Slot,
}

/// The place of one draft.
struct Slot {
    path: PathBuf,
    _lock: fs::File,
}

struct Work {
    life: Universe,
    details: Pattern,
    file: Option<OpenedFile>,
}

enum Task {
    Keep(Box<Work>),
    Forget,
    /// The next draft takes the place of this one.
    Adopt(Slot),
}

fn folder(folders: &Folders) -> PathBuf {
    folders.state.join("recovery")
}

impl Slot {
    /// Fails if a running editor has it.
    fn claim(path: PathBuf) -> std::io::Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let lock = disk::options_that_never_wait()
            .write(true)
            .create(true)
            .open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn free(self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Draft {
    /// The latest last. One that cannot be read stays where it is.
    pub fn left_behind(folders: &Folders) -> Vec<Self> {
        let items = folder(folders).read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = items.map(|item| item.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort_by_cached_key(|path| disk::changed_at(path));
        paths.into_iter().filter_map(|path| Self::read(Slot::claim(path).ok()?)).collect()
    }

    fn read(slot: Slot) -> Option<Self> {
        let bytes = disk::read(&slot.path, 2 * Limits::COMMANDS.file_bytes).ok()?;
        let stored: Stored = serde_json::from_slice(&bytes).ok()?;
        let pattern = pattern::read(stored.rle.as_bytes()).ok()?.patterns.pop()?;
        let file = stored.file.and_then(|StoredFile { path, format, version }| {
            let (format, ..) = FORMATS.into_iter().find(|(_, name, _)| *name == format)?;
            Some(OpenedFile { file: File { path: path.into(), format }, version, is_ours: false })
        });
        Some(Self { pattern, file, slot })
    }

    pub fn discard(self) {
        self.slot.free();
    }
}

fn write(path: &Path, work: Work) -> Result<()> {
    let file = work.file.and_then(|OpenedFile { file, version, .. }| {
        let (_, format, _) = FORMATS.into_iter().find(|(format, ..)| *format == file.format)?;
        Some(StoredFile {
            path: file.path.to_str()?.to_owned(),
            format: format.to_owned(),
            version,
        })
    });
    let (rle, _) = pattern::write_any(&work.life.pattern(work.details));
    let stored = Stored { version: 1, rle, file };
    atomic::write_with(path, FileKind::Document, |out| out.write_all(&serde_json::to_vec(&stored)?))
}

/// Does the tasks in order, but of several waiting drafts writes only the last.
fn serve(tasks: &Receiver<Task>, path: &Path, problems: &Sender<Problem>) {
    let mut slot: Option<Slot> = None;
    let mut next = tasks.recv().ok();
    while let Some(task) = next {
        next = tasks.try_recv().ok();
        match task {
            Task::Keep(_) if matches!(next, Some(Task::Keep(_) | Task::Forget)) => {}
            Task::Keep(work) => {
                let claimed = slot.take().map_or_else(|| Slot::claim(path.to_owned()), Ok);
                let claimed = claimed.map_err(|error| Problem::io("write", path, error));
                if let Err(problem) =
                    claimed.and_then(|claimed| write(&slot.insert(claimed).path, *work))
                {
                    _ = problems.send(problem);
                }
            }
            Task::Forget => slot.take().into_iter().for_each(Slot::free),
            Task::Adopt(adopted) => slot.replace(adopted).into_iter().for_each(Slot::free),
        }
        next = next.or_else(|| tasks.recv().ok());
    }
}

/// Writes on a thread of its own. Dropping this waits for the last write.
pub struct Recovery {
    writer: Option<(Sender<Task>, JoinHandle<()>)>,
    problems: Receiver<Problem>,
    /// The drawing that the draft holds.
    kept: Option<u64>,
}

impl Recovery {
    pub fn new(folders: &Folders) -> Self {
        let path = folder(folders).join(format!("{:016x}.json", rand::random::<u64>()));
        let (sender, tasks) = mpsc::channel();
        let (reporter, problems) = mpsc::channel();
        let thread = std::thread::spawn(move || serve(&tasks, &path, &reporter));
        Self { writer: Some((sender, thread)), problems, kept: None }
    }

    fn send(&self, task: Task) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(task);
        }
    }

    /// Brings the draft up to date between strokes. Returns why an earlier one was not written.
    pub fn follow(&mut self, model: &Model) -> Option<Problem> {
        let now = model.edits.state();
        if model.gesture.is_some() {
            return None;
        }
        if !now.has_unsaved_work() {
            self.forget();
        } else if self.kept.replace(now.drawing) != Some(now.drawing) {
            let start = model.edits.start_of_run().filter(|start| start.drawing == now.drawing);
            let life = start.unwrap_or(now).life().clone();
            let document = now.document.borrow();
            self.send(Task::Keep(Box::new(Work {
                life,
                details: document.details.clone(),
                file: document.file.clone(),
            })));
        }
        self.problems.try_recv().ok()
    }

    pub fn forget(&mut self) {
        if self.kept.take().is_some() {
            self.send(Task::Forget);
        }
    }

    /// Puts the draft on the board, as unsaved work.
    pub fn restore(&mut self, draft: Draft, model: &mut Model) {
        let Draft { pattern, file, slot } = draft;
        model.open(pattern, file);
        self.send(Task::Adopt(slot));
        self.kept = Some(model.edits.state().drawing);
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
