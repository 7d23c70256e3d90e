//! A finale while its scene plays. It is planned on another thread meanwhile, so no scene waits for it.

use super::caption::{Caption, Layout, Words};
use super::director::{Finale, FinaleRequest};
use super::scene::Scene;
use crate::base::job::Job;
use crate::base::text::capitalised;
use crate::files::settings::Settings;
use crate::paint::{Colouring, Composition, Corner, LabelSlot};
use crate::world::life::LifeWorld;
use crate::world::life::classify::gliders;
use std::time::Duration;

/// In seconds: how long after the gliders set out the caption starts, and how long it stays.
const CAPTION_DELAY: f64 = 0.8;
const CAPTION_SECONDS: f64 = 5.5;

pub struct SceneFinale {
    /// The one that is kept free for its caption.
    pub corner: Corner,
    state: State,
}

enum State {
    Awaited(Job<Option<Box<Planned>>>),
    Playing(Box<Playing>),
    /// None was found in time.
    Missing,
}

type Planned = (Finale, Option<Caption>);

struct Playing {
    /// The generation in which the gliders are added, and whether that has been told.
    generation: u64,
    is_told: bool,
    /// In seconds of the scene: when they are added, and when the camera is at its widest.
    span: [f64; 2],
    /// The activity of a busy cell at those times.
    busy: [f32; 2],
    colouring: Colouring,
    caption: Option<Caption>,
}

impl SceneFinale {
    pub fn start(request: FinaleRequest, corner: Corner, is_real_time: bool) -> Self {
        let plan = move || {
            let settings = request.settings.clone();
            let seed = request.seed;
            let finale = request.plan()?;
            let caption = settings.caption.then(|| caption_of(&finale, corner, &settings, seed));
            Some(Box::new((finale, caption)))
        };
        let job = if is_real_time { Job::start(plan) } else { Job::done(plan()) };
        Self { corner, state: State::Awaited(job) }
    }

    pub fn is_awaited(&self) -> bool {
        matches!(self.state, State::Awaited(_))
    }

    /// The generation in which the gliders were added, the first time that it is asked after that.
    pub fn take_event(&mut self, generation: u64) -> Option<u64> {
        let State::Playing(playing) = &mut self.state else { return None };
        let is_new = generation >= playing.generation && !playing.is_told;
        playing.is_told |= is_new;
        is_new.then_some(playing.generation)
    }
}

/// It stands in `corner`, or in the other one of that row if fewer cells come there.
fn caption_of(finale: &Finale, corner: Corner, settings: &Settings, seed: u64) -> Caption {
    let Finale { plan, generation, .. } = finale;
    let line =
        format!("{} fly in and strike it. The rules do the rest", gliders(finale.gliders as u64));
    let words = Words::new("", &capitalised(&line), "");
    let screen = plan.path.first().screen();
    let layout = Layout::best_for(screen);
    let text = layout.set(&words, settings.caption_size, screen);
    let from = plan.pace.seconds_to(*generation) + CAPTION_DELAY;
    let shown = [from, from + CAPTION_SECONDS + 2.0];
    let covered = |corner: Corner| plan.cells_under(text.rect_at(corner), shown);
    let other = corner.left_or_right();
    // The time of day has been placed by now, and may be in the other corner.
    let corner = if !settings.clock && covered(other) < covered(corner) { other } else { corner };
    let mut caption = Caption::new(&words, layout, corner, screen, settings, seed);
    caption.seconds = CAPTION_SECONDS;
    caption
}

impl Scene {
    /// Takes over the plan of its finale, once that is ready, unless `played` seconds is too late.
    pub(super) fn take_in_finale(&mut self, played: f64) {
        let Some(SceneFinale { state, .. }) = &mut self.finale else { return };
        let State::Awaited(job) = state else { return };
        let Some(planned) = job.take().or_else(|| job.is_over().then_some(None)) else { return };
        *state = State::Missing;
        let Some(planned) = planned else { return };
        let (Finale { plan, generation, differs_from, .. }, caption) = *planned;
        let Some((world, painter)) = self.pair.of_life::<LifeWorld>() else { return };
        let is_in_time = played < differs_from && world.life.generation() < generation;
        if !is_in_time || plan.path.first() != self.path.first() {
            return;
        }
        let start = plan.pace.seconds_to(generation);
        let is_widest_at = plan.path.shots.last().map_or(0.0, |shot| shot.glide[1]);
        *state = State::Playing(Box::new(Playing {
            generation,
            is_told: false,
            span: [start, is_widest_at.max(start + 1.0)],
            busy: [painter.busy(), plan.colouring.busy],
            colouring: plan.colouring,
            // A warning may take that corner.
            caption: caption.filter(|_| self.warning.is_none()),
        }));
        world.additions = plan.additions;
        self.path = plan.path;
        self.pace = plan.pace;
    }

    /// Brings the finale's colours and caption to `played` seconds.
    pub(super) fn play_finale(
        &mut self,
        composition: &mut Composition,
        played: f64,
        has_camera_moved: bool,
    ) {
        let Some(SceneFinale { state: State::Playing(playing), .. }) = &mut self.finale else {
            return;
        };
        let Some((_, painter)) = self.pair.of_life::<LifeWorld>() else { return };
        let [start, end] = playing.span;
        if played < start {
            return;
        }
        painter.spread_hues(playing.colouring.centre, playing.colouring.radius);
        // A bloom is far busier than the pattern was. A glide draws all footprints again anyway.
        if has_camera_moved {
            let [before, after] = playing.busy;
            let share = ((played - start) / (end - start)).min(1.0) as f32;
            painter.set_busy(before * (after / before).powf(share));
        }
        let Some(caption) = &playing.caption else { return };
        if !composition.has_label(LabelSlot::Finale) {
            composition.set_label(LabelSlot::Finale, Some(caption.label(composition.screen())));
        }
        let since =
            |seconds: f64| Duration::from_secs_f64((seconds - start - CAPTION_DELAY).max(0.0));
        let (opacity, _) =
            caption.opacity(since(played), since(self.length.as_secs_f64() * self.speed));
        composition.set_opacity(LabelSlot::Finale, opacity);
    }
}
