//! The flags that choose what collides in a level. The playground has them too.

use hairline_scene::{Loader, Selector};

#[derive(clap::Args)]
pub struct Selection {
    /// What is solid in a level: layer=NAME, class=NAME, property=NAME[:VALUE], value=NAME-OR-NUMBER or tile-shapes
    #[arg(long, value_name = "S")]
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is help text")]
    solid: Vec<Selector>,
    /// What is a sensor in a level
    #[arg(long, value_name = "S")]
    sensor: Vec<Selector>,
    /// What is solid only from above in a level
    #[arg(long, value_name = "S")]
    one_way: Vec<Selector>,
    /// Read only this level or world of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Selection {
    pub fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        for selector in &self.solid {
            loader = loader.solid(selector.clone());
        }
        for selector in &self.sensor {
            loader = loader.sensor(selector.clone());
        }
        for selector in &self.one_way {
            loader = loader.one_way(selector.clone());
        }
        if let Some(name) = &self.level {
            loader = loader.level(name);
        }
        loader
    }
}
