//! The clock on the screen.

use super::*;
use std::cell::Cell;

thread_local! {
    static SINCE_MIDNIGHT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn local_time(_: Duration) -> LocalTime {
    LocalTime { since_midnight: SINCE_MIDNIGHT.get(), has_twelve_hours: false }
}

/// For each frame of a still life that changes anything: its second, and the area that it changes.
fn changes(scene_length: f64, until: f64) -> Vec<(u64, Rect)> {
    let settings = Settings {
        pattern: Some("xs4_33".into()),
        theme: vec![ThemeChoice::Named(CLASSIC)],
        cell_size: Some(4),
        seconds: Some(seconds(scene_length)),
        caption: false,
        clock: true,
        ..Settings::default()
    };
    let mut show = Show::new(SCREEN, 0, SceneWorker::inline(builder(settings)));
    show.set_local_time(local_time);
    let (mut image, mut now, mut changes) = (Image::new(SCREEN), Duration::ZERO, Vec::new());
    while now < seconds(until) {
        SINCE_MIDNIGHT.set(seconds(20.0) + now);
        let before = image.pixels.clone();
        let next = show.advance(&mut image.frame(), now).next.unwrap();
        if before != image.pixels {
            changes.push((
                now.as_secs(),
                show.damage().iter().copied().fold(Rect::default(), Rect::union),
            ));
        }
        now = next;
    }
    assert_eq!(show.queue.panics, 0);
    changes
}

#[test]
fn it_is_painted_again_as_each_minute_begins_and_at_no_other_time() {
    let mut changes = changes(1_000.0, 200.0);
    changes.retain(|&(second, _)| second > 1);
    assert_eq!(changes.iter().map(|&(second, _)| second).collect::<Vec<_>>(), [40, 100, 160]);
    assert!(changes.iter().all(|(_, area)| area.area() < SCREEN.rect().area() / 10));
}

#[test]
fn it_is_in_another_place_in_each_scene() {
    let mut changes = changes(60.0, 600.0);
    changes.retain(|&(second, _)| second % 60 == 40);
    assert_eq!(changes.len(), 10);
    assert!(changes.windows(2).all(|pair| pair[0].1.intersection(pair[1].1).is_empty()));
}
