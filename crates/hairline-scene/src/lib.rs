//! Files in and out for [`hairline`]: scene JSON, Tiled maps, LDtk projects,
//! sprite outlines and SVG.
//!
//! ```
//! use hairline::{Body, Shape, Walker};
//! use hairline_scene::Loader;
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
//! let loader = Loader::new().one_way("class=ledge".parse()?);
//! let level = loader.load("scenes/level.tmx")?;
//! let (mut world, _ids) = level.to_world()?;
//! let spawn = level.marker("spawn").ok_or("no spawn point")?.position;
//! let player = world.insert(Body::new(Shape::rect(10.0, 14.0)?).at(spawn))?;
//! let mut walker = Walker::new(player, [0.0, -1.0]);
//! assert!(walker.step(&mut world, [2.0, 40.0])?.is_on_floor());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod choice;
mod diagnostic;
mod error;
mod files;
mod fill;
mod flaws;
mod format;
mod instance;
mod json;
mod label;
mod ldtk;
mod level;
mod limits;
mod loader;
mod names;
mod scene;
mod selection;
mod sprite;
mod svg;
mod text;
mod tiled;

pub use diagnostic::{Diagnostic, DiagnosticKind};
pub use error::Error;
pub use instance::Instance;
pub use label::Label;
pub use loader::Loader;
pub use scene::{Entry, Level, Marker, Scene};
pub use selection::{Candidate, Selector};
pub use sprite::{Atlas, Frame, HitBox, Tracer};
// For the command and the playground, and no part of the API.
#[doc(hidden)]
pub use text::{printable, printable_json};
