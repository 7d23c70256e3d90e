//! Each world's way into a scene, and which world plays next.

mod clock;
mod ecosystem;
mod giant;
mod lesson;
mod life;
mod soup;
mod species;
mod writing;

use super::camera_path::CameraPath;
use super::caption::{Caption, Layout, Words};
use super::pace::Pace;
use super::scene::{Scene, SceneSpec, Subject, WorldAndPainter};
use crate::files::library::is_lesson;
use crate::files::settings::{
    ECOSYSTEM_LENGTH, HABITAT_LENGTH, PATTERN_LENGTH, SOUP_LENGTH, Settings, WorldChoice,
};
use crate::paint::grid::GridLayout;
use crate::paint::{Camera, Corner, Palette, Size, Theme};
use crate::world::life::Life;
use crate::world::pattern::Limits;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Each world but that of the patterns, with the usual length of a scene and what prepares one.
const OTHER_WORLDS: [(WorldChoice, Duration, Prepare); 5] = [
    (WorldChoice::Soup, SOUP_LENGTH, soup::scene),
    (WorldChoice::Ecosystem, ECOSYSTEM_LENGTH, ecosystem::scene),
    (WorldChoice::Species, HABITAT_LENGTH, species::scene),
    (WorldChoice::Writing, PATTERN_LENGTH, writing::scene),
    (WorldChoice::Clock, PATTERN_LENGTH, clock::scene),
];
/// The first so many of them play when all worlds do, and the next is writing.
const LIVING_WORLDS: usize = 3;
const WRITING: usize = 3;
/// Among other scenes, a text is written in one of so many.
const SCENES_A_TEXT: usize = 5;

/// The number counts that world's scenes. Files are read each time, so an edit shows in the next.
type Prepare = fn(SceneContext<'_>, usize) -> Scene;

/// When all worlds play, patterns have this many times the time of the others.
const LIFES_SHARE: f64 = 3.0;
/// Cells along the short side of the screen, in the worlds that fill it with a grid.
const GRID_ROWS: u32 = 54;
/// At six generations a second nothing can flash more than three times.
const GRID_RATE: f64 = 6.0;

/// All that a world needs to know to prepare its scene.
pub struct SceneContext<'a> {
    pub spec: SceneSpec,
    pub screen: Size,
    pub theme: Arc<Theme>,
    pub settings: &'a Settings,
    pub limits: Limits,
    /// False if the show is written to a file, and can wait for anything.
    pub is_real_time: bool,
}

