//! Where worlds are made: the one place that knows which kinds there are.

use super::scene::{Act, Caption, Cue, Pace, Subject};
use super::{caption, director};
use crate::grid::Board;
use crate::library::Entry;
use crate::paint::tableau::{Lattice, Sitter, Tableau, ecosystem::Terrarium};
use crate::paint::{Corner, Label, LifeLayer, Size, Theme};
use crate::pattern::{Rule, rule};
use crate::settings::Settings;
use crate::world::ecosystem::{Ecosystem, Laws};
use crate::world::life::study::Behaviour;
use crate::world::species::{Grid, Habitat, Terrain, Wilds};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub const PATTERN_LENGTH: Duration = Duration::from_secs(20);
pub const ECOSYSTEM_LENGTH: Duration = Duration::from_secs(180);
pub const HABITAT_LENGTH: Duration = Duration::from_secs(60);

/// Cells along the short side of the screen, in the worlds that fill it.
const ROWS: u32 = 54;
/// At six generations a second nothing can flash more than three times.
const TABLEAU_RATE: f64 = 6.0;

/// All that a world needs to know of its scene.
pub struct Setting<'a> {
    pub screen: Size,
    pub theme: Arc<Theme>,
    pub settings: &'a Settings,
}

pub fn act(cue: &Cue, setting: Setting<'_>) -> Act {
    match &cue.subject {
        Subject::Life(entry, behaviour) => life(entry, *behaviour, cue.seed, setting),
        Subject::Ecosystem(laws) => ecosystem(*laws, cue.seed, setting),
        Subject::Species(name, habitat) => {
            species(name, Habitat::clone(habitat), cue.seed, setting)
        }
    }
}

fn absolute(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_default().display().to_string()
}

impl Setting<'_> {
    fn lattice(&self, is_hex: bool) -> Lattice {
        let cell_size = self.settings.cell_size.unwrap_or((self.screen.short_side() / ROWS).max(4));
        Lattice::filling(self.screen, self.settings.caption, is_hex, cell_size)
    }

    fn tableau(
        self,
        sitter: impl Sitter + 'static,
        lattice: Lattice,
        [name, facts]: [&str; 2],
        length: Duration,
        flags: Vec<String>,
    ) -> Act {
        let Self { theme, settings, .. } = self;
        Act {
            name: name.to_owned(),
            layer: Box::new(Tableau::new(sitter, lattice, theme)),
            cell_size: lattice.cell_size,
            pace: Pace::steady(
                settings
                    .rate
                    .unwrap_or(TABLEAU_RATE / if settings.reduce_motion { 2.0 } else { 1.0 }),
            ),
            length: settings.seconds.unwrap_or(length),
            caption: settings.caption.then(|| Caption {
                lines: caption::lines(name, &[Some(facts)]),
                corner: Corner::TopRight,
            }),
            flags,
        }
    }
}

fn ecosystem(laws: Laws, seed: u64, setting: Setting<'_>) -> Act {
    let mut lattice = setting.lattice(false);
    [lattice.columns, lattice.rows] =
        [lattice.columns, lattice.rows].map(|side| side.min(Ecosystem::LONGEST_SIDE));
    let terrarium =
        Terrarium::new(Ecosystem::new(laws, lattice.columns, lattice.rows, seed), lattice.columns);
    let file =
        setting.settings.laws_file.iter().flat_map(|file| ["--laws".to_owned(), absolute(file)]);
    let flags = ["--world", "ecosystem"].map(str::to_owned).into_iter().chain(file).collect();
    setting.tableau(
        terrarium,
        lattice,
        ["Ecosystem", "Evolving from one plant · after Thom Robertson, 1993"],
        ECOSYSTEM_LENGTH,
        flags,
    )
}

fn species(asked_for: &str, mut habitat: Habitat, seed: u64, setting: Setting<'_>) -> Act {
    let (terrain, is_hex) = (habitat.terrain, habitat.terrain.grid == Grid::Hex);
    let lattice = match habitat.initial {
        Some(_) => Lattice::fitting(
            setting.screen,
            setting.settings.caption,
            is_hex,
            terrain.width,
            terrain.height,
        ),
        None => setting.lattice(is_hex),
    };
    habitat.terrain = Terrain { width: lattice.columns, height: lattice.rows, ..terrain };
    let asked_for = if crate::library::is_file(asked_for) {
        absolute(asked_for.as_ref())
    } else {
        asked_for.to_owned()
    };
    let flags = ["--world", "species", "--habitat", &asked_for].map(str::to_owned).into();
    let (name, description) = (habitat.name.clone(), habitat.description.clone());
    setting.tableau(
        Wilds::new(habitat, seed),
        lattice,
        [&name, &description],
        HABITAT_LENGTH,
        flags,
    )
}

fn life(
    entry: &Entry,
    behaviour: Behaviour,
    seed: u64,
    Setting { screen, theme, settings }: Setting<'_>,
) -> Act {
    let (pattern, length) = (entry.details(), settings.seconds.unwrap_or(PATTERN_LENGTH));
    let staging = director::direct(entry.life(), behaviour, screen, length, settings, seed);
    let caption = settings.caption.then(|| {
        let rule = (pattern.rule != Rule::CONWAY)
            .then(|| rule::spell_with_board(pattern.rule, Board::PLANE));
        let facts = behaviour.describe(entry.population());
        let lines = caption::lines(
            &pattern.name,
            &[Some(&facts), rule.as_deref(), pattern.credit.as_deref()],
        );
        // Left and right take turns at being preferred, so that neither corner wears.
        let corners = [0, 1, 2, 3].map(|index| Corner::ALL[index ^ (seed % 2) as usize]);
        let size = Label::new(&lines, corners[0], screen).rect();
        let places = corners.map(|corner| corner.mirror(size, corners[0], screen));
        Caption { lines, corner: corners[staging.quietest(&places, caption::SECONDS_SHOWN)] }
    });
    let source = match (&entry.file, &settings.pattern) {
        (Some(file), Some(asked)) if crate::library::is_file(asked) => vec![file.to_path_buf()],
        _ => settings.patterns.clone(),
    };
    let source = source.iter().flat_map(|path| ["--patterns".to_owned(), absolute(path)]);
    Act {
        name: entry.name.clone(),
        cell_size: staging.view.cell_size,
        pace: staging.pace,
        layer: Box::new(LifeLayer::new(
            staging.life,
            staging.view,
            theme,
            Duration::from_secs_f64(1.0 / staging.pace.rate),
        )),
        length,
        caption,
        flags: source
            .chain(["--world", "life", "--pattern", &entry.name].map(str::to_owned))
            .collect(),
    }
}
