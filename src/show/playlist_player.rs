//! Preparing the scenes of a playlist. Each is the first scene of a show of its own.

use super::builder::SceneBuilder;
use super::pattern_source::PatternSource;
use super::scene::{Scene, SceneRequest};
use super::warnings::MOST_WARNINGS;
use crate::base::problem::{Problem, Result};
use crate::files::settings::{CaptionTime, PATTERN_LENGTH, Playlist, PlaylistScene, WorldChoice};
use crate::paint::Size;
use std::time::Duration;

impl SceneBuilder {
    /// The file is read for each scene, so that an edit shows in the next. None if no scene of it can
    /// play, which is a fault that the library's scenes then tell of.
    pub(super) fn build_from_playlist(
        &mut self,
        request: &SceneRequest,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Scene> {
        let playlist = self.load_playlist()?;
        self.build_from(&playlist, request, is_wanted)
    }

    fn load_playlist(&self) -> Option<Result<Playlist>> {
        Some(Playlist::load(
            self.settings.playlist.as_ref()?,
            &self.settings,
            self.folders.as_ref(),
        ))
    }

    fn build_from(
        &mut self,
        playlist: &Result<Playlist>,
        request: &SceneRequest,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Scene> {
        let (built, problems) = match playlist {
            Ok(playlist) => self.build_first_that_plays(playlist, request, is_wanted),
            Err(problem) => (None, vec![problem.clone()]),
        };
        for problem in problems.iter().take(MOST_WARNINGS) {
            self.chooser.warnings.warn_once(problem.clone());
        }
        self.playlist_fault = problems.into_iter().next();
        let mut scene = built?;
        // An audience has no use for a warning, and whoever presents has seen it in the terminal.
        let shows_warnings = scene.settings.caption && !self.settings.is_presented;
        scene.warning = scene.warning.or(self.playlist_fault.clone()).filter(|_| shows_warnings);
        Some(scene)
    }

    /// From the place that is asked for, with the faults of the file and of the scenes passed over.
    fn build_first_that_plays(
        &mut self,
        playlist: &Playlist,
        request: &SceneRequest,
        is_wanted: &dyn Fn() -> bool,
    ) -> (Option<Scene>, Vec<Problem>) {
        let mut problems = playlist.problems.clone();
        let asked = request.spec.as_ref().and_then(|spec| spec.place);
        let next = asked.or(request.after.map(|place| place + 1));
        let first = next.filter(|&place| place < playlist.scenes).unwrap_or(0);
        for place in (first..playlist.scenes).chain(0..first).take_while(|_| is_wanted()) {
            let Some(scene) = playlist.scene(place, &self.settings) else { continue };
            let spec = request.spec.clone().filter(|_| asked == Some(place));
            let request = SceneRequest { spec, ..request.clone() };
            match self.build_scene_of(scene, place, request, is_wanted) {
                Ok(Some(scene)) => return (Some(scene), problems),
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
        }
        (None, problems)
    }

    fn build_scene_of(
        &mut self,
        PlaylistScene { mut settings, place: line }: PlaylistScene,
        place: usize,
        request: SceneRequest,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Scene>> {
        if settings.note.is_some() && settings.caption_time == CaptionTime::Automatic {
            settings.caption_time = CaptionTime::Always;
        }
        // All scenes but texts have one length, so that a lesson can be planned.
        let usual_length = PATTERN_LENGTH.div_f64(settings.speed);
        let length =
            settings.seconds.or((settings.world != WorldChoice::Writing).then_some(usual_length));
        self.playlist_scenes += u64::from(request.spec.is_none());
        let own_seed = settings.seed.filter(|&seed| self.settings.seed != Some(seed));
        let seed = own_seed.unwrap_or(self.seed.wrapping_add(self.playlist_scenes));
        let source = PatternSource::new(&settings, self.folders.as_ref(), self.limits);
        let source = source.map_err(|problem| problem.at_place_of(&line))?;
        let mut builder = SceneBuilder::new(settings, source, seed);
        builder.is_real_time = self.is_real_time;
        builder.reading_budget = self.reading_budget;
        builder.conditions = self.conditions;
        builder.is_background = self.is_background;
        std::mem::swap(&mut builder.chooser.warnings, &mut self.chooser.warnings);
        let mut built = builder.build(request, is_wanted);
        std::mem::swap(&mut builder.chooser.warnings, &mut self.chooser.warnings);
        if let Some(scene) = &mut built {
            scene.spec.place = Some(place);
            scene.length = length.unwrap_or(scene.length);
        }
        Ok(built)
    }

    /// Of one pass through the playlist, if any. It prepares each scene, and warns of each fault.
    pub fn playlist_length(&mut self, screen: Size) -> Option<Duration> {
        let playlist = self.load_playlist()?;
        let mut request = SceneRequest::first(screen, 0);
        let mut length: Option<Duration> = None;
        while let Some(scene) = self
            .build_from(&playlist, &request, &|| true)
            .filter(|scene| scene.spec.place > request.after)
        {
            length = Some(length.unwrap_or_default() + scene.length);
            request.after = scene.spec.place;
        }
        self.playlist_scenes = 0;
        length
    }
}
