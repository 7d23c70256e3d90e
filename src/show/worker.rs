//! Where scenes are prepared: on a thread of their own, or at once when time is not real.
//!
//! That thread may be held up for good by a file that never answers. So a second one, which reads
//! no file and starts only when it is needed, prepares stand-ins.

use super::builder::SceneBuilder;
use super::history::Record;
use super::scene::{Scene, SceneRequest};
use crate::base::job::{self, Job, Reply};
use crate::base::problem::Problem;
use crate::files::settings::{LateSettings, Mark, Settings};
use flume::{Receiver, RecvTimeoutError, Sender};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

/// The rest of the library is read once there has been no task for this long.
const IDLE_DELAY: Duration = Duration::from_millis(300);
/// The effort of reading files for one scene, in bytes: about a tenth of a second.
const READING_A_SCENE: u64 = 4 << 20;

/// All monitors share one. Its threads end when the last copy is dropped.
#[derive(Clone)]
pub struct SceneWorker {
    pub settings: Rc<Settings>,
    mode: Rc<Mode>,
    successor: Option<Rc<Successor>>,
}

/// The worker that takes over when a slow `config.toml` has been read.
struct Successor {
    settings: LateSettings,
    make: Box<dyn Fn(&Settings) -> SceneWorker>,
    made: OnceCell<SceneWorker>,
}

enum Mode {
    Inline(Box<RefCell<SceneBuilder>>),
    Threaded { tasks: Sender<Task>, stand_in_tasks: OnceCell<Sender<Task>>, seed: u64 },
}

enum Task {
    Prepare(Box<SceneRequest>, Reply<Option<Scene>>),
    AddToHistory(Record),
    SetMark(String, Mark),
    WarnOnce(Problem),
}

/// A scene that was asked for, or None if there is nothing to play. Dropping this cancels it.
pub struct PendingScene(Job<Option<Scene>>);

impl PendingScene {
    fn new(request: SceneRequest) -> (Self, Task) {
        let (job, reply) = Job::with_reply();
        (Self(job), Task::Prepare(Box::new(request), reply))
    }

    pub fn is_ready(&mut self) -> bool {
        matches!(self.0.answer(), Some(Some(_)))
    }

    /// Whether it is ready, and of a pattern that is new or changed.
    pub fn is_changed(&mut self) -> bool {
        matches!(self.0.answer(), Some(Some(scene)) if scene.is_changed)
    }

    pub fn has_found_nothing(&mut self) -> bool {
        matches!(self.0.answer(), Some(None))
    }

    pub fn has_panicked(&mut self) -> bool {
        self.0.is_over()
    }

    pub fn take(&mut self) -> Option<Scene> {
        self.0.take()?
    }
}

impl SceneWorker {
    pub fn inline(builder: SceneBuilder) -> Self {
        let settings = Rc::new(builder.settings.clone());
        Self { settings, mode: Rc::new(Mode::Inline(Box::new(builder.into()))), successor: None }
    }

    /// `make_builder` runs on the thread, as it may read files.
    pub fn threaded(
        settings: &Settings,
        seed: u64,
        make_builder: impl FnOnce(Settings) -> SceneBuilder + Send + 'static,
    ) -> Self {
        let tasks = spawn(settings.clone(), make_builder);
        let mode = Mode::Threaded { tasks, stand_in_tasks: OnceCell::new(), seed };
        Self { settings: Rc::new(settings.clone()), mode: Rc::new(mode), successor: None }
    }

    /// `make` is called once, and only if its settings stand in for some that arrive late.
    pub fn with_successor(self, make: impl Fn(&Settings) -> Self + 'static) -> Self {
        let Some(settings) = self.settings.late.clone() else { return self };
        let successor = Successor { settings, make: Box::new(make), made: OnceCell::new() };
        Self { successor: Some(Rc::new(successor)), ..self }
    }

    pub fn awaits_settings(&self) -> bool {
        self.successor.is_some()
    }

    /// None until the late settings have arrived.
    pub fn successor(&self) -> Option<Self> {
        let Successor { settings, make, made } = self.successor.as_deref()?;
        let (settings, _) = settings.get()?;
        Some(made.get_or_init(|| make(settings)).clone())
    }

    pub fn is_threaded(&self) -> bool {
        matches!(*self.mode, Mode::Threaded { .. })
    }

    pub fn prepare(&self, request: SceneRequest) -> PendingScene {
        let (pending, task) = PendingScene::new(request);
        self.send(task);
        pending
    }

    /// No scene is ever late where time is not real, and every stand-in is a built-in pattern.
    pub fn has_stand_ins(&self) -> bool {
        self.is_threaded() && self.settings.builtin && !self.settings.is_presented
    }

    pub fn prepare_stand_in(&self, request: SceneRequest) -> Option<PendingScene> {
        let Mode::Threaded { ref stand_in_tasks, seed, .. } = *self.mode else { return None };
        let make_builder = move |settings: Settings| SceneBuilder::of_stand_ins(settings, seed);
        let tasks = stand_in_tasks.get_or_init(|| spawn((*self.settings).clone(), make_builder));
        let (pending, task) = PendingScene::new(request);
        _ = tasks.send(task);
        Some(pending)
    }

    pub fn add_to_history(&self, scene: &Scene) {
        let replay = format!("lifescreen run {}", shell_words::join(&scene.flags));
        self.send(Task::AddToHistory(Record { time: 0, name: scene.name.clone(), replay }));
    }

    pub fn set_mark(&self, name: &str, mark: Mark) {
        self.send(Task::SetMark(name.to_owned(), mark));
    }

    /// However many monitors ask.
    pub fn warn_once(&self, problem: Problem) {
        self.send(Task::WarnOnce(problem));
    }

    fn send(&self, task: Task) {
        match &*self.mode {
            Mode::Inline(builder) => task.run(&mut builder.borrow_mut()),
            Mode::Threaded { tasks, .. } => _ = tasks.send(task),
        }
    }
}

fn spawn(
    settings: Settings,
    make_builder: impl FnOnce(Settings) -> SceneBuilder + Send + 'static,
) -> Sender<Task> {
    let (sender, tasks) = flume::unbounded::<Task>();
    job::detach(move || {
        let mut builder = make_builder(settings);
        builder.reading_budget = READING_A_SCENE;
        builder.is_real_time = true;
        while let Some(task) = next_task(&tasks, &mut builder) {
            task.run(&mut builder);
        }
    });
    sender
}

/// Reads the rest of the library while it waits, and stops that when a task comes.
fn next_task(tasks: &Receiver<Task>, builder: &mut SceneBuilder) -> Option<Task> {
    if builder.chooser.is_library_read() {
        return tasks.recv().ok();
    }
    match tasks.recv_timeout(IDLE_DELAY) {
        Err(RecvTimeoutError::Timeout) => {}
        task => return task.ok(),
    }
    let mut has_no_task = |_: u64| tasks.is_empty() && !tasks.is_disconnected();
    job::survives(|| builder.chooser.read_library(&mut has_no_task));
    builder.store_seen();
    tasks.recv().ok()
}

impl Task {
    /// After a panic no scene comes, and the show asks for another.
    fn run(self, builder: &mut SceneBuilder) {
        job::survives(|| match self {
            Self::Prepare(request, reply) => {
                let scene = builder.build(*request, &|| reply.is_wanted());
                reply.send(scene);
            }
            Self::AddToHistory(record) => builder.add_to_history(record),
            Self::SetMark(name, mark) => builder.set_mark(&name, mark),
            Self::WarnOnce(problem) => builder.chooser.warnings.warn_once(problem),
        });
    }
}
