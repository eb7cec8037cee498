//! Writes the manual's figures afresh.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    for figure in hairline_manual::draw_figures()? {
        fs::write(figure.path, figure.svg)?;
    }
    Ok(())
}
