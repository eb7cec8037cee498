//! LDtk projects. The crates for them are stale, and only a few of their keys
//! matter here.

mod custom_data;
mod definitions;
mod layout;
mod level;
mod overhang;
mod tiles;

pub(crate) use layout::Wanted;
pub(crate) use level::read;

use crate::error::Result;
use crate::json::Node;

/// Two numbers, each 0 if it is left out.
fn pair(node: Node, [x, y]: [&str; 2]) -> Result<[f64; 2]> {
    let x = node.or_default(x, Node::number)?;
    let y = node.or_default(y, Node::number)?;
    Ok([x.into(), y.into()])
}
