//! One period of a pattern as pictures, of which the first follows the last without a seam.

use super::flash_guard::MOST_SHARE;
use crate::base::problem::{Problem, Result, quoted};
use crate::files::settings::Settings;
use crate::paint::{
    Camera, Cells, Colouring, Damage, FlashMeter, Image, LifePainter, Moment, Palette, Picture,
    SAFE_SWINGS, Size, Theme,
};
use crate::world::grid::{Board, Bounds, Cell};
use crate::world::life::Life;
use crate::world::life::classify::{self, Behaviour, PatternKind, Shift, classify};
use crate::world::pattern::{Limits, Pattern};
use std::iter::successors;
use std::sync::Arc;
use std::time::Duration;

const LONGEST_PERIOD: u64 = 10_000;
/// The share of the picture that a ship or an oscillator takes, and that a gun or a puffer does.
const FILL: [f64; 2] = [0.72, 0.5];
const FEWEST_ROWS: f64 = 13.0;
/// The most work, in tiles, of waiting for all in view to repeat.
const BUDGET: u64 = 20_000_000;
/// In generations. By then, footprints and ages have stopped changing in any theme.
const WARM_UP: [u64; 2] = [260, 6_000];
const AT_REST: Shift = Shift { dx: 0, dy: 0 };

pub struct PeriodLoop {
    life: Life,
    period: u64,
    shift: Shift,
    /// At generation 0. It follows the pattern from there.
    camera: Camera,
    painter: LifePainter,
    image: Image,
    time: Duration,
    /// Generations a second.
    pub rate: f64,
    /// Only at a rate that the user has set.
    pub flashes: bool,
}

impl PeriodLoop {
    /// Fails unless the pattern has a period, or settles into one object that has.
    pub fn new(
        pattern: &Pattern,
        screen: Size,
        theme: Arc<Theme>,
        settings: &Settings,
    ) -> Result<Self> {
        let name = quoted(&pattern.name);
        let no_period = || Problem::new(format!("{name} has no period, so it cannot loop"));
        Limits::SAVER.check_tiles(pattern)?;
        let (life, behaviour) = periodic_form(Life::of(pattern)).ok_or_else(no_period)?;
        let period = behaviour.period.unwrap_or(1);
        if period > LONGEST_PERIOD {
            return Err(Problem::new(format!(
                "the period of {name} is {period}, and the limit for a loop is {LONGEST_PERIOD}"
            )));
        }
        let shift = behaviour.shift.unwrap_or(AT_REST);
        let envelope = envelope(&life, behaviour, period, shift);
        let camera = camera_for(envelope, behaviour.kind, screen, settings.cell_size);
        let seed = settings.seed.unwrap_or_default();
        let reach = if behaviour.kind == PatternKind::Gun { 1.3 } else { 0.6 };
        let colouring = Colouring {
            palette: settings.palette.unwrap_or(Palette::of_seed(seed)),
            centre: envelope.middle(),
            radius: envelope.long_side() as f32 * reach,
            spread: if shift == AT_REST { 0.7 } else { 0.0 },
            ..Colouring::default()
        };
        let rate = settings.rate.unwrap_or((2.0 * (period as f64).sqrt()).clamp(3.0, 25.0));
        let painter = LifePainter::new(camera, theme, colouring);
        let mut period_loop = Self {
            life,
            period,
            shift,
            camera,
            painter,
            image: Image::new(screen),
            time: Duration::ZERO,
            rate,
            flashes: false,
        };
        period_loop.wait_until_view_repeats().ok_or_else(no_period)?;
        period_loop.warm_up();
        // What travels leaves the same footprints in each period anyway.
        if shift == AT_REST {
            period_loop.painter.hold_footprints();
        }
        let safe_rate = period_loop.fastest_safe_rate();
        if safe_rate < rate && settings.rate.is_some() {
            period_loop.flashes = true;
        } else if safe_rate < rate {
            period_loop.rate = safe_rate;
            period_loop.warm_up();
        }
        Ok(period_loop)
    }

