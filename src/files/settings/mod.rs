//! The settings: one struct, filled by the defaults, then `config.toml`, then the flags.

mod file;
mod keys;
mod marks;
mod playlist;
mod store;
mod themes;
pub mod values;

use super::folders::Folders;
use crate::base::problem::Problem;
use crate::paint::{Palette, Size, Theme};
use crate::world::ecosystem::Laws;
use crate::world::gliders::Text;
use crate::world::grid::Edges;
use crate::world::rule::Rule;
pub use keys::{KEYS, Key, Scope, Setter};
pub use marks::{Mark, store_mark};
pub use playlist::{Playlist, PlaylistScene};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
pub use store::{reset, store, store_list};

/// The lengths of scenes, unless `seconds` is set.
pub const PATTERN_LENGTH: Duration = Duration::from_secs(20);
/// A soup that settles sooner ends then.
pub const SOUP_LENGTH: Duration = Duration::from_secs(120);
pub const HABITAT_LENGTH: Duration = Duration::from_secs(60);
pub const ECOSYSTEM_LENGTH: Duration = Duration::from_secs(180);
const WALLPAPER_LENGTH: Duration = Duration::from_secs(60);

/// How long the saver waits for a file before it starts without it.
pub const SAVERS_TIMEOUT: Duration = Duration::from_millis(200);

/// What a `config.toml` that is slow to read gives, with its problems, once it has been read.
pub type LateSettings = Arc<OnceLock<(Settings, Vec<Problem>)>>;

/// How long the user must be away before the saver starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    /// Well before the desktop blanks or locks.
    Automatic,
    After(Duration),
}

impl std::str::FromStr for Idle {
    type Err = String;

    fn from_str(text: &str) -> values::Parsed<Self> {
        if text.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self::Automatic);
        }
        let time = values::seconds(text, keys::IDLE_SECONDS);
        time.map(Self::After).map_err(|expected| format!("{expected}, or \"auto\""))
    }
}

/// As the flag takes it.
impl std::fmt::Display for Idle {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Automatic => out.write_str("auto"),
            Self::After(time) => write!(out, "{}", time.as_secs_f64()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Renderer {
    #[default]
    Auto,
    Gpu,
    Cpu,
}

impl Renderer {
    const NAMED: [(&str, Self); 3] = [("auto", Self::Auto), ("gpu", Self::Gpu), ("cpu", Self::Cpu)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldChoice {
    Life,
    Soup,
    Ecosystem,
    Species,
    All,
    Clock,
    Writing,
}

impl WorldChoice {
    pub const NAMED: [(&str, Self); 7] = [
        ("life", Self::Life),
        ("soup", Self::Soup),
        ("ecosystem", Self::Ecosystem),
        ("species", Self::Species),
        ("all", Self::All),
        ("clock", Self::Clock),
        ("writing", Self::Writing),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeChoice {
    /// An index of `Settings::themes`.
    Named(usize),
    /// Any that is not light, which would dazzle in a dark room.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraChoice {
    Auto,
    Still,
}

impl CameraChoice {
    pub const NAMED: [(&str, Self); 2] = [("auto", Self::Auto), ("still", Self::Still)];
}

/// What the show does on a battery, and while the system saves power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Battery {
    Play,
    Slow,
    Pause,
}

impl Battery {
    const NAMED: [(&str, Self); 3] =
        [("play", Self::Play), ("slow", Self::Slow), ("pause", Self::Pause)];
}

/// How long a caption stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptionTime {
    /// Long enough to be read twice.
    Automatic,
    For(Duration),
    Always,
}

/// An option that is `None` is chosen for each scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub world: WorldChoice,
    /// Those of the `[ecosystem]` table, unless there is a file of them.
    pub laws: Laws,
    pub laws_file: Option<PathBuf>,
    pub habitat: Option<String>,
    /// A name of one that is built in, or a file.
    pub playlist: Option<String>,
    pub pattern: Option<String>,
    pub patterns: Vec<PathBuf>,
    /// Overrules that of a pattern or a soup.
    pub rule: Option<Rule>,
    pub builtin: bool,
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub favourites: Vec<String>,
    /// Each scene takes one of these. Never empty.
    pub theme: Vec<ThemeChoice>,
    pub themes: Vec<Arc<Theme>>,
    /// Each of `themes` has it already.
    pub glow: Option<f32>,
    pub palette: Option<Palette>,
    /// A factor on the pace that is chosen.
    pub speed: f64,
    pub camera: CameraChoice,
    pub marks: bool,
    pub reduce_motion: bool,
    /// Until the user has set that, the system may ask for it.
    pub follows_system_motion: bool,
    pub seconds: Option<Duration>,
    pub seed: Option<u64>,
    pub cell_size: Option<u32>,
    pub rate: Option<f64>,
    pub edges: Option<Edges>,
    pub caption: bool,
    pub caption_size: f32,
    pub caption_time: CaptionTime,
    /// A playlist's words, in place of the scene's own.
    pub title: Option<String>,
    pub note: Option<String>,
    pub brightness: f32,
    /// The names of those that play. All do if there are none.
    pub monitors: Vec<String>,
    pub battery: Battery,
    /// Whether it is shown to a room, and so must show nothing that was not asked for.
    pub is_presented: bool,
    pub clock: bool,
    pub has_twelve_hours: Option<bool>,
    pub finale: Option<bool>,
    /// What gliders write.
    pub texts: Vec<Text>,
    pub window: Option<Size>,
    pub renderer: Renderer,
    pub duration: Option<Duration>,
    pub stats: Option<PathBuf>,
    pub idle: Idle,
    pub starts_over_fullscreen: bool,
    pub hide_icons: bool,
    /// These as the `[wallpaper]` table changes them.
    pub of_wallpaper: Option<Box<Self>>,
    pub complaints: bool,
    /// The name of one of `themes`.
    pub editor_theme: String,
    pub lexicon: Option<PathBuf>,
    /// The first fault in `config.toml`, for the show to mention.
    pub fault: Option<Problem>,
    /// Those that take the place of these, if `config.toml` was not read in time.
    pub late: Option<LateSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            world: WorldChoice::Life,
            laws: Laws::default(),
            laws_file: None,
            habitat: None,
            playlist: None,
            pattern: None,
            patterns: Vec::new(),
            rule: None,
            builtin: true,
            only: Vec::new(),
            skip: Vec::new(),
            favourites: Vec::new(),
            theme: vec![ThemeChoice::Named(0)],
            themes: themes::built_in(),
            glow: None,
            palette: None,
            speed: 1.0,
            camera: CameraChoice::Auto,
            marks: false,
            reduce_motion: false,
            follows_system_motion: true,
            seconds: None,
            seed: None,
            cell_size: None,
            rate: None,
            edges: None,
            caption: true,
            caption_size: 1.0,
            caption_time: CaptionTime::Automatic,
            title: None,
            note: None,
            brightness: 1.0,
            monitors: Vec::new(),
            battery: Battery::Slow,
            is_presented: false,
            clock: false,
            has_twelve_hours: None,
            finale: None,
            texts: Vec::new(),
            window: None,
            renderer: Renderer::Auto,
            duration: None,
            stats: None,
            idle: Idle::Automatic,
            starts_over_fullscreen: false,
            hide_icons: false,
            of_wallpaper: None,
            complaints: true,
            editor_theme: "greedles".to_owned(),
            lexicon: None,
            fault: None,
            late: None,
        }
    }
}

impl Settings {
    /// The user's settings. Whatever is wrong in the file is left at its default, and reported.
    pub fn load(folders: Option<&Folders>) -> (Self, Vec<Problem>) {
        Self::load_within(folders, None)
    }

