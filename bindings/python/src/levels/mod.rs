//! The work behind `hairline2d.levels`. Its settings are in `levels.py`.

pub mod contents;
pub mod loader;
pub mod scene;
pub mod sprites;
