//! A habitat of the species world, with a board that is painted and run.

use super::pointer::line;
use super::{Speed, Zoom};
use crate::apps::editor::canvas::HabitatCanvas;
use crate::base::problem::Result;
use crate::files::folders::Folders;
use crate::files::worlds::csv;
use crate::files::{atomic, disk, removed, worlds};
use crate::paint::grid::GridLayout;
use crate::paint::{Camera, Size};
use crate::world::World;
use crate::world::grid::{Bounds, Cell};
use crate::world::pattern::Limits;
use crate::world::species::{Grid, Habitat, Organism, Site, SpeciesWorld};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Earlier boards are kept while they have no more cells than this together: about 100 MB.
const MOST_KEPT_CELLS: usize = 8_000_000;
const MOST_KEPT: usize = 200;
/// In tiles of Life: the work between two looks at the input.
const WORK_A_FRAME: u64 = 150_000;
const LARGEST_CELL: f64 = 96.0;

#[derive(Clone)]
struct Snapshot {
    sites: Vec<Site>,
    generation: u64,
    drawing: u64,
}

pub struct HabitatModel {
    /// Its file, or its name if it is built in.
    pub source: String,
    pub world: SpeciesWorld,
    seed: u64,
    /// That of the board from which `world` was made.
    first_generation: u64,
    undone: Vec<Snapshot>,
    redone: Vec<Snapshot>,
    /// The same for the same painting, however far it has run since.
    drawing: u64,
    drawings: u64,
    saved_drawing: u64,
    /// Where the board came from, or was last saved.
    pub board_file: Option<PathBuf>,
    pub brush: Site,
    /// In cells, beyond the one under the pointer.
    pub brush_reach: i64,
    /// The last cell, while the pointer paints.
    stroke: Option<Cell>,
    pub camera: Camera,
    pub speed: Speed,
    next_tick: Option<Duration>,
    pub(super) canvas: HabitatCanvas,
}

impl HabitatModel {
    /// `name` is a file or a built-in habitat. `board` overrules the board that it starts with.
    pub fn open(name: &str, board: Option<&Path>, seed: u64) -> Result<Self> {
        let habitat = worlds::habitat(name, board, Limits::COMMANDS)?;
        let board_file = worlds::board_file(name, &habitat, board);
        Ok(Self::new(name.to_owned(), habitat, board_file, seed))
    }

    /// With a first board that no file holds yet.
    pub(super) fn unsaved(source: String, habitat: Habitat, board_file: Option<PathBuf>) -> Self {
        Self { drawing: 1, drawings: 1, ..Self::new(source, habitat, board_file, rand::random()) }
    }

    fn new(source: String, habitat: Habitat, board_file: Option<PathBuf>, seed: u64) -> Self {
        let first = Organism { sex: habitat.species[0].sexes[0], ..Organism::default() };
        Self {
            source,
            board_file,
            world: SpeciesWorld::new(habitat, seed),
            seed,
            first_generation: 0,
            undone: Vec::new(),
            redone: Vec::new(),
            drawing: 0,
            drawings: 0,
            saved_drawing: 0,
            brush: Site::Occupied(first),
            brush_reach: 0,
            stroke: None,
            camera: Camera::new(Size::new(1, 1), [0.0; 2], 2.0),
            speed: Speed::default(),
            next_tick: None,
            canvas: HabitatCanvas::default(),
        }
    }

    pub fn layout(&self) -> GridLayout {
        let terrain = self.world.habitat.terrain;
        GridLayout {
            columns: terrain.width,
            rows: terrain.height,
            is_hex: terrain.grid == Grid::Hex,
            has_legend: false,
        }
    }

    pub fn generation(&self) -> u64 {
        self.first_generation + self.world.generation()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.drawing != self.saved_drawing
    }

    pub(super) fn drawing(&self) -> u64 {
        self.drawing
    }

    pub(super) fn is_painting(&self) -> bool {
        self.stroke.is_some()
    }

    /// Of a whole generation.
    pub(super) fn sites(&mut self) -> Vec<Site> {
        self.world.finish_step();
        self.world.sites()
    }

    fn snapshot(&mut self) -> Snapshot {
        Snapshot { sites: self.sites(), generation: self.generation(), drawing: self.drawing }
    }

    fn begin_edit(&mut self) {
        let snapshot = self.snapshot();
        let most = (MOST_KEPT_CELLS / snapshot.sites.len()).clamp(1, MOST_KEPT);
        self.undone.push(snapshot);
        self.undone.drain(..self.undone.len().saturating_sub(most));
        self.redone.clear();
        self.drawings += 1;
        self.drawing = self.drawings;
    }

