//! Where the camera is at each moment of a scene: at rest in a shot, or gliding to the next.

use crate::paint::{Camera, Size, smoothstep};
use crate::world::grid::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub camera: Camera,
    /// The seconds into the scene at which the glide to this shot starts, and ends.
    pub glide: [f64; 2],
}

/// The shots in order. There is at least one, and the first has no glide.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraPath {
    pub shots: Vec<Shot>,
}

impl CameraPath {
    pub fn still(camera: Camera) -> Self {
        Self { shots: vec![Shot { camera, glide: [0.0; 2] }] }
    }

    pub fn glide_to(&mut self, camera: Camera, start: f64, seconds: f64) {
        self.shots.push(Shot { camera, glide: [start, start + seconds] });
    }

    /// The same shots on a larger screen, which shows more around them.
    pub fn in_middle_of(mut self, screen: Size) -> Self {
        for Shot { camera, .. } in &mut self.shots {
            *camera = Camera::new(screen, camera.centre(), camera.zoom());
        }
        self
    }

    pub fn first(&self) -> Camera {
        self.shots[0].camera
    }

    /// The index of the shot that the camera is in or is leaving, and of that which it is in or is
    /// going to.
    pub fn shots_at(&self, seconds: f64) -> [usize; 2] {
        [1, 0]
            .map(|end| self.shots.iter().rposition(|shot| shot.glide[end] <= seconds).unwrap_or(0))
    }

    pub fn camera_at(&self, seconds: f64) -> Camera {
        let [from, to] = self.shots_at(seconds).map(|index| self.shots[index]);
        let [start, end] = to.glide;
        if seconds >= end {
            return to.camera;
        }
        from.camera.toward(to.camera, smoothstep(((seconds - start) / (end - start)) as f32).into())
    }

    /// When the camera next moves, which during a glide is at once.
    pub fn next_move(&self, seconds: f64) -> Option<f64> {
        let shot = self.shots.iter().find(|shot| shot.glide[1] > seconds)?;
        Some(shot.glide[0].max(seconds))
    }

    /// All the cells that the camera ever sees.
    pub fn area(&self) -> Bounds {
        self.shots.iter().map(|shot| shot.camera.visible()).fold(Bounds::default(), Bounds::union)
    }
}
