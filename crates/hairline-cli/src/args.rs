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
        output: Output,
        #[command(flatten)]
        input: Input,
    },
    /// Write the outline of a PNG sprite, or of each frame of a sheet, as scene JSON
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
    #[command(flatten)]
    pub input: Input,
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
    /// Trace each frame that this JSON from Aseprite or TexturePacker lists, and read its slices
    #[arg(long, value_name = "FILE", conflicts_with = "frame_size")]
    pub atlas: Option<PathBuf>,
    /// Trace each frame of a grid, with frames of a size such as 16x24
    #[arg(long, value_name = "WxH", value_parser = frame_size)]
    pub frame_size: Option<[u32; 2]>,
    /// The pixels round the grid
    #[arg(
        long,
        value_name = "PIXELS",
        default_value_t = 0,
        requires = "frame_size"
    )]
    pub margin: u32,
    /// The pixels between the frames of the grid
    #[arg(
        long,
        value_name = "PIXELS",
        default_value_t = 0,
        requires = "frame_size"
    )]
    pub spacing: u32,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Input {
    /// Scene JSON, a Tiled map (XML or JSON) or world, or an LDtk project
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

fn frame_size(text: &str) -> Result<[u32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or_default();
    match (width.parse(), height.parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok([width, height]),
        _ => Err("expected a width and a height, such as 16x24"),
    }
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
        let loader = self.selection.loader();
        if self.file == Path::new("-") {
            Ok(loader.load_with(&self.file, read)?)
        } else {
            Ok(loader.load(&self.file)?)
        }
    }
}
