//! Pictures of a pattern, to share.

use super::canvas::Canvas;
use crate::apps::picture_files::{write_loop, write_png};
use crate::apps::render::OfflineRenderer;
use crate::apps::video::{Video, VideoFormat};
use crate::base::problem::{Problem, Result};
use crate::files::atomic::{self, FileKind};
use crate::files::folders::Folders;
use crate::files::library::Entry;
use crate::files::removed;
use crate::files::settings::{PATTERN_LENGTH, Settings};
use crate::paint::{Camera, Size, Theme};
use crate::show::{PatternSource, PeriodLoop, SceneBuilder};
use crate::world::life::classify::generations;
use crate::world::life::universe::Universe;
use crate::world::pattern::Pattern;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const PNG_SIZE: Size = Size { width: 1_280, height: 720 };
const GIF_SIZE: Size = Size { width: 800, height: 450 };
const LARGEST_CELL: f64 = 56.0;
/// Of the GIF of a pattern that has no period.
const GIF_LENGTH: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
    Mp4,
}

impl PictureFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
        }
    }
}

pub struct Exported {
    /// Such as "a loop of 30 generations".
    pub what: String,
    /// The copy of a file that it overwrote.
    pub copy: Option<PathBuf>,
}

/// A file that is in the way is kept.
pub fn export(
    pattern: Pattern,
    format: PictureFormat,
    path: &Path,
    theme: Arc<Theme>,
    folders: &Folders,
) -> Result<Exported> {
    if pattern.is_empty() {
        return Err(Problem::new("there is no cell to make a picture of"));
    }
    atomic::check_writable(path)?;
    let copy = if path.is_file() { Some(removed::keep(folders, path)?) } else { None };
    let what = match format {
        PictureFormat::Png => write_picture(&pattern, &theme, path)?,
        PictureFormat::Gif => write_animation(pattern, theme, path)?,
        PictureFormat::Mp4 => write_clip(pattern, theme, path)?,
    };
    Ok(Exported { what, copy })
}

fn write_picture(pattern: &Pattern, theme: &Arc<Theme>, path: &Path) -> Result<String> {
    let image = still(pattern, theme).image;
    atomic::write_with(path, FileKind::Document, |file| write_png(&image, BufWriter::new(file)))?;
    Ok("a picture".to_owned())
}

/// A loop of one period if there is one, and otherwise the start of the pattern's scene.
fn write_animation(pattern: Pattern, theme: Arc<Theme>, path: &Path) -> Result<String> {
    let settings = Settings { seconds: Some(GIF_LENGTH), ..uncaptioned(theme.clone()) };
    if let Ok(period_loop) = PeriodLoop::new(&pattern, GIF_SIZE, theme, &settings) {
        let what = format!("a loop of {}", generations(period_loop.period()));
        atomic::write_with(path, FileKind::Document, |file| {
            write_loop(period_loop, BufWriter::new(file))
        })?;
        return Ok(what);
    }
    let renderer = OfflineRenderer::new(scenes_of(pattern, settings), GIF_SIZE, &|_| {});
    atomic::write_with(path, FileKind::Document, |file| {
        renderer.gif(Duration::ZERO, GIF_LENGTH, BufWriter::new(file))
    })?;
    Ok(format!("{} seconds, as there is no period to loop,", GIF_LENGTH.as_secs()))
}

/// All of the pattern's scene.
fn write_clip(pattern: Pattern, theme: Arc<Theme>, path: &Path) -> Result<String> {
    let settings = Settings { finale: Some(false), ..uncaptioned(theme) };
    let renderer = OfflineRenderer::new(scenes_of(pattern, settings), PNG_SIZE, &|_| {});
    let video = Video { format: VideoFormat::Mp4, size: PNG_SIZE, frames_a_second: 30 };
    renderer.video(&video, Duration::ZERO, PATTERN_LENGTH, path, &|| false)?;
    Ok(format!("a clip of {} seconds", PATTERN_LENGTH.as_secs()))
}

fn uncaptioned(theme: Arc<Theme>) -> Settings {
    Settings { themes: vec![theme], caption: false, ..Settings::default() }
}

fn scenes_of(pattern: Pattern, settings: Settings) -> SceneBuilder {
    SceneBuilder::new(settings, PatternSource::of_entry(Entry::new(pattern, None)), 1)
}

fn still(pattern: &Pattern, theme: &Arc<Theme>) -> Canvas {
    let universe = Universe::of(pattern);
    let bounds = universe.extent();
    let fitting = Camera::fitting_zoom(bounds, PNG_SIZE, [0.86; 2]);
    let camera =
        Camera::centred_on(PNG_SIZE, bounds, Camera::resting_zoom(fitting.min(LARGEST_CELL)));
    let mut canvas = Canvas::new(camera, theme.clone());
    canvas.has_grid = false;
    canvas.paint(&universe, 0, camera, theme, Duration::ZERO);
    canvas
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::library::Library;

    #[test]
    fn each_kind_of_picture_is_written_and_a_file_in_the_way_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let (folders, path) = (Folders::within(home.path()), home.path().join("picture"));
        let exported = |name: &str, format: PictureFormat| {
            let pattern = Library::built_in().get(name).unwrap().listed_pattern();
            let Exported { what, copy } =
                export(pattern, format, &path, Arc::default(), &folders).unwrap();
            (what, copy.is_some(), std::fs::read(&path).unwrap()[1..3].to_vec())
        };
        assert_eq!(
            exported("Glider", PictureFormat::Png),
            ("a picture".into(), false, b"PN".into())
        );
        assert_eq!(
            exported("Glider", PictureFormat::Gif),
            ("a loop of 4 generations".into(), true, b"IF".into())
        );
        assert!(exported("Diehard", PictureFormat::Gif).0.starts_with("10 seconds"));
    }
}
