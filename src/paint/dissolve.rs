//! One scene giving way to the next: the old cells leave one by one while the new ones come.

use super::{Camera, Damage, DissolveRange, Frame, Picture, Rect, Size};
use crate::world::grid::{Bounds, Cell};

/// The share of the dissolve that the old cells take to leave, and the new ones to come.
const OVERLAPPING_SHARE: f32 = 0.72;
/// Where the background changes too, it does so in squares, so many to the short side.
const BACKGROUND_SQUARES: u32 = 36;

pub struct Dissolve {
    outgoing: Box<dyn Picture>,
    /// Its cells are the squares of the background. None if the background stays.
    squares: Option<Camera>,
    /// How many steps of the old cells have left, and of the new ones have come.
    gone: u16,
    come: u16,
}

impl Dissolve {
    pub fn new(outgoing: Box<dyn Picture>, incoming: &dyn Picture, screen: Size) -> Self {
        let side = screen.short_side().div_ceil(BACKGROUND_SQUARES);
        let differs = incoming.theme().background != outgoing.theme().background;
        let squares = differs.then(|| Camera::with_origin(screen, [0.0; 2], side.into()));
        Self { outgoing, squares, gone: 0, come: 0 }
    }

    /// `progress` goes from 0 to 1.
    pub fn advance(&mut self, progress: f32, incoming: &dyn Picture, stale: &mut Damage) {
        let steps = |progress: f32| {
            let share = (progress / OVERLAPPING_SHARE).clamp(0.0, 1.0);
            (share * f32::from(DissolveRange::STEPS)).round() as u16
        };
        let leaving = DissolveRange(self.gone..steps(progress).max(self.gone));
        let coming_end = steps(progress - (1.0 - OVERLAPPING_SHARE)).max(self.come);
        self.outgoing.add_damage(&leaving, stale);
        incoming.add_damage(&DissolveRange(self.come..coming_end), stale);
        for square in self.squares_in(stale.screen(), &leaving) {
            stale.add(square);
        }
        self.gone = leaving.0.end;
        self.come = coming_end;
    }

    pub fn outgoing(&self) -> &dyn Picture {
        &*self.outgoing
    }

    /// Both pictures, each with its share of the light.
    pub fn sources<'a>(&'a self, incoming: &'a dyn Picture) -> [(&'a dyn Picture, f32); 2] {
        let share = f32::from(self.gone + self.come) / f32::from(2 * DissolveRange::STEPS);
        [(&*self.outgoing, 1.0 - share), (incoming, share)]
    }

    /// Draws both scenes over the new one's background.
    pub fn draw(&self, incoming: &dyn Picture, frame: &mut Frame, clip: Rect) {
        let staying = DissolveRange(self.gone..DissolveRange::STEPS);
        for square in self.squares_in(clip, &staying) {
            frame.fill(square.intersection(clip), self.outgoing.theme().background);
        }
        self.outgoing.draw(frame, clip, &staying);
        incoming.draw(frame, clip, &DissolveRange(0..self.come));
    }

    fn squares_in(&self, clip: Rect, range: &DissolveRange) -> impl Iterator<Item = Rect> {
        self.squares.iter().flat_map(move |camera| {
            let cells = camera.cells_in(clip).cells().filter(|&cell| range.contains(cell));
            cells.map(|cell: Cell| camera.rect_of(Bounds::new(cell, 1, 1)))
        })
    }
}
