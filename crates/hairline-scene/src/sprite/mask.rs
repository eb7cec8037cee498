use std::io::Cursor;

use png::{ColorType, Transformations};

use crate::error::{Error, Result};
use crate::limits;

/// Which pixels are opaque.
pub(super) struct Mask {
    pub width: i32,
    pub height: i32,
    pixels: Vec<bool>,
}

impl Mask {
    pub fn new(width: usize, alphas: impl Iterator<Item = u8>, threshold: u8) -> Result<Self> {
        let mut greatest = 0;
        let pixels: Vec<bool> = alphas
            .inspect(|&alpha| greatest = greatest.max(alpha))
            .map(|alpha| alpha >= threshold.max(1))
            .collect();
        limits::check(pixels.len(), limits::CELLS, "pixels")?;
        match (pixels.contains(&true), greatest) {
            (true, _) if width > 0 && pixels.len().is_multiple_of(width) => Ok(Self {
                width: width as i32,
                height: (pixels.len() / width) as i32,
                pixels,
            }),
            (true, _) => Err(Error::new(format!(
                "{} pixels do not make rows of {width}",
                pixels.len()
            ))),
            (_, 0) => Err(Error::new("the image is wholly transparent")),
            _ => Err(Error::new(format!(
                "no pixel reaches the alpha threshold of {threshold}; the greatest is {greatest}"
            ))),
        }
    }

    /// Transparency may be in an alpha channel, in `tRNS`, or absent.
    pub fn of_png(bytes: &[u8], threshold: u8) -> Result<Self> {
        let bad = |error: png::DecodingError| {
            Error::new(format!("this is not a whole PNG image: {error}"))
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            Transformations::ALPHA | Transformations::EXPAND | Transformations::STRIP_16,
        );
        let mut reader = decoder.read_info().map_err(bad)?;
        limits::Budget::default()
            .spend_cells(reader.info().size().into())
            .map_err(|_| {
                Error::new(format!(
                    "the image has more than {} pixels, which is the limit",
                    limits::CELLS
                ))
            })?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(bad)?;
        let has_alpha = matches!(
            frame.color_type,
            ColorType::Rgba | ColorType::GrayscaleAlpha
        );
        let alphas = samples[..frame.buffer_size()]
            .chunks_exact(frame.color_type.samples())
            .map(|pixel| {
                if has_alpha {
                    pixel[pixel.len() - 1]
                } else {
                    u8::MAX
                }
            });
        Self::new(frame.width as usize, alphas, threshold)
    }

    pub fn get(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.pixels[(y * self.width + x) as usize]
    }
}
