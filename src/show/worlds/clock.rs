//! The scene of the clock that gliders keep. It never ends.

use super::{Scene, SceneContext};
use crate::files::settings::values::A_YEAR;
use crate::paint::{Camera, Colouring, LifePainter};
use crate::show::pace::Pace;
use crate::world::gliders::{ClockFace, ClockWorld};
use std::time::Duration;

/// The shares of the screen that the face may take. It roams over the rest.
const FILL: [f64; 2] = [0.82, 0.74];

pub fn scene(context: SceneContext<'_>, _turn: usize) -> Scene {
    let SceneContext { screen, settings, .. } = context;
    let face =
        if screen.width * 4 >= screen.height * 5 { ClockFace::Wide } else { ClockFace::Tall };
    let extent = face.extent();
    let zoom = settings
        .cell_size
        .map_or(Camera::resting_zoom(Camera::fitting_zoom(extent, screen, FILL)), f64::from);
    let camera = Camera::centred_on(screen, extent, zoom);
    let colouring = Colouring {
        palette: context.palette(),
        centre: [extent.left as f64, extent.top as f64],
        radius: (extent.width() as f32).hypot(extent.height() as f32),
        spread: 1.0,
        glow: 1.25,
        // Footprints would fill the screen within the hour, and burn in.
        footprints_end_at: f64::INFINITY,
        ..Colouring::default()
    };
    let pair = (ClockWorld::new(face), LifePainter::new(camera, context.theme.clone(), colouring));
    let caption = context.playlists_caption();
    let scene = context.scene("Clock", caption, pair, camera);
    Scene {
        pace: Pace::steady(scene.frames_a_second),
        length: Duration::from_secs_f64(A_YEAR),
        flags: vec!["--world".to_owned(), "clock".to_owned()],
        ..scene
    }
}
