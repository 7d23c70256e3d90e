//! The glow, and what it costs.

use super::*;
use crate::base::simd;
use crate::paint::Colour;
use crate::world::grid::{Bounds, Cell};

const PHOSPHOR: usize = 5;
const FULL_HD: Size = Size { width: 1920, height: 1080 };

fn lit(rate: f64, cell_size: u32) -> Settings {
    Settings {
        theme: vec![ThemeChoice::Named(STRATA)],
        cell_size: Some(cell_size),
        ..at_rate(rate)
    }
}

fn rig_of(cells: &str, settings: Settings) -> Rig {
    let mut rig = Rig::of(&format!("{{ a = ({cells}); }}"), settings);
    rig.image = Image::new(FULL_HD);
    rig.call_at(Duration::ZERO);
    rig.play_until(0.05);
    rig
}

fn rect_of(rig: &Rig, x: i64, y: i64, side: i64) -> Rect {
    rig.show.playback.as_ref().unwrap().camera.rect_of(Bounds::new(Cell::new(x, y), side, side))
}

fn light_in(rig: &Rig, rect: Rect) -> f32 {
    let pixels = rig.image.size.spans(rect).flat_map(|span| &rig.image.pixels[span]);
    pixels.map(|&pixel| Colour(pixel).light().reduce_add()).sum::<f32>() / rect.area() as f32
}

const BLOCK: &str = r#""0,0", "1,0", "0,1", "1,1""#;

#[test]
fn a_glow_fades_smoothly_into_true_black() {
    let mut rig = rig_of(BLOCK, lit(5.0, 12));
    rig.play_until(3.0);
    let block = rect_of(&rig, 0, 0, 2);
    let column =
        |x: i32| light_in(&rig, Rect::new(block.right + x, block.top + 4, 1, 16)).sqrt() * 255.0;
    let levels: Vec<f32> = (0..200).map(column).collect();
    assert!(
        levels[0] > 80.0 && levels[40] > 8.0 && levels[160..].iter().all(|&level| level == 0.0),
        "{levels:?}"
    );
    for pair in levels.windows(2) {
        assert!((-0.6..pair[0] * 0.12 + 1.0).contains(&(pair[0] - pair[1])), "{levels:?}");
    }
    assert_eq!(light_in(&rig, Rect::new(0, 0, 500, 1080)), 0.0);
}