    pub fn period(&self) -> u64 {
        self.period
    }

    /// It moves by the same pixels in every period.
    fn camera_now(&self) -> Camera {
        let periods = self.life.generation() / self.period;
        let phase = self.life.generation() % self.period;
        let zoom = self.camera.zoom();
        let corner = self.camera.pixel_of(Cell::default());
        let origin = [0, 1].map(|axis| {
            let a_period = [self.shift.dx, self.shift.dy][axis] as f64 * zoom;
            corner[axis]
                - a_period * periods as f64
                - (a_period * phase as f64 / self.period as f64).round()
        });
        Camera::with_origin(self.camera.screen(), origin, zoom)
    }

    /// A gun's stream and a puffer's trail must first reach the edge. None if they never repeat.
    fn wait_until_view_repeats(&mut self) -> Option<()> {
        let margin = self.shift.dx.abs().max(self.shift.dy.abs()) + 2;
        let view = |this: &Self| {
            let visible = this.camera_now().visible().grown(margin);
            let cells = this.life.part(visible).pattern(Pattern::default());
            (cells.bounds().moved(-visible.left, -visible.top), cells.fingerprint())
        };
        // What is on its way may yet come into view, so it must hold for as long again.
        let mut repeats_since: u64 = 0;
        let mut last = view(self);
        let mut looked_at: u64 = 0;
        while self.life.generation() < 2 * (repeats_since + self.period) {
            looked_at += self.life.population();
            if self.life.work() + looked_at > BUDGET {
                return None;
            }
            self.life.advance(self.period);
            let before = std::mem::replace(&mut last, view(self));
            if before != last && !(before.0.is_empty() && last.0.is_empty()) {
                repeats_since = self.life.generation();
            }
        }
        Some(())
    }

    /// Plays until what the theme remembers of earlier generations repeats too.
    fn warm_up(&mut self) {
        let [least, most] = WARM_UP;
        let step = self.shift.dx.abs().max(self.shift.dy.abs()) as u64;
        let crossing =
            (self.camera.visible().long_side() as u64 * self.period).checked_div(step).unwrap_or(0);
        let trail = (self.painter.theme().trail_time.as_secs_f64() * self.rate) as u64;
        let generations = crossing.max(trail).clamp(least, most);
        for _ in 0..generations.next_multiple_of(self.period) + self.period {
            self.step();
        }
    }

    /// Its own rate or a lower one, by the pictures of whole periods.
    fn fastest_safe_rate(&mut self) -> f64 {
        /// A GIF's rounded times cannot make this too fast.
        const ALWAYS_SAFE: f64 = 5.5;
        const FASTEST_GIF: f64 = 50.0;
        let screen = self.image.size;
        let lower_rates = successors(Some(self.rate), |rate| Some(rate.min(FASTEST_GIF) * 0.8));
        let mut trials: Vec<(f64, FlashMeter)> = lower_rates
            .take_while(|&rate| rate > ALWAYS_SAFE)
            .map(|rate| (rate, FlashMeter::new(screen)))
            .collect();
        let generations = self.period + self.rate.min(FASTEST_GIF) as u64 + 1;
        for generation in 0..generations.next_multiple_of(self.period) {
            if trials.is_empty() || generation >= generations {
                self.step();
                continue;
            }
            let picture = self.next_picture();
            trials.retain_mut(|(rate, meter)| {
                let time = Duration::from_secs_f64(generation as f64 / rate.min(FASTEST_GIF));
                meter.move_on_to(time);
                meter.note(&picture.pixels, &[screen.rect()], time);
                meter.share_with(SAFE_SWINGS + 1) <= MOST_SHARE
            });
        }
        trials.first().map_or(self.rate.min(ALWAYS_SAFE), |&(rate, _)| rate)
    }

