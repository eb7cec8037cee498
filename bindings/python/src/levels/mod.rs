//! The work behind `hairline2d.levels`. Its settings are in `levels.py`.

pub mod loader;
pub mod scene;
pub mod sprites;
