/// A screenshot, as `0xRRGGBB` words.
#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .chunks(info.color_type.samples())
            .map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
        Self { width: info.width as usize, pixels: pixels.collect() }
    }

    pub fn count(&self, colour: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    pub fn bright(&self) -> usize {
        self.pixels.iter().filter(|&&pixel| is_bright(pixel)).count()
    }

    /// The pixels that may be a dark theme's background.
    pub fn dark(&self) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel & 0xf0_f0_f0 == 0).count()
    }

    /// Which pixels differ from the corner's, whatever their colours.
    pub fn shape(&self) -> Vec<bool> {
        self.pixels.iter().map(|&pixel| pixel != self.pixels[0]).collect()
    }

    /// The bright cells of this size, drawn as `plist` takes them.
    pub fn cells(&self, size: usize) -> String {
        let bright = || (0..self.pixels.len()).filter(|&at| is_bright(self.pixels[at]));
        let (Some(top), Some(bottom)) = (bright().next(), bright().next_back()) else {
            return String::new();
        };
        let (left, right) = bright()
            .map(|at| at % self.width)
            .fold((usize::MAX, 0), |(left, right), x| (left.min(x), right.max(x)));
        let cell = |x: usize, y: usize| {
            if is_bright(self.pixels[y * self.width + x]) { 'O' } else { '.' }
        };
        let row = |y: usize| {
            (left + size / 2..=right).step_by(size).map(|x| cell(x, y)).collect::<String>()
        };
        (top / self.width + size / 2..=bottom / self.width)
            .step_by(size)
            .map(row)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// As a live cell is, in any palette.
pub fn is_bright(pixel: u32) -> bool {
    pixel.to_be_bytes().map(u32::from).iter().sum::<u32>() > 500
}
