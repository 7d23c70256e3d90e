//! `--stats`: a line of JSON for each thing that happens.

use crate::problem::{Problem, Result};
use crate::show::{Billing, Update};
use serde::Serialize;
use std::fs::File;
use std::io::{LineWriter, Write};
use std::path::Path;
use std::time::Instant;

pub struct Stats {
    file: Option<LineWriter<File>>,
    launched: Instant,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event<'a> {
    Start {
        t: f64,
        renderer: &'a str,
        monitors: usize,
    },
    Scene {
        t: f64,
        monitor: usize,
        #[serde(flatten)]
        billing: &'a Billing,
    },
    Frame {
        t: f64,
        monitor: usize,
        generation: u64,
        flipped: u64,
        painted: u64,
        presented_pixels: u64,
    },
}

impl Stats {
    pub fn new(path: Option<&Path>, launched: Instant) -> Result<Self> {
        let file =
            path.map(|path| File::create(path).map_err(|error| Problem::io("write", path, error)));
        Ok(Self { file: file.transpose()?.map(LineWriter::new), launched })
    }

    #[cfg(any(all(target_os = "macos", feature = "saver-bundle"), test))]
    pub fn off() -> Self {
        Self { file: None, launched: Instant::now() }
    }

    pub fn start(&mut self, renderer: &str, monitors: usize) {
        self.write(&Event::Start { t: self.time(), renderer, monitors });
    }

    pub fn update(&mut self, monitor: usize, update: &Update, presented_pixels: u64) {
        let t = self.time();
        if let Some(billing) = &update.began {
            self.write(&Event::Scene { t, monitor, billing });
        }
        if presented_pixels > 0 {
            let (generation, flipped, painted) =
                (update.generation, update.cells.flipped, update.cells.painted);
            self.write(&Event::Frame {
                t,
                monitor,
                generation,
                flipped,
                painted,
                presented_pixels,
            });
        }
    }

    fn time(&self) -> f64 {
        self.launched.elapsed().as_micros() as f64 / 1e6
    }

    /// A full disk ends the statistics, not the saver.
    fn write(&mut self, event: &Event<'_>) {
        self.file.take_if(|file| {
            serde_json::to_writer(&mut *file, event).is_err() || file.write_all(b"\n").is_err()
        });
    }
}
