//! A piece that floats over the board.

use crate::apps::editor::model::Model;
use crate::paint::{Camera, Cells, Colour, Frame, LifePainter, Theme};

/// Unlike the cells of any built-in theme, and seen on white too.
const PIECE: Colour = Colour(0xff_a6_2b);

/// `corner` is where the canvas lies in the window.
pub fn paint_piece(window: &mut Frame, corner: [i32; 2], model: &Model, theme: &Theme) {
    let Some(piece) = &model.piece else { return };
    let clip =
        model.camera.screen().rect().moved(corner[0], corner[1]).intersection(window.size.rect());
    if model.is_moving_selection()
        && let Some(source) = model.selection()
    {
        let rect = model.camera.rect_of(source).moved(corner[0], corner[1]).intersection(clip);
        for span in window.size.spans(rect) {
            window.pixels[span]
                .iter_mut()
                .for_each(|pixel| *pixel = Colour(*pixel).under(theme.background, 200).0);
        }
    }
    let [left, top] = model.camera.pixel_of(piece.offset);
    let origin = [left + f64::from(corner[0]), top + f64::from(corner[1])];
    let camera = Camera::with_origin(window.size, origin, model.camera.zoom());
    LifePainter::draw_plain(Cells::Tiles(&piece.life, None), camera, PIECE, window, clip);
}
