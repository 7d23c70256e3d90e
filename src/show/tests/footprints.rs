//! The default theme.

use super::*;
use crate::paint::Colour;
use crate::world::grid::Cell;
use crate::world::life::Life;
use std::collections::BTreeSet;

fn colour_of(rig: &Rig, cell: Cell) -> Colour {
    let camera = rig.show.playback.as_ref().unwrap().camera;
    let [x, y] = camera.pixel_of(cell).map(|at| (at + camera.zoom() * 0.45) as usize);
    Colour(rig.image.pixels[y * rig.image.size.width as usize + x])
}

#[test]
fn every_cell_that_has_lived_has_a_footprint_even_between_frames_and_out_of_view() {
    let mut settings =
        Settings { pattern: Some("R-pentomino".into()), caption: false, ..Settings::default() };
    settings.set_glow(0.0);
    let mut rig = Rig::new(settings, Size::new(1280, 720));
    rig.play_until(17.0);
    assert!(rig.latest.generation > rig.frames as u64 && !rig.latest.has_camera_moved);
    let library = crate::files::library::Library::built_in();
    let mut life = Life::of(&library.get("R-pentomino").unwrap().pattern);
    let mut visited = BTreeSet::from_iter(life.cells());
    for _ in 0..rig.latest.generation {
        life.step();
        visited.extend(life.flips());
    }
    for cell in rig.show.playback.as_ref().unwrap().camera.visible().grown(-1).cells() {
        let expected = match (life.is_alive(cell), visited.contains(&cell)) {
            (true, _) => 0.8..1.0,
            (false, true) => 0.15..0.8,
            (false, false) => 0.0..0.01,
        };
        assert!(expected.contains(&colour_of(&rig, cell).lightness()), "{cell}");
    }
}

#[test]
fn a_cell_changes_colour_only_when_it_flips() {
    let mut settings =
        Settings { cell_size: Some(4), theme: vec![ThemeChoice::Named(STRATA)], ..at_rate(10.0) };
    settings.set_glow(0.0);
    let mut rig = Rig::of(r#"{ a = ("0,0", "1,0", "2,0"); }"#, settings);
    rig.play_until(1.05);
    let colours = |rig: &Rig| [1, 2].map(|x| colour_of(rig, Cell::new(x, 0)));
    let [middle, end] = colours(&rig);
    rig.watch_until(19.05, |rig| assert_eq!(rig.latest.cells.painted, rig.latest.cells.flipped));
    assert!(colours(&rig)[0] == middle && colours(&rig)[1] != end);
}

#[test]
fn a_large_cell_takes_several_frames_to_be_born() {
    let settings = Settings { theme: vec![ThemeChoice::Named(STRATA)], ..at_rate(2.0) };
    let mut rig = Rig::of(r#"{ a = ("0,0", "1,0", "2,0"); }"#, settings);
    rig.play_until(0.9);
    let mut lightnesses = vec![colour_of(&rig, Cell::new(0, 0)).lightness()];
    rig.watch_until(1.4, |rig| lightnesses.push(colour_of(rig, Cell::new(0, 0)).lightness()));
    lightnesses.dedup();
    assert!(lightnesses.len() >= 3 && lightnesses.is_sorted(), "{lightnesses:?}");
}