    /// The same, for a saver. If the file takes longer, it gives the defaults, with `late` set.
    pub fn load_within(
        folders: Option<&Folders>,
        timeout: Option<Duration>,
    ) -> (Self, Vec<Problem>) {
        match (folders, timeout) {
            (None, _) => Default::default(),
            (Some(folders), None) => file::load(folders, super::disk::SETTINGS_BYTES),
            (Some(folders), Some(timeout)) => file::load_for_saver(folders, timeout),
        }
    }

    /// For the wallpaper, which is seen while the user works.
    pub fn calm_down(&mut self) {
        if let Some(own) = self.of_wallpaper.take() {
            *self = Self { fault: self.fault.take(), ..*own };
            return;
        }
        self.reduce_motion = true;
        self.seconds = Some(self.seconds.unwrap_or_default().max(WALLPAPER_LENGTH));
    }

    /// After the keys for which `is_given` holds have been set over earlier ones. To name a world's
    /// file is to ask for that world, and to ask for anything in particular sets aside what was
    /// asked before.
    pub fn follow_subject(&mut self, is_given: impl Fn(&str) -> bool) {
        const SUBJECTS: [(&str, WorldChoice); 4] = [
            ("write", WorldChoice::Writing),
            ("pattern", WorldChoice::Life),
            ("laws", WorldChoice::Ecosystem),
            ("habitat", WorldChoice::Species),
        ];
        let implied = SUBJECTS.into_iter().rfind(|(key, _)| is_given(key)).map(|(_, world)| world);
        if let Some(world) = implied.filter(|_| !is_given("world")) {
            self.world = world;
        }
        if is_given("pattern") && !is_given("write") {
            self.texts.clear();
        }
        let asks_for_more = ["world", "patterns", "only"].into_iter().any(&is_given);
        if (implied.is_some() || asks_for_more) && !is_given("playlist") {
            self.playlist = None;
        }
    }

    pub fn set_glow(&mut self, glow: f32) {
        self.glow = Some(glow);
        for theme in &mut self.themes {
            Arc::make_mut(theme).glow = glow;
        }
    }

    fn choose_themes(&mut self, names: Vec<String>) -> values::Parsed<()> {
        let mut choices: Vec<(&str, ThemeChoice)> = Vec::new();
        for (index, theme) in self.themes.iter().enumerate() {
            choices.push((&theme.name, ThemeChoice::Named(index)));
        }
        choices.push(("random", ThemeChoice::Random));
        if names.is_empty() {
            return Err(values::one_of(choices.iter().map(|(name, _)| *name)));
        }
        self.theme = names
            .iter()
            .map(|name| values::choice(name, &choices))
            .collect::<values::Parsed<_>>()?;
        Ok(())
    }

