//! Which pixels of an image are opaque.

use std::io::Cursor;

use png::{ColorType, Transformations};

use crate::error::{Error, Result};
use crate::limits::PIXELS;

pub(super) struct Mask {
    pub width: i32,
    pub height: i32,
    pixels: Vec<bool>,
}

/// A rectangle of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Region {
    pub corner: [u32; 2],
    /// Its size when it is upright.
    pub size: [u32; 2],
    /// Whether the sheet has it turned clockwise by a quarter.
    pub is_turned: bool,
}

impl Mask {
    /// Refuses an image that has no opaque pixel.
    pub fn new(
        width: usize,
        alphas: impl ExactSizeIterator<Item = u8>,
        threshold: u8,
    ) -> Result<Self> {
        PIXELS.check(alphas.len())?;
        let mut greatest = 0;
        let mut pixels = Vec::with_capacity(alphas.len());
        for alpha in alphas {
            greatest = greatest.max(alpha);
            pixels.push(alpha >= threshold.max(1));
        }
        if greatest == 0 {
            Err(Error::new("the image is wholly transparent"))
        } else if greatest < threshold {
            Err(Error::new(format!(
                "no pixel reaches the alpha threshold of {threshold}; the greatest is {greatest}"
            )))
        } else if !pixels.len().is_multiple_of(width) {
            Err(Error::new(format!(
                "{} pixels do not make rows of {width}",
                pixels.len()
            )))
        } else {
            Ok(Self {
                width: width as i32,
                height: (pixels.len() / width) as i32,
                pixels,
            })
        }
    }

    /// Transparency may be in an alpha channel, in `tRNS`, or absent.
    pub fn of_png(bytes: &[u8], threshold: u8) -> Result<Self> {
        let bad = |error| Error::new(format!("this is not a whole PNG image: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            Transformations::ALPHA | Transformations::EXPAND | Transformations::STRIP_16,
        );
        let mut reader = decoder.read_info().map_err(bad)?;
        let (width, height) = reader.info().size();
        PIXELS.check((width as usize).saturating_mul(height as usize))?;

        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(bad)?;
        let has_alpha = matches!(
            frame.color_type,
            ColorType::Rgba | ColorType::GrayscaleAlpha
        );
        let alpha_of = |pixel: &[u8]| {
            if has_alpha {
                pixel[pixel.len() - 1]
            } else {
                u8::MAX
            }
        };
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        Self::new(frame.width as usize, pixels.map(alpha_of), threshold)
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    pub fn get(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.pixels[(y * self.width + x) as usize]
    }

    /// Whether there is an opaque pixel from this column on, or from this row
    /// on.
    pub fn has_opaque_past(&self, [column, row]: [u32; 2]) -> bool {
        self.pixels
            .chunks(self.width as usize)
            .zip(0..)
            .any(|(pixels, y)| {
                let first = if y < row { column as usize } else { 0 };
                pixels.iter().skip(first).any(|&is_opaque| is_opaque)
            })
    }

    /// The pixels of a region, upright.
    pub fn cut(&self, region: Region) -> Result<Self> {
        let [width, height] = region.size;
        let in_sheet = if region.is_turned {
            [height, width]
        } else {
            region.size
        };
        if (0..2).any(|i| region.corner[i].saturating_add(in_sheet[i]) > self.size()[i]) {
            return Err(Error::new("it reaches past the edge of the image"));
        }
        let [left, top] = region.corner;
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            for x in 0..width {
                let [across, down] = if region.is_turned {
                    [height - 1 - y, x]
                } else {
                    [x, y]
                };
                pixels.push(self.get([(left + across) as i32, (top + down) as i32]));
            }
        }
        Ok(Self {
            width: width as i32,
            height: height as i32,
            pixels,
        })
    }
}
