//! `--stats`: a line of JSON for each thing that happens.

use crate::paint::Painted;
use crate::show::{SceneInfo, Update};
use serde::Serialize;
use std::fs::File;
use std::io::{LineWriter, Write};
use std::time::Instant;

/// How each line begins.
pub const LINE_START: &str = "{\"event\":";

pub struct Stats {
    file: Option<LineWriter<File>>,
    is_emptied: bool,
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
        info: &'a SceneInfo,
    },
    Finale {
        t: f64,
        monitor: usize,
        generation: u64,
    },
    Frame {
        t: f64,
        monitor: usize,
        generation: u64,
        flipped: u64,
        painted: u64,
        presented_pixels: u64,
        zoom: f64,
        moving: bool,
    },
}

impl Stats {
    /// What the file holds stays until there is something to write.
    pub fn new(file: Option<File>, launched: Instant) -> Self {
        Self { file: file.map(LineWriter::new), is_emptied: false, launched }
    }

    #[cfg(any(all(target_os = "macos", feature = "saver-bundle"), test))]
    pub fn off() -> Self {
        Self::new(None, Instant::now())
    }

    pub fn start(&mut self, renderer: &str, monitors: usize) {
        self.write(&Event::Start { t: self.time(), renderer, monitors });
    }

    pub fn update(&mut self, monitor: usize, update: &Update, presented_pixels: u64) {
        let t = self.time();
        if let Some(info) = &update.began {
            self.write(&Event::Scene { t, monitor, info });
        }
        if let Some(generation) = update.finale {
            self.write(&Event::Finale { t, monitor, generation });
        }
        if presented_pixels > 0 {
            let Update { generation, cells: Painted { flipped, painted, .. }, .. } = *update;
            self.write(&Event::Frame {
                t,
                monitor,
                generation,
                flipped,
                painted,
                presented_pixels,
                zoom: update.zoom,
                moving: update.has_camera_moved,
            });
        }
    }

    fn time(&self) -> f64 {
        self.launched.elapsed().as_micros() as f64 / 1e6
    }

    /// A full disk ends the statistics, not the saver.
    fn write(&mut self, event: &Event<'_>) {
        let Some(file) = &mut self.file else { return };
        if !self.is_emptied {
            // A pipe or a terminal cannot be emptied, and need not be.
            _ = file.get_ref().set_len(0);
            self.is_emptied = true;
        }
        if serde_json::to_writer(&mut *file, event).is_err() || file.write_all(b"\n").is_err() {
            self.file = None;
        }
    }
}
