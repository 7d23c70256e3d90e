use super::{Process, first_line, has_programs};
use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use zbus::object_server::SignalEmitter;

/// A private session bus, which can start no service.
pub struct Bus {
    pub address: String,
    _daemon: Process,
    _folder: tempfile::TempDir,
}

impl Bus {
    pub fn start() -> Option<Self> {
        has_programs(&["dbus-daemon"]).then_some(())?;
        let folder = tempfile::tempdir().unwrap();
        let (socket, config) = (folder.path().join("bus"), folder.path().join("bus.conf"));
        let policy = r#"<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>"#;
        std::fs::write(
            &config,
            format!(
                "<busconfig><listen>unix:path={}</listen>{policy}</busconfig>",
                socket.display()
            ),
        )
        .unwrap();
        let mut command = Command::new("dbus-daemon");
        let mut daemon = Process::start(
            command
                .arg("--config-file")
                .arg(config)
                .arg("--print-address")
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        Some(Self { address: first_line(&mut daemon), _daemon: daemon, _folder: folder })
    }

    pub fn on<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DBUS_SESSION_BUS_ADDRESS", &self.address)
    }
}

const MONITOR: &str = "org.gnome.Mutter.IdleMonitor";
const MONITOR_PATH: &str = "/org/gnome/Mutter/IdleMonitor/Core";

#[derive(Default)]
struct State {
    /// Milliseconds by id; 0 watches for the user's return.
    watches: BTreeMap<u32, u64>,
    last_id: u32,
    is_idle: bool,
    is_inhibited: bool,
    is_locked: bool,
    is_in_overview: bool,
}

impl State {
    fn add(&mut self, milliseconds: u64) -> u32 {
        self.last_id += 1;
        self.watches.insert(self.last_id, milliseconds);
        self.last_id
    }
}

struct IdleMonitor(Arc<Mutex<State>>);

#[zbus::interface(name = "org.gnome.Mutter.IdleMonitor")]
impl IdleMonitor {
    fn get_idletime(&self) -> u64 {
        0
    }

    async fn add_idle_watch(
        &self,
        milliseconds: u64,
        #[zbus(signal_emitter)] emitter: SignalEmitter<'_>,
    ) -> u32 {
        let id = self.0.lock().unwrap().add(milliseconds);
        if self.0.lock().unwrap().is_idle {
            Self::watch_fired(&emitter, id).await.unwrap();
        }
        id
    }

    fn add_user_active_watch(&self) -> u32 {
        self.0.lock().unwrap().add(0)
    }

    fn remove_watch(&self, id: u32) {
        self.0.lock().unwrap().watches.remove(&id);
    }

    #[zbus(signal)]
    async fn watch_fired(emitter: &SignalEmitter<'_>, id: u32) -> zbus::Result<()>;
}

struct SessionManager(Arc<Mutex<State>>);

#[zbus::interface(name = "org.gnome.SessionManager")]
impl SessionManager {
    fn is_inhibited(&self, flags: u32) -> bool {
        flags & 8 != 0 && self.0.lock().unwrap().is_inhibited
    }
}

const LOCK: &str = "org.gnome.ScreenSaver";
const LOCK_PATH: &str = "/org/gnome/ScreenSaver";

struct Lock(Arc<Mutex<State>>);

#[zbus::interface(name = "org.gnome.ScreenSaver")]
impl Lock {
    fn get_active(&self) -> bool {
        self.0.lock().unwrap().is_locked
    }
}

struct Shell(Arc<Mutex<State>>);

#[zbus::interface(name = "org.gnome.Shell")]
impl Shell {
    #[zbus(property)]
    fn overview_active(&self) -> bool {
        self.0.lock().unwrap().is_in_overview
    }

    #[zbus(property)]
    fn set_overview_active(&self, is_active: bool) {
        self.0.lock().unwrap().is_in_overview = is_active;
    }
}

/// A stand-in for GNOME's idle monitor, session manager, lock and shell. It starts in the overview.
pub struct Mutter {
    connection: zbus::blocking::Connection,
    state: Arc<Mutex<State>>,
}

impl Mutter {
    pub fn serve(bus: &Bus) -> Self {
        let state = Arc::new(Mutex::new(State { is_in_overview: true, ..State::default() }));
        let connect = || {
            zbus::blocking::connection::Builder::address(bus.address.as_str())?
                .serve_at(MONITOR_PATH, IdleMonitor(state.clone()))?
                .serve_at("/org/gnome/SessionManager", SessionManager(state.clone()))?
                .serve_at(LOCK_PATH, Lock(state.clone()))?
                .serve_at("/org/gnome/Shell", Shell(state.clone()))?
                .name(LOCK)?
                .name("org.gnome.Shell")?
                .name(MONITOR)?
                .name("org.gnome.SessionManager")?
                .build()
        };
        Self { connection: connect().unwrap(), state }
    }

    pub fn idle_watches(&self) -> Vec<u64> {
        self.state
            .lock()
            .unwrap()
            .watches
            .values()
            .copied()
            .filter(|&milliseconds| milliseconds > 0)
            .collect()
    }

    pub fn set_inhibited(&self, is_inhibited: bool) {
        self.state.lock().unwrap().is_inhibited = is_inhibited;
    }

    pub fn set_locked(&self, is_locked: bool) {
        self.state.lock().unwrap().is_locked = is_locked;
        self.connection
            .emit_signal(None::<&str>, LOCK_PATH, LOCK, "ActiveChanged", &is_locked)
            .unwrap();
    }

    pub fn is_in_overview(&self) -> bool {
        self.state.lock().unwrap().is_in_overview
    }

    pub fn go_idle(&self) {
        self.turn(true);
    }

    pub fn come_back(&self) {
        self.turn(false);
    }

    fn turn(&self, is_idle: bool) {
        let mut state = self.state.lock().unwrap();
        state.is_idle = is_idle;
        for (id, _) in
            state.watches.iter().filter(|(_, milliseconds)| (**milliseconds > 0) == is_idle)
        {
            self.connection
                .emit_signal(None::<&str>, MONITOR_PATH, MONITOR, "WatchFired", id)
                .unwrap();
        }
        state.watches.retain(|_, milliseconds| is_idle || *milliseconds > 0);
    }
}