    /// Brings the painter up to this generation, and moves the world on.
    fn step(&mut self) {
        self.painter.set_view(self.camera_now(), self.painter.theme().clone());
        let elapsed = Duration::from_secs_f64(1.0 / self.rate);
        self.time += elapsed;
        let moment = Moment {
            glow_time: self.time,
            tick: elapsed,
            elapsed,
            interval: Duration::ZERO,
            progress: 0.4,
        };
        // The picture is drawn afresh each time, so its damage does not matter.
        let mut damage = Damage::new(Size::new(1, 1));
        self.painter.update(Cells::Tiles(&self.life, None), &mut damage, moment);
        self.life.step();
    }

    pub fn next_picture(&mut self) -> &Image {
        self.step();
        self.image = self.painter.to_image();
        &self.image
    }
}

/// The world once it has begun to repeat, at generation 0.
fn periodic_form(mut life: Life) -> Option<(Life, Behaviour)> {
    if classify::is_too_large_to_look_ahead(&life) {
        return None;
    }
    let mut behaviour = classify(&life);
    if let Some(lifespan) = behaviour.lifespan {
        // The counts that give a lifespan may repeat a little before the cells do.
        life.advance(lifespan + 64);
        life = life.restarted();
        behaviour = classify(&life);
    }
    // A ship that is followed must not meet an edge.
    if behaviour.shift.is_some() && life.board() != Board::PLANE {
        return periodic_form(life.part(life.bounds()));
    }
    let has_period = behaviour.period.is_some() || behaviour.kind == PatternKind::StillLife;
    has_period.then_some((life, behaviour))
}

/// All that it covers in a period, as a camera that follows it sees that. Of what grows, its start.
fn envelope(first: &Life, behaviour: Behaviour, period: u64, shift: Shift) -> Bounds {
    let mut life = first.clone();
    let mut envelope = life.bounds();
    if matches!(behaviour.kind, PatternKind::Gun | PatternKind::Puffer) {
        let body = classify::ships::bounds_without_ships(first, Bounds::default());
        return if body.is_empty() { envelope } else { body };
    }
    for generation in 1..period as i64 {
        life.step();
        let [dx, dy] = [shift.dx, shift.dy].map(|step| -step * generation / period as i64);
        envelope = envelope.union(life.bounds().moved(dx, dy));
    }
    envelope
}

fn camera_for(envelope: Bounds, kind: PatternKind, screen: Size, cell_size: Option<u32>) -> Camera {
    let fill = FILL[usize::from(matches!(kind, PatternKind::Gun | PatternKind::Puffer))];
    let fitting = fill * Camera::fitting_zoom(envelope, screen, [1.0; 2]);
    let zoom = Camera::resting_zoom(fitting.min(f64::from(screen.short_side()) / FEWEST_ROWS));
    Camera::centred_on(screen, envelope, cell_size.map_or(zoom, f64::from))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;

    fn looped(name: &str, theme: usize) -> Result<PeriodLoop> {
        let (library, settings) = (Library::built_in(), Settings::default());
        PeriodLoop::new(
            &library.get(name).unwrap().pattern,
            Size::new(200, 120),
            settings.themes[theme].clone(),
            &settings,
        )
    }

    #[test]
    fn in_every_theme_the_second_period_has_the_pictures_of_the_first() {
        for theme in 0..Settings::default().themes.len() {
            for (name, period) in [
                ("Pulsar", 3),
                ("Glider", 4),
                ("Copperhead", 10),
                ("Gosper Glider Gun", 30),
                ("10 Cell Row", 15),
            ] {
                let mut period_loop = looped(name, theme).unwrap();
                let pictures: Vec<Image> =
                    (0..2 * period).map(|_| period_loop.next_picture().clone()).collect();
                assert_eq!(period_loop.period(), period as u64);
                assert!(
                    pictures[..period] == pictures[period..] && pictures[0] != pictures[1],
                    "{name} in theme {theme}"
                );
            }
        }
    }

    #[test]
    fn what_has_no_period_is_refused() {
        for name in ["Acorn", "Diehard", "Spacefiller"] {
            assert!(
                looped(name, 0).is_err_and(|problem| problem.to_string().contains("no period")),
                "{name}"
            );
        }
    }
}
