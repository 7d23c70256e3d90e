//! Letters that the embedded typeface lacks, from the system's fonts. Nothing here runs until
//! such a letter is needed.

use ab_glyph::{Font, FontRef};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

struct SystemFonts {
    database: fontdb::Database,
    face_for: FxHashMap<char, Option<fontdb::ID>>,
    /// The face that had the last letter, and so most likely has the next.
    latest: Option<fontdb::ID>,
}

static FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    Mutex::new(SystemFonts { database, face_for: FxHashMap::default(), latest: None })
});

/// Scripts that run right to left or join their letters would be set wrongly one by one.
fn needs_shaping(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{1cff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}')
}

/// Calls `with` on a font that has an outline for the letter, if there is one.
pub fn with_font_for<T>(letter: char, with: impl FnOnce(&FontRef<'_>) -> T) -> Option<T> {
    if needs_shaping(letter) {
        return None;
    }
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    if !fonts.face_for.contains_key(&letter) {
        let face = fonts.find_face(letter);
        fonts.face_for.insert(letter, face);
    }
    let face = fonts.face_for[&letter]?;
    fonts.latest = Some(face);
    fonts.with_face(face, with)
}

impl SystemFonts {
    fn with_face<T>(&self, face: fontdb::ID, with: impl FnOnce(&FontRef<'_>) -> T) -> Option<T> {
        self.database.with_face_data(face, |data, index| {
            Some(with(&FontRef::try_from_slice_and_index(data, index).ok()?))
        })?
    }

    fn find_face(&self, letter: char) -> Option<fontdb::ID> {
        let has_letter = |font: &FontRef<'_>| {
            font.glyph_id(letter).0 != 0 && font.outline(font.glyph_id(letter)).is_some()
        };
        let plain_faces = self.database.faces().filter(|face| {
            face.style == fontdb::Style::Normal && (300..=500).contains(&face.weight.0)
        });
        let mut faces = self.latest.into_iter().chain(plain_faces.map(|face| face.id));
        faces.find(|&face| self.with_face(face, has_letter) == Some(true))
    }
}
