//! A scene of the ecosystem.

use super::{Scene, SceneContext, absolute};
use crate::files::worlds;
use crate::paint::grid::GridPainter;
use crate::show::caption::Words;
use crate::world::ecosystem::{Ecosystem, EcosystemWorld};

pub fn scene(context: SceneContext<'_>, _turn: usize) -> Scene {
    let mut flags = vec!["--world".to_owned(), "ecosystem".to_owned()];
    let mut laws = context.settings.laws;
    let mut warning = None;
    if let Some(file) = &context.settings.laws_file {
        flags.extend(["--laws".to_owned(), absolute(file)]);
        match worlds::laws(file) {
            Ok(read) => laws = read,
            Err(problem) => warning = Some(problem),
        }
    }
    let (mut layout, camera) = context.grid(false);
    layout.columns = layout.columns.min(Ecosystem::LONGEST_SIDE);
    layout.rows = layout.rows.min(Ecosystem::LONGEST_SIDE);
    let camera = layout.camera(context.screen, camera.cell_size());
    let ecosystem = Ecosystem::new(laws, layout.columns, layout.rows, context.spec.seed);
    let pair =
        (EcosystemWorld::new(ecosystem), GridPainter::new(layout, camera, context.theme.clone()));
    let note = "It starts with one plant, and evolves grazers and hunters";
    let caption = context.grid_caption(Words::new("Ecosystem", note, "After Thom Robertson, 1993"));
    Scene {
        flags,
        warning,
        has_legend: layout.has_legend,
        ..context.scene("Ecosystem", caption, pair, camera)
    }
}
