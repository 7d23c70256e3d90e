//! A rig that plays the show on a clock of its own.

mod camera;
mod captions;
mod changes;
mod deadlines;
mod finales;
mod flashing;
mod footprints;
mod giants;
mod light;
mod photometer;
mod picture;
mod playlists;
mod rules;
mod schedule;
mod sparing;
mod time_of_day;
mod writing;

use super::*;
use crate::files::settings::{CameraChoice, Settings, ThemeChoice, WorldChoice};
use crate::paint::Image;

const SCREEN: Size = Size { width: 480, height: 270 };

const STRATA: usize = 0;
const CLASSIC: usize = 1;

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub fn builder(settings: Settings) -> SceneBuilder {
    let source = PatternSource::new(&settings, None, Default::default()).unwrap();
    let seed = settings.seed.unwrap_or(1);
    SceneBuilder::new(settings, source, seed)
}

fn on_battery() -> Conditions {
    Conditions { saves_power: true, ..Conditions::default() }
}

/// A show on a clock that the test drives.
struct Rig {
    show: Show,
    image: Image,
    now: Duration,
    latest: Update,
    scenes: Vec<(f64, String)>,
    calls: usize,
    frames: usize,
    /// The show recovers from a panic, so each call checks that there were no more than these.
    allowed_panics: usize,
    folder: Option<tempfile::TempDir>,
}

impl Rig {
    fn new(settings: Settings, screen: Size) -> Self {
        Self::with(SceneWorker::inline(builder(settings)), screen, 0)
    }

    /// Plays the patterns of an old-style plist.
    fn of(plist: &str, settings: Settings) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("patterns.plist");
        std::fs::write(&file, plist).unwrap();
        let rig = Self::new(Settings { patterns: vec![file], ..settings }, SCREEN);
        Self { folder: Some(folder), ..rig }
    }

    fn with(worker: SceneWorker, screen: Size, allowed_panics: usize) -> Self {
        let mut rig = Self {
            show: Show::new(screen, 0, worker),
            image: Image::new(screen),
            now: Duration::ZERO,
            latest: Update::default(),
            scenes: Vec::new(),
            calls: 0,
            frames: 0,
            allowed_panics,
            folder: None,
        };
        rig.call_at(Duration::ZERO);
        rig
    }

    fn call_at(&mut self, now: Duration) {
        self.now = now;
        self.latest = self.show.advance(&mut self.image.frame(), now);
        assert!(self.show.queue.panics <= self.allowed_panics, "the show recovered from a panic");
        if let Some(scene) = &self.latest.began {
            self.scenes.push((now.as_secs_f64(), scene.name.clone()));
        }
        self.calls += 1;
        self.frames += usize::from(!self.show.damage().is_empty());
    }

    /// Calls when the show asks, and `watch` after each call.
    fn watch_until(&mut self, end: f64, mut watch: impl FnMut(&mut Self)) {
        while self.now < seconds(end) {
            self.call_at(self.latest.next.unwrap_or(Duration::MAX).min(seconds(end)));
            watch(self);
        }
    }

    fn play_until(&mut self, end: f64) {
        self.watch_until(end, |_| {});
    }

    fn control(&mut self, control: Control) {
        self.show.control(control, self.now);
        self.call_at(self.now);
    }

    fn names(&self) -> Vec<&str> {
        self.scenes.iter().map(|(_, name)| name.as_str()).collect()
    }

    fn lit_pixels(&self) -> usize {
        self.image.pixels.iter().filter(|&&pixel| pixel != 0).count()
    }

    /// Whether the picture equals a full repaint, and the damage brings `presented` up to date.
    fn is_exact(&mut self, presented: &mut Image) -> bool {
        crate::paint::tests::present(&self.image, self.show.damage(), presented);
        *presented == self.image
            && (self.show.flash_guard.is_blurring() || self.repainted() == self.image)
    }

    /// The picture drawn from nothing, which the one kept up by damage must always equal.
    fn repainted(&mut self) -> Image {
        let picture = self.show.playback.as_mut().unwrap().scene.pair.picture();
        let [repainted, newly_lit] = self.show.composition.repainted(picture);
        if self.show.composition.is_glowing() {
            return repainted;
        }
        let bytes = |image: &Image| bytemuck::cast_slice::<u32, u8>(&image.pixels).to_vec();
        let most =
            bytes(&repainted).into_iter().zip(bytes(&newly_lit)).map(|(a, b)| a.abs_diff(b)).max();
        assert!(most <= Some(6), "the glow is {most:?} levels behind at {:?}", self.now);
        repainted
    }
}

pub const BLINKERS: &str =
    r#"{ a = ("0,0", "1,0", "2,0"); b = ("0,0", "0,1", "0,2"); c = ("5,0", "5,1", "5,2"); }"#;

/// White on black, with no caption and no glide.
pub fn at_rate(rate: f64) -> Settings {
    let theme = vec![ThemeChoice::Named(CLASSIC)];
    Settings {
        rate: Some(rate),
        caption: false,
        theme,
        camera: CameraChoice::Still,
        ..Settings::default()
    }
}

fn themed(theme: usize) -> Settings {
    Settings {
        theme: vec![ThemeChoice::Named(theme)],
        seconds: Some(seconds(2.0)),
        ..Settings::default()
    }
}
