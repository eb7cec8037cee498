//! Measures and wraps text, with no window.

use fontdue::{Font, FontSettings};

pub fn font_bytes() -> &'static [u8] {
    dejavu::sans::regular()
}

/// The playground's font at one size.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub metrics: &'a Metrics,
    /// In pixels.
    pub size: u16,
}

pub struct Metrics(Font);

impl Metrics {
    pub fn new() -> Result<Self, &'static str> {
        Font::from_bytes(font_bytes(), FontSettings::default()).map(Self)
    }
}

impl Style<'_> {
    pub fn line_height(self) -> f32 {
        (1.3 * f32::from(self.size)).round()
    }

    pub fn width_of(self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    fn advance(self, letter: char) -> f32 {
        let glyph = self.metrics.0.metrics(letter, self.size.into());
        glyph.advance_width
    }

    /// Breaks text into lines at spaces, or anywhere in a word that is longer
    /// than a line. If it takes more than `max_lines`, it ends in an ellipsis.
    pub fn wrap(self, text: &str, width: f32, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let mut end = self.end_of_line(rest, width);
            if end < rest.len() && lines.len() + 1 == max_lines {
                end = self.end_of_line(rest, width - self.advance('…'));
                lines.push(format!("{}…", &rest[..end]));
                break;
            }
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// Where the first line ends. It has at least one letter.
    fn end_of_line(self, text: &str, width: f32) -> usize {
        let mut used = 0.0;
        let mut last_space = None;
        for (index, letter) in text.char_indices() {
            if letter == ' ' {
                last_space = Some(index);
            }
            used += self.advance(letter);
            if used > width && index > 0 {
                return last_space.unwrap_or(index);
            }
        }
        text.len()
    }
}
