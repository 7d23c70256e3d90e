//! A scene of the species world.

use super::{Scene, SceneContext, absolute};
use crate::files::worlds::{self, HABITATS};
use crate::paint::grid::GridPainter;
use crate::show::caption::Words;
use crate::world::species::{Grid, Habitat, SpeciesWorld};

/// A habitat that cannot be read is replaced by the built-in one whose turn it is.
pub fn scene(context: SceneContext<'_>, turn: usize) -> Scene {
    let (built_in, text) = HABITATS[turn % HABITATS.len()];
    let wanted = context.settings.habitat.as_deref().unwrap_or(built_in);
    match worlds::habitat(wanted, None, context.limits) {
        Ok(habitat) => scene_of(context, wanted, habitat),
        Err(problem) => {
            let habitat = Habitat::read(text).expect("the embedded habitats are valid");
            Scene { warning: Some(problem), ..scene_of(context, built_in, habitat) }
        }
    }
}

/// `source` is the name or the file that the habitat was asked for by.
fn scene_of(context: SceneContext<'_>, source: &str, mut habitat: Habitat) -> Scene {
    let (mut layout, mut camera) = context.grid(habitat.terrain.grid == Grid::Hex);
    if habitat.initial.is_some() {
        layout.columns = habitat.terrain.width;
        layout.rows = habitat.terrain.height;
        camera = layout.fitting_camera(context.screen);
    }
    habitat.terrain.width = layout.columns;
    habitat.terrain.height = layout.rows;
    let is_file = crate::files::library::is_file(source);
    let source = if is_file { absolute(source.as_ref()) } else { source.to_owned() };
    let flags = ["--world", "species", "--habitat", &source].map(str::to_owned).into();
    let name = habitat.name.clone();
    let caption = context.grid_caption(Words::new(&name, &habitat.description, ""));
    let mut painter = GridPainter::new(layout, camera, context.theme.clone());
    painter.has_marks = context.settings.marks;
    let world = SpeciesWorld::new(habitat, context.spec.seed);
    Scene {
        flags,
        has_legend: layout.has_legend,
        ..context.scene(&name, caption, (world, painter), camera)
    }
}
