//! Pictures in SVG.

mod canvas;
#[cfg(test)]
mod chart;
#[cfg(test)]
mod figures;
mod picture;
