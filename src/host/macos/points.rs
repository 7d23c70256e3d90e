//! From a frame's pixels, counted from the top, to a view's points, counted from the bottom.

use crate::paint::{Rect, Size};

/// Left, bottom, width and height, in points.
pub type Area = [f64; 4];

/// A frame stretched over a view's bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub frame: Size,
    pub bounds: Area,
}

impl Placement {
    fn pixels_a_point(self) -> [f64; 2] {
        let [.., width, height] = self.bounds;
        [f64::from(self.frame.width) / width, f64::from(self.frame.height) / height]
    }

    pub fn area_of(self, rect: Rect) -> Area {
        let [across, up] = self.pixels_a_point();
        [
            self.bounds[0] + f64::from(rect.left) / across,
            self.bounds[1] + f64::from(self.frame.rect().bottom - rect.bottom) / up,
            f64::from(rect.width()) / across,
            f64::from(rect.height()) / up,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RETINA: Placement =
        Placement { frame: Size { width: 200, height: 100 }, bounds: [10.0, 0.0, 100.0, 50.0] };

    #[test]
    fn damage_at_the_top_of_a_retina_frame_is_high_in_the_view() {
        let damage = Rect::new(3, 0, 20, 10);
        assert_eq!(RETINA.area_of(damage), [11.5, 45.0, 10.0, 5.0]);
    }
}
