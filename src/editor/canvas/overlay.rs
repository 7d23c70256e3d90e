//! Cells in one plain colour: a piece that floats over the board, or a board from afar.

use crate::editor::model::Model;
use crate::grid::{TILE_HEIGHT, TILE_WIDTH};
use crate::paint::{Camera, Colour, Frame, Rect, Theme, inner_side};
use crate::world::life::Life;

/// Unlike the cells of any built-in theme, and seen on white too.
const PIECE: Colour = Colour(0xff_a6_2b);

/// `corner` is where the canvas lies in the window.
pub fn paint_piece(window: &mut Frame, corner: [i32; 2], model: &Model, theme: &Theme) {
    let Some(piece) = &model.piece else { return };
    let clip =
        model.camera.screen().rect().moved(corner[0], corner[1]).intersection(window.size.rect());
    if let (true, Some(source)) = (model.is_moving_selection(), model.selection()) {
        let rect = model.camera.rect_of(source).moved(corner[0], corner[1]).intersection(clip);
        for span in window.size.spans(rect) {
            window.pixels[span]
                .iter_mut()
                .for_each(|pixel| *pixel = Colour(*pixel).under(theme.background, 200).0);
        }
    }
    let [left, top] = model.camera.pixel_of(piece.offset);
    let origin = [left + f64::from(corner[0]), top + f64::from(corner[1])];
    paint_cells(
        window,
        clip,
        &Camera::with_origin(window.size, origin, model.camera.zoom()),
        &piece.life,
        PIECE,
    );
}

/// Where cells share a pixel, it is lit if any of them is not empty.
pub fn paint_cells(frame: &mut Frame, clip: Rect, camera: &Camera, life: &Life, colour: Colour) {
    let side = inner_side(camera.cell_size()) as i32;
    let [mut columns, mut rows]: [Vec<(i32, u64)>; 2] = Default::default();
    for id in life.tiles_within(camera.cells_in(clip)) {
        let start = |index: usize| camera.pixel_of(id.corner().moved(index as i64, index as i64));
        let (occupied, live) = (life.occupied(id), life.live(id));
        let xs = (0..TILE_WIDTH as usize).map(|x| (start(x)[0], 1 << x));
        let ys = (0..TILE_HEIGHT as usize).map(|y| (start(y)[1], occupied.0[y]));
        merge_by_pixel(xs, &mut columns);
        merge_by_pixel(ys, &mut rows);
        for (y, &(top, row)) in rows.iter().enumerate() {
            for (x, &(left, column)) in columns.iter().enumerate() {
                if row & column == 0 {
                    continue;
                }
                let square = Rect::new(left, top, side, side).intersection(clip);
                if side > 1 {
                    // Here no cells share a pixel, so `x` and `y` are the cell's.
                    frame.fill(square.grown(if live.has(x, y) { 0 } else { -side / 4 }), colour);
                } else if !square.is_empty() {
                    frame.pixels[top as usize * frame.size.width as usize + left as usize] =
                        colour.0;
                }
            }
        }
    }
}

/// Joins the cells of the lines that fall on the same pixel. Each line is its place and its cells.
fn merge_by_pixel(lines: impl Iterator<Item = (f64, u64)>, merged: &mut Vec<(i32, u64)>) {
    merged.clear();
    for (place, cells) in lines {
        let pixel = place.floor() as i32;
        match merged.last_mut() {
            Some((last, joined)) if *last == pixel => *joined |= cells,
            _ => merged.push((pixel, cells)),
        }
    }
}
