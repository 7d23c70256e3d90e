//! How a caption is set, and when it comes and goes.

use crate::paint::{Corner, Line, Weight, smoothstep};
use crate::problem::printable;
use std::time::Duration;

/// The seconds into a scene at which it starts to come, is there, starts to leave and is gone.
const MOMENTS: [f64; 4] = [0.7, 1.3, 6.5, 7.3];
/// A scene that is shorter has all of them earlier.
const FULL_SCENE: f64 = 9.0;
pub const SECONDS_SHOWN: f64 = MOMENTS[3];

#[derive(Clone, Debug)]
pub struct Caption {
    pub lines: [Line; 2],
    pub corner: Corner,
}

impl Caption {
    pub fn new(title: &str, facts: &str, corner: Corner) -> Self {
        let title =
            Line { text: printable(title), weight: Weight::Medium, em: 40.0, strength: 1.0 };
        let facts =
            Line { text: printable(facts), weight: Weight::Regular, em: 23.0, strength: 0.66 };
        Self { lines: [title, facts], corner }
    }
}

/// The opacity at `age` into a scene of this length, and the age at which it next changes.
pub fn opacity(age: Duration, length: Duration) -> (u8, Option<Duration>) {
    let scale = (length.as_secs_f64() / FULL_SCENE).min(1.0);
    let [comes, is_there, leaves, is_gone] =
        MOMENTS.map(|moment| Duration::from_secs_f64(moment * scale));
    let eased =
        |part: Duration, whole: Duration| (smoothstep(part.div_duration_f32(whole)) * 255.0) as u8;
    match age {
        _ if age < comes => (0, Some(comes)),
        _ if age < is_there => (eased(age - comes, is_there - comes), Some(age)),
        _ if age < leaves => (u8::MAX, Some(leaves)),
        _ if age < is_gone => (eased(is_gone - age, is_gone - leaves), Some(age)),
        _ => (0, None),
    }
}