    /// The theme of the scene with this seed.
    pub fn theme_for(&self, seed: u64) -> Arc<Theme> {
        let mut allowed: Vec<&Arc<Theme>> = Vec::new();
        for choice in &self.theme {
            match choice {
                ThemeChoice::Named(index) => allowed.push(&self.themes[*index]),
                ThemeChoice::Random => {
                    allowed.extend(self.themes.iter().filter(|theme| !theme.is_light()))
                }
            }
        }
        let index = seed / 2 % allowed.len().max(1) as u64;
        allowed.get(index as usize).copied().unwrap_or(&self.themes[0]).clone()
    }

    /// The next in the list, or the first after the last.
    pub fn theme_after(&self, theme: &Arc<Theme>) -> Arc<Theme> {
        let next = self.themes.iter().position(|known| known == theme).map_or(0, |index| index + 1);
        self.themes[next % self.themes.len()].clone()
    }

    /// False if they ask for something in particular, which a built-in pattern is not.
    pub fn plays_built_in_patterns(&self) -> bool {
        let plays_life = matches!(self.world, WorldChoice::Life | WorldChoice::All);
        plays_life && self.plays_library() && self.builtin && self.only.is_empty()
    }

    /// False for a run of other files, of one pattern or of a playlist.
    pub fn plays_library(&self) -> bool {
        self.pattern.is_none() && self.patterns.is_empty() && self.playlist.is_none()
    }

    /// False if the user has set a size of cell, or a board that is the screen.
    pub fn is_free_to_frame(&self) -> bool {
        self.cell_size.is_none() && self.edges.is_none_or(|edges| edges == Edges::Open)
    }

    pub fn may_move_camera(&self) -> bool {
        self.camera == CameraChoice::Auto && !self.reduce_motion && self.is_free_to_frame()
    }

    /// For a scene of a periodic pattern, which by default has one only if `is_its_turn`. A viewer
    /// who has fixed the pattern, its pace or the camera gets none unasked.
    pub fn want_finale(&self, length: Duration, is_its_turn: bool) -> bool {
        const SHORTEST: Duration = Duration::from_secs(15);
        let is_free = self.pattern.is_none() && self.rate.is_none() && self.may_move_camera();
        self.finale.unwrap_or(is_free && length >= SHORTEST && is_its_turn)
    }

    /// It has words and numbers, and a rule, a board and a pace of its own.
    pub fn suit_the_lesson(&self) -> bool {
        let is_plain = self.rule.is_none_or(|rule| rule == Rule::CONWAY) && self.edges.is_none();
        self.caption && is_plain && self.rate.is_none() && self.cell_size.is_none()
    }

    /// The most frames a second. A rate that the user set is shown in full, as far as screens go.
    pub fn frames_a_second(&self) -> f64 {
        if self.rate.is_some() { 60.0 } else { 30.0 }
    }

    /// The flags that make a scene look as it did, whatever `config.toml` says by then.
    pub fn replay_flags(&self, seed: u64, theme: &Theme) -> Vec<String> {
        let edges = self.edges.map(|edges| format!("{edges:?}").to_lowercase());
        let valued = [
            ("--seed", Some(seed.to_string())),
            ("--theme", Some(theme.name.clone())),
            ("--glow", self.glow.map(|glow| glow.to_string())),
            ("--palette", self.palette.map(|palette| palette.name().to_owned())),
            ("--brightness", (self.brightness != 1.0).then(|| self.brightness.to_string())),
            ("--speed", (self.speed != 1.0).then(|| self.speed.to_string())),
            // The pattern makes room for the caption.
            ("--caption-size", (self.caption_size != 1.0).then(|| self.caption_size.to_string())),
            (
                "--caption-seconds",
                match self.caption_time {
                    CaptionTime::Automatic => None,
                    CaptionTime::For(time) => Some(time.as_secs_f64().to_string()),
                    CaptionTime::Always => Some("always".to_owned()),
                },
            ),
            ("--seconds", self.seconds.map(|time| time.as_secs_f64().to_string())),
            ("--cell-size", self.cell_size.map(|size| size.to_string())),
            ("--rate", self.rate.map(|rate| rate.to_string())),
            ("--edges", edges),
            ("--rule", self.rule.map(|rule| rule.to_string())),
        ];
        let mut flags: Vec<String> = Vec::new();
        for (flag, value) in valued {
            if let Some(value) = value {
                flags.extend([flag.to_owned(), value]);
            }
        }
        if self.camera == CameraChoice::Still {
            flags.extend(["--camera".to_owned(), "still".to_owned()]);
        }
        if !self.caption {
            flags.push("--no-caption".to_owned());
        }
        if self.marks {
            flags.push("--marks".to_owned());
        }
        if self.reduce_motion {
            flags.push("--reduce-motion".to_owned());
        }
        flags
    }
}
