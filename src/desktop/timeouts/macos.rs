//! On macOS the display's time-out is not read.

use super::Timeouts;

pub struct Reader;

impl Reader {
    pub fn new() -> Self {
        Self
    }

    pub fn read(&mut self) -> Timeouts {
        Timeouts::default()
    }
}
