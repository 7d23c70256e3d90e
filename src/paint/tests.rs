use super::*;
use crate::base::testing::{random_cells, seeded};
use crate::world::grid::{Board, Bounds, Cell, picture};
use crate::world::life::{Life, tests::GLIDER};
use crate::world::rule::Rule;
use proptest::prelude::*;
use std::sync::Arc;

/// A world of Life, and a screen that is given only the damage, as a host's is.
struct Rig {
    life: Life,
    painter: LifePainter,
    composition: Composition,
    image: Image,
    presented: Image,
}

impl Rig {
    fn new(cells: Vec<Cell>, camera: Camera, theme: Theme) -> Self {
        let mut rig = Self {
            life: Life::new(cells, Rule::CONWAY, Board::PLANE),
            painter: LifePainter::new(camera, Arc::new(theme), Colouring::default()),
            composition: Composition::new(camera.screen()),
            image: Image::new(camera.screen()),
            presented: Image::new(camera.screen()),
        };
        rig.advance(0);
        rig
    }

    fn advance(&mut self, generations: u64) -> Painted {
        self.life.advance(generations);
        let frame = &mut self.image.frame();
        let (mut canvas, damage) = self.composition.begin_frame(&self.painter, frame);
        let cells = Cells::Tiles(&self.life, None);
        let painted = self.painter.paint(cells, &mut canvas, damage, Moment::default());
        self.composition.draw_changes(&self.painter, frame, Refresh::Fully);
        self.composition.finish_frame(frame, 1.0);
        present(&self.image, self.composition.damage(), &mut self.presented);
        painted
    }

    fn look_through(&mut self, camera: Camera) {
        self.painter.set_view(camera, self.painter.theme().clone());
        self.composition.make_all_stale();
        self.advance(0);
    }
}

pub fn present(image: &Image, damage: &[Rect], screen: &mut Image) {
    for &rect in damage {
        screen.frame().paste(image, [0, 0], rect);
    }
}

fn camera(width: u32, height: u32, origin: [f64; 2], zoom: f64) -> Camera {
    Camera::with_origin(Size::new(width, height), origin, zoom)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_picture_kept_up_by_flips_and_pans_equals_a_new_one(
        seed: u64,
        zoom in prop_oneof![(1..4).prop_map(f64::from), (1..30).prop_map(f64::from), 0.05..1.0, 1.0..12.0],
        (width, height) in (1..260_u32, 1..180_u32),
        origins in prop::collection::vec([-40.0..140.0, -40.0..140.0], 3),
        strides in prop::collection::vec(0..4_u64, 4),
    ) {
        let soup = random_cells(seed, Bounds::new(Cell::new(-50, -40), 130, 90), 0.35);
        let mut rig = Rig::new(soup, camera(width, height, [0.0; 2], 5.0), Theme::default());
        for origin in origins {
            let camera = camera(width, height, origin, zoom);
            rig.look_through(camera);
            for &stride in &strides {
                rig.advance(stride);
                prop_assert!(rig.presented == Rig::new(rig.life.cells(), camera, Theme::default()).image);
            }
        }
    }
}

#[test]
fn cells_are_white_squares_on_black_with_a_hairline_between() {
    let rig = Rig::new(picture("OO .O"), camera(9, 8, [1.0, 0.0], 4.0), Theme::default());
    let white = (0..9 * 8).filter(|&at| rig.image.pixels[at as usize] == Colour::WHITE.0);
    let white: Vec<Cell> = white.map(|at| Cell::new(at % 9, at / 9)).collect();
    assert_eq!(white, picture(".OOO.OOO .OOO.OOO .OOO.OOO ........ .....OOO .....OOO .....OOO"));
}

#[test]
fn a_glider_paints_four_cells_a_generation() {
    let mut rig = Rig::new(picture(GLIDER), camera(1920, 1080, [7.0; 2], 40.0), Theme::default());
    for _ in 0..80 {
        let Painted { flipped, painted, .. } = rig.advance(1);
        assert_eq!((flipped, painted), (4, 4));
        assert!(rig.composition.damage().iter().map(|rect| rect.area()).sum::<u64>() <= 12 * 1600);
    }
}

#[test]
fn a_cell_keeps_its_age_through_a_pan_and_a_zoom() {
    let theme = Theme { live: vec![Colour::WHITE, Colour(0xff_00_00)], ..Theme::default() };
    let home = camera(40, 40, [0.0; 2], 8.0);
    let mut rig = Rig::new(picture("OO OO"), home, theme);
    for _ in 0..5 {
        rig.advance(1);
    }
    let middle_aged = rig.image.clone();
    rig.look_through(camera(40, 40, [900.0, 0.0], 3.0));
    rig.look_through(home);
    assert!(rig.image == middle_aged);
}

#[test]
fn a_label_gives_back_the_cells_beneath_it() {
    let camera = camera(400, 300, [0.0; 2], 5.0);
    let mut rig = Rig::new(random_cells(1, camera.visible(), 0.4), camera, Theme::default());
    let line = Line::single("Name".into(), Weight::Medium, 90.0, 1.0);
    let label = Label::of_line(line, Corner::BottomLeft, camera.screen());
    rig.composition.set_label(LabelSlot::Caption, Some(label));
    for opacity in [100, 255, 255, 0] {
        rig.composition.set_opacity(LabelSlot::Caption, opacity);
        rig.advance(1);
        let bare = Rig::new(rig.life.cells(), camera, Theme::default());
        assert_eq!(rig.presented == bare.image, opacity == 0);
    }
}

#[test]
fn from_afar_a_lone_glider_shows_and_a_crowd_is_brighter() {
    let brightest = |cells: Vec<Cell>| {
        let rig = Rig::new(cells, camera(20, 20, [5.0; 2], 1.0 / 40.0), Theme::default());
        rig.image.pixels.iter().map(|pixel| pixel & 0xff).max().unwrap()
    };
    let crowd = random_cells(1, Bounds::new(Cell::default(), 80, 80), 0.3);
    let (glider, crowd) = (brightest(picture(GLIDER)), brightest(crowd));
    assert!(glider > 100 && crowd > glider + 60, "{glider} and {crowd}");
}

#[test]
fn a_block_gives_the_same_light_wherever_it_falls_between_pixels() {
    for zoom in [1.3, 2.5, 3.7, 4.4, 7.6, 30.3] {
        let light = |shift: f64| {
            let rig = Rig::new(
                picture("OO OO"),
                camera(80, 80, [3.0 + shift; 2], zoom),
                Theme::default(),
            );
            rig.image.pixels.iter().map(|pixel| f64::from(pixel & 0xff).powi(2)).sum::<f64>()
        };
        for shift in [0.2, 0.5, 0.9] {
            assert!((light(shift) / light(0.0) - 1.0).abs() < 0.07, "zoom {zoom}, shift {shift}");
        }
    }
}
