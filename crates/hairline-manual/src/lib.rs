//! Keeps the manual true. Its samples are this crate's doctests, and its
//! figures are drawn here from results of the library.

#![forbid(unsafe_code)]

#[path = "../../hairline-scene/src/svg/canvas.rs"]
mod canvas;
mod chart;
mod drawing;
mod figures;
#[cfg(doctest)]
mod samples;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use hairline_scene::{Loader, Scene, printable};

/// A picture of the manual, as it should be on disk.
#[derive(Debug)]
pub struct Figure {
    /// Where it is kept.
    pub path: PathBuf,
    /// What the library draws today.
    pub svg: String,
}

/// The folder that holds the README.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Draws every figure, and writes none.
pub fn draw_figures() -> Result<Vec<Figure>, Box<dyn Error>> {
    let demo = Scene::load(root().join("scenes/demo.json"))?;
    let level = Loader::new()
        .one_way("class=ledge".parse()?)
        .sensor("class=coin".parse()?)
        .load(root().join("scenes/level.tmx"))?;
    let sheet = fs::read(root().join("scenes/knight.png"))?;
    let atlas = fs::read(root().join("scenes/knight.json"))?;
    let performance = fs::read_to_string(root().join("docs/performance.md"))?;

    let figure = |name: &str, svg| Figure {
        path: root().join("docs/images").join(name),
        svg,
    };
    Ok(vec![
        figure("demo.svg", demo.to_svg()?),
        figure("level.svg", level.to_svg()?),
        figure("verdicts.svg", figures::verdicts()?),
        figure("shadows.svg", figures::shadows()?),
        figure("push.svg", figures::push()?),
        figure("parts.svg", figures::parts()?),
        figure("slide.svg", figures::slide()?),
        figure("knight.svg", figures::knight(&sheet, &atlas)?),
        figure("speed.svg", chart::draw(&performance)),
    ])
}