#[test]
fn two_seconds_after_the_last_flip_the_show_sleeps() {
    for (cell_size, theme) in [(4, STRATA), (80, STRATA), (80, PHOSPHOR)] {
        // It is a block after one generation.
        let settings = Settings { theme: vec![ThemeChoice::Named(theme)], ..lit(1.0, cell_size) };
        let mut rig = rig_of(r#""0,0", "1,0", "0,1", "5,5""#, settings);
        rig.play_until(1.2);
        let frames = rig.frames;
        rig.play_until(3.05);
        assert!(rig.frames > frames + 2);
        let calls = rig.calls;
        rig.play_until(19.0);
        assert_eq!(rig.calls, calls + 1, "{cell_size} pixels");
    }
}

#[test]
fn a_flip_leaves_an_afterglow_that_fades() {
    let mut rig = rig_of(r#""0,0", "1,0", "0,1", "1,1", "9,0""#, lit(1.0, 40));
    rig.play_until(1.15);
    let beside_footprint = rect_of(&rig, 9, 0, 1).moved(-18, 0).grown(-16);
    let mut lights: Vec<f32> = Vec::new();
    for time in [1.2, 1.6, 3.1] {
        rig.play_until(time);
        lights.push(light_in(&rig, beside_footprint));
    }
    assert!(lights[0] > 2.0 * lights[1] && lights[1] > 2.0 * lights[2], "{lights:?}");
}

#[test]
fn only_the_light_near_flips_is_painted_and_with_no_glow_only_the_flips() {
    for (glow, reach) in [(1.0, 190), (0.0, 0)] {
        let mut settings = lit(5.0, 10);
        settings.set_glow(glow);
        let mut rig = rig_of(&format!(r#"{BLOCK}, "60,1", "61,1", "62,1""#), settings);
        rig.play_until(2.1);
        let (near_blinker, frames) = (rect_of(&rig, 60, 0, 3).grown(reach), rig.frames);
        rig.watch_until(6.0, |rig| {
            assert!(rig.show.damage().iter().all(|&rect| rect.union(near_blinker) == near_blinker));
            assert_eq!(rig.latest.cells.painted, rig.latest.cells.flipped);
        });
        assert!(rig.frames > frames + 15);
    }
}

#[test]
fn a_busy_cell_has_a_brighter_footprint_than_one_that_a_glider_crossed_or_a_blinker_blinked_on() {
    let mut settings = Settings { pattern: Some("R-pentomino".into()), ..lit(60.0, 6) };
    settings.set_glow(0.0);
    let mut rig = Rig::new(settings, FULL_HD);
    rig.play_until(19.5);
    let mut life = crate::world::life::Life::of(
        &crate::files::library::Library::built_in().get("R-pentomino").unwrap().pattern,
    );
    let mut counts = std::collections::BTreeMap::<Cell, u32>::new();
    let mut last: Vec<Cell> = Vec::new();
    for _ in 0..rig.latest.generation {
        life.step();
        let flips = life.flips();
        flips
            .iter()
            .filter(|cell| !last.contains(cell))
            .for_each(|&cell| *counts.entry(cell).or_default() += 1);
        last = flips;
    }
    let visible = rig.show.playback.as_ref().unwrap().camera.visible().grown(-1);
    let mean_light = |range: std::ops::Range<u32>| {
        let cells = counts.iter().filter(|&(&cell, count)| {
            range.contains(count) && visible.contains(cell) && !life.is_alive(cell)
        });
        let lights: Vec<f32> =
            cells.map(|(cell, _)| light_in(&rig, rect_of(&rig, cell.x, cell.y, 1))).collect();
        lights.iter().sum::<f32>() / lights.len() as f32
    };
    let lights = [mean_light(1..4), mean_light(15..25), mean_light(50..999)];
    assert!(
        lights[0] > 0.0 && lights[1] > 2.0 * lights[0] && lights[2] > 2.0 * lights[1],
        "{lights:?}"
    );
}

#[test]
fn glides_and_dissolves_have_the_displays_rate_up_to_sixty_and_half_on_a_battery() {
    for (hertz, saves_power, expected) in
        [(144.0, false, 60.0), (50.0, false, 50.0), (60.0, true, 30.0)]
    {
        let mut builder =
            builder(Settings { pattern: Some("Acorn".into()), ..Settings::default() });
        builder.conditions = if saves_power { on_battery } else { Conditions::default };
        let mut rig = Rig::with(SceneWorker::inline(builder), SCREEN, 0);
        rig.show.set_refresh_rate(hertz);
        let mut gaps: [Vec<f64>; 2] = Default::default();
        rig.watch_until(21.0, |rig| {
            let is_gliding = rig.show.playback.as_ref().unwrap().is_gliding();
            if rig.show.composition.is_dissolving() || is_gliding {
                gaps[usize::from(is_gliding)]
                    .push((rig.latest.next.unwrap() - rig.now).as_secs_f64());
            }
        });
        for gaps in gaps {
            let rate = gaps.len() as f64 / gaps.iter().sum::<f64>();
            assert!((rate / expected - 1.0).abs() < 0.05, "{rate} for {expected}");
        }
    }
}

#[test]
fn at_half_the_speed_a_scene_shows_the_same_in_twice_the_time() {
    let played = |speed: f64| {
        let mut rig = Rig::new(
            Settings { pattern: Some("Thunderbird".into()), speed, ..Settings::default() },
            SCREEN,
        );
        rig.play_until(15.0 / speed);
        let seen = (rig.latest.generation, rig.latest.zoom);
        rig.play_until(20.5 / speed);
        assert_eq!(rig.scenes[1].0, 20.0 / speed);
        seen
    };
    let [(generation, zoom), (slower_generation, slower_zoom)] = [1.0, 0.5].map(played);
    assert!(generation.abs_diff(slower_generation) <= 2 && generation > 100 && zoom == slower_zoom);
}

#[test]
fn older_processors_paint_the_same_bytes() {
    let frames = |level| {
        simd::LEVEL.set(level);
        let settings = Settings {
            only: vec!["Spacefiller".into(), "Pulsar".into()],
            seconds: Some(seconds(5.0)),
            ..Settings::default()
        };
        let mut rig = Rig::new(settings, Size::new(477, 271));
        let mut hasher = rustc_hash::FxHasher::default();
        rig.watch_until(9.0, |rig| std::hash::Hash::hash(&rig.image.pixels, &mut hasher));
        assert!(rig.lit_pixels() > 1_000);
        std::hash::Hasher::finish(&hasher)
    };
    let levels = simd::all_levels();
    let expected = frames(levels[0]);
    for &level in &levels[1..] {
        assert_eq!(frames(level), expected, "{level:?}");
    }
}
