//! `lifescreen write`.

use super::Outcome;
use super::format::Format;
use crate::base::problem::Problem;
use crate::world::gliders::Text;

#[derive(clap::Args)]
pub struct WriteText {
    /// Up to 120 characters, in one line or several
    text: String,
    /// How to print the gliders
    #[arg(long, default_value = "rle")]
    format: Format,
}

impl WriteText {
    pub fn run(self) -> Outcome {
        let text: Text = self
            .text
            .parse()
            .map_err(|cause| Problem::new(format!("cannot write this text: {cause}")))?;
        self.format.print(text.as_gliders().counted_from_corner())
    }
}
