//! The `[themes.NAME]` tables, which define the built-in themes and the user's alike.

use super::values;
use crate::base::problem::Problem;
use crate::files::toml::{self, Item, Parsed, Table, TomlFile};
use crate::paint::{Colour, Footprints, Theme};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

const BUILT_IN: &str = include_str!("../../../resources/themes.toml");
const EXAMPLE: &str = "[themes.mine]";

const KEYS: [&str; 10] = [
    "background",
    "live",
    "ageing",
    "footprints",
    "trail",
    "trail-seconds",
    "ease-seconds",
    "roundness",
    "glow",
    "text",
];

fn set(theme: &mut Theme, key: &str, item: &Item) -> Parsed<()> {
    let number = || toml::spelled_number(item);
    match key {
        "background" => theme.background = toml::text(item)?.parse()?,
        "live" if is_palette(item) => {
            theme.live = Theme::default().live;
            theme.live_takes_palette = true;
        }
        "live" if colours(item)?.is_empty() => return Err("expected at least one colour".into()),
        "live" => {
            theme.live = colours(item)?;
            theme.live_takes_palette = false;
        }
        "footprints" => theme.footprints = footprints(item)?,
        "ageing" => theme.ageing = values::number(&number()?, 1..=250, "generations")?,
        "trail" => theme.trail = colours(item)?,
        "trail-seconds" => theme.trail_time = seconds(item)?,
        "ease-seconds" => theme.ease_time = seconds(item)?,
        "roundness" => theme.roundness = values::number(&number()?, 0.0..=1.0, "a number")?,
        "glow" => theme.glow = values::number(&number()?, 0.0..=1.0, "a number")?,
        "text" => theme.text = Some(toml::text(item)?.parse()?),
        _ => {}
    }
    Ok(())
}

fn is_palette(item: &Item) -> bool {
    item.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("palette"))
}

fn footprints(item: &Item) -> Parsed<Footprints> {
    if is_palette(item) || item.as_bool() == Some(true) {
        return Ok(Footprints::Palette);
    }
    if item.as_bool() == Some(false) {
        return Ok(Footprints::None);
    }
    let colours =
        colours(item).map_err(|_| "expected \"palette\", false, or colours such as \"#3b82f6\"")?;
    Ok(if colours.is_empty() { Footprints::None } else { Footprints::Colours(colours) })
}

fn colours(item: &Item) -> Parsed<Vec<Colour>> {
    toml::texts(item)?.into_iter().map(str::parse).collect()
}

fn seconds(item: &Item) -> Parsed<Duration> {
    values::seconds(&toml::spelled_number(item)?, 0.0..=30.0)
}

pub fn built_in() -> Vec<Arc<Theme>> {
    static THEMES: LazyLock<Vec<Arc<Theme>>> = LazyLock::new(|| {
        let file = TomlFile::parse(BUILT_IN).expect("the embedded themes are valid TOML");
        let mut themes = Vec::new();
        read(file.root(), &mut themes);
        themes
    });
    THEMES.clone()
}

/// Adds each theme of the file. One that has the name of a known theme changes that theme.
pub fn read(root: Table<'_>, themes: &mut Vec<Arc<Theme>>) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let Some(tables) = root.table_or_note("themes", EXAMPLE, &mut problems) else {
        return problems;
    };
    for name in tables.keys() {
        let Some(table) = tables.table_or_note(name, EXAMPLE, &mut problems) else { continue };
        let theme = named(themes, name);
        for key in KEYS {
            problems.extend(table.read(key, |item| set(theme, key, item)).err());
        }
        problems.extend(table.unknown_keys("setting", &KEYS));
    }
    problems
}

/// The theme of this name, which is added if it is new.
fn named<'a>(themes: &'a mut Vec<Arc<Theme>>, name: &str) -> &'a mut Theme {
    let known = themes.iter().position(|theme| theme.name.eq_ignore_ascii_case(name));
    let index = known.unwrap_or(themes.len());
    if known.is_none() {
        themes.push(Arc::new(Theme { name: name.to_owned(), ..Theme::default() }));
    }
    Arc::make_mut(&mut themes[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_themes_have_no_fault_and_classic_is_white_on_black() {
        let mut themes = Vec::new();
        assert_eq!(read(TomlFile::parse(BUILT_IN).unwrap().root(), &mut themes), []);
        assert!(themes.len() >= 6 && themes.iter().any(|theme| theme.is_light()));
        assert_eq!(
            (themes[1].background, &themes[1].live[..]),
            (Colour::BLACK, &[Colour::WHITE][..])
        );
    }
}
