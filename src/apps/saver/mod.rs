//! The saver: it plays until input dismisses it, or in a window obeys the viewer's keys.

pub mod dismissal;
mod marking;

use crate::base::problem::Result;
use crate::base::time::earliest;
use crate::files::settings::{Mark, Settings};
use crate::platform::policy::{Decision, Input, Policy, Role, Staging};
use crate::platform::stats::Stats;
use crate::show::{Control, SceneWorker, Show};
use dismissal::Dismissal;
use std::time::Duration;
use winit::keyboard::{Key, NamedKey, PhysicalKey};

struct Saver {
    ends_at: Option<Duration>,
    dismissal: Dismissal<PhysicalKey>,
    is_presenting: bool,
}

pub fn play(role: Role, settings: &Settings, worker: SceneWorker, stats: Stats) -> Result<()> {
    // Another program ends the show in its own window.
    let is_ours_to_end = role == Role::Cover || role.is_window();
    let ends_at = settings.duration.filter(|_| is_ours_to_end);
    let policy = &mut Saver {
        ends_at,
        dismissal: Dismissal::new(),
        is_presenting: role == Role::Presentation,
    };
    crate::platform::play(Staging { role, renderer: settings.renderer, worker, stats, policy })
}

impl Policy for Saver {
    fn decide(&mut self, _: Duration) -> Decision {
        let ends_at = earliest([self.ends_at, self.dismissal.ends_at()]);
        Decision { ends_at, ..Decision::default() }
    }

    fn note(&mut self, input: Input, now: Duration) {
        self.dismissal.note(input, now);
    }

    fn press(&mut self, key: Key, is_repeat: bool, show: &mut Show, now: Duration) {
        match key.as_ref() {
            Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => self.ends_at = Some(now),
            Key::Named(NamedKey::Space) if !is_repeat => show.control(Control::TogglePause, now),
            Key::Named(NamedKey::ArrowRight | NamedKey::ArrowDown | NamedKey::PageDown) => {
                show.control(Control::Next, now)
            }
            Key::Named(NamedKey::ArrowLeft | NamedKey::ArrowUp | NamedKey::PageUp) => {
                show.control(Control::Previous, now)
            }
            Key::Character("t" | "T") => show.control(Control::NextTheme, now),
            Key::Character(".") => show.control(Control::Step, now),
            Key::Character("+" | "=") => show.control(Control::Faster, now),
            Key::Character("-" | "_") => show.control(Control::Slower, now),
            // A clicker's third button sends this, and must not ban the lesson's pattern.
            Key::Character("b" | "B") if self.is_presenting && !is_repeat => {
                show.control(Control::ToggleBlank, now)
            }
            Key::Character("f" | "F") if !is_repeat => marking::toggle(show, Mark::Favourite, now),
            Key::Character("b" | "B") if !is_repeat => marking::toggle(show, Mark::Skip, now),
            _ => {}
        }
    }
}
