//! Counts what was chosen, and why.

use std::collections::BTreeMap;

use super::role::Role;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    Object,
    Cell,
}

#[derive(Default)]
pub(super) struct Summary {
    tallies: BTreeMap<Heading, Tally>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Heading {
    /// Only the layer's own name, since an LDtk project has the same layers in
    /// every level.
    layer: String,
    role: Option<Role>,
    reason: String,
    unit: Unit,
}

struct Tally {
    /// How many others were started before it.
    order: usize,
    count: usize,
}

impl Summary {
    pub fn add(
        &mut self,
        layer: &str,
        role: Option<Role>,
        reason: String,
        unit: Unit,
        count: usize,
    ) {
        let heading = Heading {
            layer: layer.to_owned(),
            role,
            reason,
            unit,
        };
        let order = self.tallies.len();
        self.tallies
            .entry(heading)
            .or_insert(Tally { order, count: 0 })
            .count += count;
    }

    /// A line for each heading, in the order in which they were first added.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.tallies.len()];
        for (heading, &Tally { order, count }) in &self.tallies {
            let Heading { layer, reason, .. } = heading;
            let role = match heading.role {
                Some(role) => role.to_string(),
                None => "not solid".to_owned(),
            };
            let unit = match heading.unit {
                Unit::Object => "object",
                Unit::Cell => "cell",
            };
            let plural = if count == 1 { "" } else { "s" };
            lines[order] = format!("{role}: {count} {unit}{plural} of layer {layer:?} ({reason})");
        }
        lines
    }
}
