//! What to play, and that prepared for one screen.

use super::camera_path::CameraPath;
use super::caption::Caption;
use super::finale::SceneFinale;
use super::pace::Pace;
use crate::base::problem::Problem;
use crate::files::library::Entry;
use crate::files::settings::Settings;
use crate::paint::{Damage, Frame, LifePainter, Moment, Painted, Painter, Picture, Size, Theme};
use crate::world::World;
use crate::world::life::classify::Behaviour;
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

/// All that is needed to make the same scene again.
#[derive(Clone, Debug)]
pub struct SceneSpec {
    pub subject: Subject,
    pub seed: u64,
    /// In a playlist.
    pub place: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Subject {
    Pattern(Box<Entry>, Behaviour),
    /// An index of `OTHER_WORLDS`, and a count of that world's scenes.
    OtherWorld {
        index: usize,
        turn: usize,
    },
}

#[derive(Clone, Debug)]
pub struct SceneRequest {
    pub screen: Size,
    pub monitor: usize,
    /// None for whatever is next.
    pub spec: Option<SceneSpec>,
    /// The viewer's choice, over that of the settings.
    pub theme: Option<Arc<Theme>>,
    /// The place in the playlist of the scene that it follows.
    pub after: Option<usize>,
}

impl SceneRequest {
    pub fn first(screen: Size, monitor: usize) -> Self {
        Self { screen, monitor, spec: None, theme: None, after: None }
    }
}

pub struct Scene {
    pub spec: SceneSpec,
    /// Those of the show, or of its scene in a playlist.
    pub settings: Settings,
    pub name: String,
    pub pair: Box<dyn WorldAndPainter>,
    pub path: CameraPath,
    pub pace: Pace,
    /// How much faster than that it plays, with its camera.
    pub speed: f64,
    pub length: Duration,
    /// The most frames a second, and of those the most that have new generations.
    pub frames_a_second: f64,
    pub ticks_a_second: f64,
    /// If so, it has half the frames.
    pub saves_power: bool,
    pub caption: Option<Caption>,
    pub finale: Option<SceneFinale>,
    /// Whether a strip along the bottom is taken.
    pub has_legend: bool,
    /// What is wrong in the user's files.
    pub warning: Option<Problem>,
    /// The flags that play it again.
    pub flags: Vec<String>,
    /// Whether it plays only because the wanted scene was not ready.
    pub is_stand_in: bool,
    /// Whether its pattern is new or changed, so that a stand-in gives way to it.
    pub is_changed: bool,
    /// Whether HashLife steps it.
    pub is_giant: bool,
}

/// Any world, with the painter for its type.
pub trait WorldAndPainter: Any + Send {
    fn world(&mut self) -> &mut dyn World;
    fn picture(&mut self) -> &mut dyn Picture;
    fn into_picture(self: Box<Self>) -> Box<dyn Picture>;
    fn paint(&mut self, frame: &mut Frame, damage: &mut Damage, moment: Moment) -> Painted;
}

impl<W: World + 'static, P: Painter<W> + 'static> WorldAndPainter for (W, P) {
    fn world(&mut self) -> &mut dyn World {
        &mut self.0
    }

    fn picture(&mut self) -> &mut dyn Picture {
        &mut self.1
    }

    fn into_picture(self: Box<Self>) -> Box<dyn Picture> {
        Box::new(self.1)
    }

    fn paint(&mut self, frame: &mut Frame, damage: &mut Damage, moment: Moment) -> Painted {
        let (world, painter) = self;
        let painted = painter.paint_changes(world, frame, damage, moment);
        world.gather_flips(painter.flip_area());
        painted
    }
}

/// What the statistics say of a scene.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SceneInfo {
    pub name: String,
    /// In its first shot.
    pub cell_size: u32,
    /// Its highest.
    pub rate: f64,
    pub theme: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
}

impl dyn WorldAndPainter {
    /// None unless it is a world of this kind.
    pub fn of_life<W: 'static>(&mut self) -> Option<&mut (W, LifePainter)> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Scene {
    pub fn info(&mut self) -> SceneInfo {
        SceneInfo {
            name: self.name.clone(),
            cell_size: self.path.first().cell_size(),
            rate: self.pace.fastest(),
            theme: self.pair.picture().theme().name.clone(),
            seed: self.spec.seed,
            stand_in: self.is_stand_in,
        }
    }
}
