//! Between a frame's pixels, counted from the top, and a view's points, counted from the bottom.

use crate::paint::{Rect, Size};

/// Left, bottom, width and height, in points.
pub type Area = [f64; 4];

/// A frame stretched over a view's bounds.
#[derive(Clone, Copy, Debug)]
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

    /// Every pixel that the area touches. AppKit may ask for more than the view.
    pub fn pixels_of(self, [left, bottom, width, height]: Area) -> Rect {
        let [across, up] = self.pixels_a_point();
        let whole = self.frame.rect();
        let x = |points: f64| ((points - self.bounds[0]) * across).clamp(0.0, whole.right.into());
        let y = |points: f64| ((points - self.bounds[1]) * up).clamp(0.0, whole.bottom.into());
        Rect {
            left: x(left).floor() as i32,
            top: whole.bottom - y(bottom + height).ceil() as i32,
            right: x(left + width).ceil() as i32,
            bottom: whole.bottom - y(bottom).floor() as i32,
        }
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
        assert_eq!(RETINA.pixels_of(RETINA.area_of(damage)), damage);
    }

    #[test]
    fn an_area_is_rounded_outward_and_cut_to_the_frame() {
        assert_eq!(RETINA.pixels_of([10.1, 0.1, 1.0, 1.0]), Rect::new(0, 97, 3, 3));
        assert_eq!(RETINA.pixels_of([-1e300, -1e300, 1e301, 1e301]), RETINA.frame.rect());
    }
}