    /// None seeds it at random.
    fn put(&mut self, sites: Option<Vec<Site>>, generation: u64) {
        self.world =
            SpeciesWorld::new(Habitat { initial: sites, ..self.world.habitat.clone() }, self.seed);
        self.first_generation = generation;
        self.next_tick = None;
        self.stroke = None;
        self.canvas.expect_edits();
    }

    pub fn clear(&mut self) {
        self.begin_edit();
        self.put(Some(vec![Site::Empty; self.world.habitat.terrain.cells()]), 0);
    }

    pub fn seed(&mut self, seed: u64) {
        self.begin_edit();
        self.seed = seed;
        self.put(None, 0);
    }

    pub fn can_undo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redone.is_empty()
    }

    /// Returns the board that it leaves.
    fn go_to(&mut self, snapshot: Snapshot) -> Snapshot {
        let left = self.snapshot();
        self.drawing = snapshot.drawing;
        self.put(Some(snapshot.sites), snapshot.generation);
        left
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undone.pop() {
            let left = self.go_to(earlier);
            self.redone.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redone.pop() {
            let left = self.go_to(later);
            self.undone.push(left);
        }
    }

    pub fn press(&mut self, cell: Cell) {
        if self.layout().bounds().contains(cell) {
            self.begin_edit();
            self.stroke = Some(cell);
            self.paint(cell);
        }
    }

    pub fn point_at(&mut self, cell: Cell) {
        if let Some(last) = self.stroke {
            self.stroke = Some(cell);
            line(last, cell).for_each(|cell| self.paint(cell));
        }
    }

    pub fn release(&mut self) {
        self.stroke = None;
    }

    fn paint(&mut self, middle: Cell) {
        let board = self.layout().bounds();
        let reach = self.brush_reach;
        for cell in Bounds::new(middle, 1, 1).grown(reach).intersection(board).cells() {
            if (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2) <= reach * (reach + 1) {
                self.world.paint((cell.y * board.width() + cell.x) as usize, self.brush);
            }
        }
        self.canvas.expect_edits();
    }

    pub fn is_running(&self) -> bool {
        self.next_tick.is_some()
    }

    pub fn toggle_running(&mut self, now: Duration) {
        self.next_tick = if self.is_running() { None } else { Some(now) };
    }

    pub fn step(&mut self) {
        self.next_tick = None;
        self.world.step();
    }

    /// Does what is due, and returns when something next is.
    pub fn advance(&mut self, now: Duration) -> Option<Duration> {
        if let Some(due) = self.next_tick.filter(|&due| due <= now) {
            let (generations, interval) = self.speed.tick();
            self.world.advance(generations, WORK_A_FRAME);
            self.next_tick = Some((due + interval).max(now + super::FRAME / 2));
        }
        self.next_tick
    }

    /// A screen of another size shows all of the board.
    pub fn set_screen(&mut self, screen: Size) {
        if screen != self.camera.screen() {
            self.camera = self.layout().fitting_camera(screen);
        }
    }

    pub fn fit(&mut self) {
        self.camera = self.layout().fitting_camera(self.camera.screen());
    }

    /// By one step, keeping what is under `pixel` there. Cells stay an even size, as hexagons must.
    pub fn zoom_at(&mut self, pixel: [f64; 2], direction: Zoom) {
        let old = self.camera.zoom();
        let halved = match direction {
            Zoom::In => (old * 0.6 + 0.5).ceil(),
            Zoom::Out => (old * 0.4).floor(),
        };
        let zoom = (2.0 * halved).clamp(old.min(2.0), old.max(LARGEST_CELL));
        let corner = self.camera.pixel_of(Cell::default());
        let origin = [0, 1].map(|axis| pixel[axis] - (pixel[axis] - corner[axis]) * zoom / old);
        self.camera = Camera::with_origin(self.camera.screen(), origin, zoom);
    }

    /// Returns the copy of a file that this overwrote.
    pub fn save(&mut self, path: &Path, folders: &Folders) -> Result<Option<PathBuf>> {
        let text = csv::write(&self.sites(), &self.world.habitat);
        atomic::check_writable(path)?;
        let is_in_the_way = path.is_file() && !disk::holds(path, &text);
        let copy = if is_in_the_way { Some(removed::keep(folders, path)?) } else { None };
        atomic::write(path, text.as_bytes())?;
        self.saved_drawing = self.drawing;
        self.board_file = Some(path.to_owned());
        Ok(copy)
    }
}
