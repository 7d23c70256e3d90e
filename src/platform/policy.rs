//! What an app asks of a platform: surfaces in one role, and a policy for when the show on them
//! plays, rests and ends. All times are on the clock of `Driver::now`.

use super::stats::Stats;
use crate::files::settings::Renderer;
use crate::paint::Size;
use crate::show::{SceneWorker, Show};
use std::time::Duration;
use winit::keyboard::{Key, PhysicalKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Over all else on every monitor. It ends at once if the screen is locked.
    Cover,
    /// Behind all else on every monitor. It takes no input, and rests where it cannot be seen.
    #[cfg(unix)]
    Wallpaper,
    Window(Size),
    /// A window that fills one monitor, and keeps the display awake.
    Presentation,
    /// In another program's window, which has this number and takes the input. On X11, 0 is the root.
    #[cfg(not(target_os = "macos"))]
    Inside(usize),
}

impl Role {
    /// Whether it is an ordinary window, with keys.
    pub fn is_window(self) -> bool {
        matches!(self, Self::Window(_) | Self::Presentation)
    }

    pub fn fills_monitors(self) -> bool {
        match self {
            Self::Cover => true,
            #[cfg(unix)]
            Self::Wallpaper => true,
            _ => false,
        }
    }
}

pub struct Staging<'a> {
    pub role: Role,
    pub renderer: Renderer,
    pub worker: SceneWorker,
    pub stats: Stats,
    pub policy: &'a mut dyn Policy,
}

pub trait Policy {
    /// Asked before each round of drawing.
    fn decide(&mut self, now: Duration) -> Decision;

    /// `is_paused` is also true if that is for the battery.
    fn visit(&mut self, _shows: &mut [&mut Show], _is_paused: bool, _now: Duration) {}

    /// Only a cover has such input.
    fn note(&mut self, _input: Input, _now: Duration) {}

    /// Only a window and a presentation have such keys.
    fn press(&mut self, _key: Key, _is_repeat: bool, _show: &mut Show, _now: Duration) {}
}

#[derive(Default)]
pub struct Decision {
    pub ends_at: Option<Duration>,
    pub ask_again_at: Option<Duration>,
    /// Nothing is drawn.
    pub is_hidden: bool,
    /// The picture is held still.
    pub is_paused: bool,
    /// Whether `Policy::visit` is to be called.
    pub needs_shows: bool,
    /// Every screen goes on with this one's scenes and settings.
    pub new_worker: Option<SceneWorker>,
}

/// `K` names a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input<K = PhysicalKey> {
    /// The key went down before our window had the keyboard.
    KeyWasDown(K),
    KeyPressed(K),
    KeyReleased(K),
    KeyboardLost,
    /// In logical pixels.
    PointerAt([f64; 2]),
    /// A button, the wheel or a touch.
    Click,
    WindowChanged,
    /// The desktop has seen input, which may or may not have gone to our window.
    Reported,
    /// The same for a key or a button, at some time since this one.
    PressedSince(Duration),
}
