//! Glides, as the show plays them.

use super::*;

fn playing(pattern: &str, settings: Settings) -> Rig {
    Rig::new(
        Settings { pattern: Some(pattern.into()), seconds: Some(seconds(8.0)), ..settings },
        SCREEN,
    )
}

/// The time and the zoom of each frame in which the camera moves, up to `end`.
fn moves(rig: &mut Rig, end: f64) -> Vec<(f64, f64)> {
    let mut moves = Vec::new();
    rig.watch_until(end, |rig| {
        if rig.latest.has_camera_moved {
            moves.push((rig.now.as_secs_f64(), rig.latest.zoom));
        }
    });
    moves
}

#[test]
fn in_every_theme_the_picture_equals_a_full_repaint_before_during_and_after_a_glide() {
    for theme in 0..Settings::default().themes.len() {
        // Between them, they pull back through every way of drawing.
        for pattern in ["Multum in Parvo", "Riley's Breeder"] {
            let mut rig = playing(pattern, themed(theme));
            let (mut presented, mut moving) = (rig.image.clone(), 0);
            rig.watch_until(8.9, |rig| {
                assert!(
                    rig.is_exact(&mut presented),
                    "{pattern} in theme {theme} at {:?}",
                    rig.now
                );
                moving += usize::from(rig.latest.has_camera_moved);
            });
            assert!(moving > 30, "{pattern} in theme {theme}");
        }
    }
}

#[test]
fn a_glide_has_even_frames_eases_at_both_ends_and_comes_to_rest_on_whole_pixels() {
    let moves = moves(&mut playing("Acorn", Settings::default()), 7.9);
    let steps: Vec<f64> = moves.windows(2).map(|pair| (pair[0].1 / pair[1].1).ln()).collect();
    let largest = steps.iter().copied().fold(0.0, f64::max);
    assert!(moves.windows(2).all(|pair| (pair[1].0 - pair[0].0 - 1.0 / 60.0).abs() < 1e-3));
    assert!(
        steps.iter().all(|&step| step > 0.0)
            && steps[0].max(steps[steps.len() - 1]) < largest / 5.0,
        "{moves:?}"
    );
    assert!(moves.len() <= 2 * 60 + 1 && moves[moves.len() - 1].1.fract() == 0.0, "{moves:?}");
}

#[test]
fn an_oscillator_a_still_camera_and_reduced_motion_never_move() {
    for (pattern, settings) in [
        ("Pulsar", Settings::default()),
        ("Acorn", Settings { camera: CameraChoice::Still, ..Settings::default() }),
        ("Acorn", Settings { reduce_motion: true, ..Settings::default() }),
        ("Acorn", Settings { cell_size: Some(3), ..Settings::default() }),
    ] {
        assert_eq!(moves(&mut playing(pattern, settings), 7.9), []);
    }
}

#[test]
fn a_pause_stops_a_glide_and_a_resize_keeps_it() {
    let mut rig = playing("R-pentomino", Settings::default());
    while !rig.latest.has_camera_moved {
        rig.call_at(rig.latest.next.unwrap());
    }
    rig.control(Control::TogglePause);
    assert_eq!(moves(&mut rig, 60.0), []);
    rig.control(Control::TogglePause);
    rig.image = Image::new(Size::new(640, 360));
    assert!(moves(&mut rig, 62.0).len() > 30 && rig.repainted() == rig.image);
}
