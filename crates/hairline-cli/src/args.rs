use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use hairline_scene::{Loader, Scene};

use crate::selection::Selection;

/// Exact 2D collision: check, draw and convert scenes, Tiled maps and LDtk projects.
///
/// Exit status is 0, 1 when --strict finds an overlap, and 2 for bad input.
/// A file named - is standard input or output.
#[derive(Parser)]
#[command(name = "hairline", version)]
pub enum Command {
    /// List the pairs that touch or overlap, with depth and push
    Check(Check),
    /// Write a level as scene JSON
    Convert {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        output: Output,
    },
    /// Write the outline of a PNG sprite as scene JSON
    Trace(Trace),
    /// Write a scene of random convex polygons
    Random {
        /// How many
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=100_000))]
        bodies: u32,
        /// The same seed gives the same scene
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// Draw the bodies, convex parts, contacts and pushes
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    /// Also list pairs of two fixed bodies
    #[arg(long)]
    pub all: bool,
    /// Also list pairs that miss by no more than D
    #[arg(long, value_name = "D", value_parser = distance)]
    pub gaps: Option<f32>,
    /// Exit with status 1 if two solid bodies overlap
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Trace {
    /// A PNG image
    pub sprite: PathBuf,
    /// How many pixels the outline may stray
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0, value_parser = distance)]
    pub tolerance: f32,
    /// Stray as far as it takes to have at most N points
    #[arg(long, value_name = "N")]
    pub max_points: Option<usize>,
    /// The least alpha that is opaque
    #[arg(long, value_name = "ALPHA", default_value_t = 128, value_parser = clap::value_parser!(u8).range(1..))]
    pub threshold: u8,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Input {
    /// Scene JSON, a Tiled map (XML or JSON) or an LDtk project
    pub file: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Args)]
pub struct Output {
    /// Where to write
    #[arg(short = 'o', long = "output", value_name = "OUT", default_value = "-")]
    pub path: PathBuf,
}

fn distance(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value: &f32| value.is_finite() && *value >= 0.0)
        .ok_or("expected a number, zero or more")
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path == "-" {
        Loader::read_stream(io::stdin())
    } else {
        Loader::read_file(path)
    }
}

impl Input {
    pub fn load(&self) -> Result<Scene, Box<dyn Error>> {
        Ok(self.selection.loader().load_with(&self.file, read)?)
    }
}
