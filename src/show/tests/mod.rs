//! A rig that plays the show on a clock of its own.

mod deadlines;
mod picture;
mod schedule;

use super::*;
use crate::settings::{Settings, World};

const SCREEN: Size = Size { width: 480, height: 270 };

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// A show on a clock that the test drives.
pub struct Rig {
    pub show: Show,
    pub now: Duration,
    pub latest: Update,
    pub scenes: Vec<(f64, String)>,
    pub calls: usize,
    pub frames: usize,
    pub folder: tempfile::TempDir,
}

impl Rig {
    pub fn new(settings: Settings, screen: Size) -> Self {
        Self::in_folder(settings, screen, tempfile::tempdir().unwrap())
    }

    /// Plays the patterns of an old-style plist.
    pub fn of(plist: &str, settings: Settings) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("patterns.plist");
        std::fs::write(&file, plist).unwrap();
        Self::in_folder(Settings { patterns: vec![file], ..settings }, SCREEN, folder)
    }

    fn in_folder(settings: Settings, screen: Size, folder: tempfile::TempDir) -> Self {
        let repertoire = Repertoire::new(&settings, None, Default::default()).unwrap();
        let seed = settings.seed.unwrap_or(1);
        Self::with(Producer::new(settings, repertoire, seed, |_| {}), screen, folder)
    }

    fn with(producer: Producer, screen: Size, folder: tempfile::TempDir) -> Self {
        Self::behind(Backstage::inline(producer), screen, folder)
    }

    fn behind(backstage: Backstage, screen: Size, folder: tempfile::TempDir) -> Self {
        let show = Show::new(screen, 0, backstage);
        let mut rig = Self {
            show,
            now: Duration::ZERO,
            latest: Update::default(),
            scenes: Vec::new(),
            calls: 0,
            frames: 0,
            folder,
        };
        rig.call_at(Duration::ZERO);
        rig
    }

    pub fn call_at(&mut self, now: Duration) {
        (self.now, self.latest) = (now, self.show.advance(now));
        self.scenes
            .extend(self.latest.began.iter().map(|scene| (now.as_secs_f64(), scene.name.clone())));
        self.calls += 1;
        self.frames += usize::from(!self.show.damage().is_empty());
    }

    /// Calls when the show asks, and `watch` after each call.
    pub fn watch_until(&mut self, end: f64, mut watch: impl FnMut(&Self)) {
        while self.now < seconds(end) {
            self.call_at(self.latest.next.unwrap_or(Duration::MAX).min(seconds(end)));
            watch(self);
        }
    }

    pub fn play_until(&mut self, end: f64) {
        self.watch_until(end, |_| {});
    }

    fn control(&mut self, control: Control) {
        self.show.control(control, self.now);
        self.call_at(self.now);
    }

    pub fn names(&self) -> Vec<&str> {
        self.scenes.iter().map(|(_, name)| name.as_str()).collect()
    }
}

pub const BLINKERS: &str =
    r#"{ a = ("0,0", "1,0", "2,0"); b = ("0,0", "0,1", "0,2"); c = ("5,0", "5,1", "5,2"); }"#;

pub fn at_rate(rate: f64) -> Settings {
    Settings { rate: Some(rate), caption: false, ..Settings::default() }
}

fn themed(theme: usize) -> Settings {
    Settings { theme: Some(theme), seconds: Some(seconds(2.0)), ..Settings::default() }
}