impl SceneContext<'_> {
    /// `life` is the pattern on tiles, if it is there already.
    pub fn prepare(self, life: Option<Life>) -> Scene {
        match self.spec.subject.clone() {
            Subject::Pattern(entry, _) if is_lesson(&entry) && self.settings.suit_the_lesson() => {
                lesson::scene(self, &entry)
            }
            Subject::Pattern(entry, behaviour) => life::scene(self, &entry, behaviour, life),
            Subject::OtherWorld { index, turn } => OTHER_WORLDS[index].2(self, turn),
        }
    }

    fn length(&self) -> Duration {
        self.settings.seconds.unwrap_or(match self.spec.subject {
            Subject::Pattern(..) => PATTERN_LENGTH,
            Subject::OtherWorld { index, .. } => OTHER_WORLDS[index].1,
        })
    }

    /// How much of a plan fits in the scene. If the length is set, that depends on the speed.
    fn planned_length(&self) -> Duration {
        let is_sped = self.settings.seconds.is_some() && self.settings.rate.is_none();
        if is_sped { self.length().mul_f64(self.settings.speed) } else { self.length() }
    }

    /// What the caption leaves of the screen, or all of it if that is too little.
    fn stage_beside(&self, words: &Words, layout: Layout) -> Size {
        let text = layout.set(words, self.settings.caption_size, self.screen);
        layout.stage(&text, self.screen).unwrap_or(self.screen)
    }

    fn grid(&self, is_hex: bool) -> (GridLayout, Camera) {
        let usual_size = (self.screen.short_side() / GRID_ROWS).max(4);
        let cell_size = self.settings.cell_size.unwrap_or(usual_size);
        GridLayout::filling(self.screen, is_hex, self.settings.caption, cell_size)
    }

    fn palette(&self) -> Palette {
        self.settings.palette.unwrap_or(Palette::of_seed(self.spec.seed))
    }

    /// Left and right take turns at being first, so that neither burns in.
    fn corners(&self) -> [Corner; 4] {
        [0, 1, 2, 3].map(|index| Corner::ALL[index ^ (self.spec.seed % 2) as usize])
    }

    /// With those that a playlist gives in their place.
    fn words(&self, own: Words) -> Words {
        let Settings { title, note, .. } = self.settings;
        Words {
            title: title.clone().unwrap_or(own.title),
            note: note.clone().unwrap_or(own.note),
            ..own
        }
    }

    /// For a scene that has no words of its own.
    fn playlists_caption(&self) -> Option<Caption> {
        let has_words = self.settings.title.is_some() || self.settings.note.is_some();
        has_words.then(|| self.grid_caption(Words::new("", "", "")))?
    }

    /// None if the settings want none.
    fn caption(&self, words: &Words, layout: Layout, corner: Corner) -> Option<Caption> {
        let caption =
            || Caption::new(words, layout, corner, self.screen, self.settings, self.spec.seed);
        self.settings.caption.then(caption)
    }

    /// For a world that fills the screen above its legend.
    fn grid_caption(&self, words: Words) -> Option<Caption> {
        self.caption(&self.words(words), Layout::Band, self.corners()[2])
    }

    /// With a grid's pace, and as yet no legend, flags or warning.
    fn scene(
        self,
        name: &str,
        caption: Option<Caption>,
        pair: impl WorldAndPainter + 'static,
        camera: Camera,
    ) -> Scene {
        let usual_rate = if self.settings.reduce_motion { GRID_RATE / 2.0 } else { GRID_RATE };
        Scene {
            name: name.to_owned(),
            pair: Box::new(pair),
            path: CameraPath::still(camera),
            pace: Pace::steady(self.settings.rate.unwrap_or(usual_rate)),
            length: self.length(),
            frames_a_second: self.settings.frames_a_second(),
            ticks_a_second: self.settings.frames_a_second(),
            is_giant: false,
            saves_power: false,
            caption,
            finale: None,
            speed: 1.0,
            has_legend: false,
            warning: None,
            flags: Vec::new(),
            is_stand_in: false,
            is_changed: false,
            settings: self.settings.clone(),
            spec: self.spec,
        }
    }
}

fn absolute(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_default().display().to_string()
}

pub struct WorldSchedule {
    /// The scenes of other worlds so far, from a random start.
    count: usize,
    /// Scenes of Life before the next of those, when all worlds play.
    wait: u64,
    /// Of any kind, so far.
    scenes: usize,
}

impl WorldSchedule {
    pub fn new(seed: u64, settings: &Settings) -> Self {
        let count = (seed % 1_000) as usize;
        Self { count, wait: seed / 1_000 % (scenes_of_life(count, settings) + 1), scenes: 0 }
    }

    /// None for a pattern of Life.
    pub fn next(&mut self, settings: &Settings) -> Option<Subject> {
        let number = self.scenes;
        self.scenes += 1;
        let has_texts = !settings.texts.is_empty() && settings.world != WorldChoice::Clock;
        if settings.world == WorldChoice::Writing {
            return Some(Subject::OtherWorld { index: WRITING, turn: number });
        } else if has_texts && number % SCENES_A_TEXT == 1 {
            return Some(Subject::OtherWorld { index: WRITING, turn: number / SCENES_A_TEXT });
        }
        let (index, turn) = if settings.world != WorldChoice::All {
            (OTHER_WORLDS.iter().position(|(world, ..)| *world == settings.world)?, self.count)
        } else if self.wait == 0 {
            (self.count % LIVING_WORLDS, self.count / LIVING_WORLDS)
        } else {
            self.wait -= 1;
            return None;
        };
        self.count += 1;
        self.wait = scenes_of_life(self.count, settings);
        Some(Subject::OtherWorld { index, turn })
    }
}

/// How many come before the other worlds' scene of this number.
fn scenes_of_life(count: usize, settings: &Settings) -> u64 {
    let other = settings.seconds.unwrap_or(OTHER_WORLDS[count % LIVING_WORLDS].1);
    (LIFES_SHARE * other.div_duration_f64(settings.seconds.unwrap_or(PATTERN_LENGTH))) as u64
}
