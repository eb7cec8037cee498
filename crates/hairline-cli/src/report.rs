//! What `check` prints.

use hairline::{Relation, VectorLevel};
use hairline_scene::{Entry, Scene, Selector, printable, printable_json};
use serde::{Serialize, Serializer};

/// A longer name pushes the rest of its own row along, and widens no other.
const MAX_COLUMN_WIDTH: usize = 40;

#[derive(Serialize)]
pub struct Report {
    bodies: Vec<Body>,
    pairs: Vec<Pair>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Diagnostic {
    kind: String,
    message: String,
    subjects: Vec<String>,
    suggestions: Vec<String>,
}

impl From<hairline_scene::Diagnostic> for Diagnostic {
    fn from(diagnostic: hairline_scene::Diagnostic) -> Self {
        Self {
            kind: diagnostic.kind.to_string(),
            message: diagnostic.message,
            subjects: texts(&diagnostic.subjects),
            suggestions: texts(&diagnostic.suggestions),
        }
    }
}

fn texts(selectors: &[Selector]) -> Vec<String> {
    selectors.iter().map(Selector::to_string).collect()
}

#[derive(Serialize)]
struct Body {
    name: String,
    area: f32,
    bounds: [f32; 4],
}

#[derive(Serialize)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    #[serde(serialize_with = "as_word")]
    pub relation: Relation,
    pub depth: f32,
    pub push: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<f32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sensor: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub may_be_longer: bool,
}

fn as_word<S: Serializer>(relation: &Relation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(relation)
}

/// Four decimals at most, unless that would show a small number as zero.
fn short(value: f32) -> String {
    let text = format!("{value:.4}");
    if value != 0.0 && value.abs() < 1e-3 {
        format!("{value:.1e}")
    } else {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl Body {
    fn new(index: usize, entry: Entry) -> Self {
        let bounds = entry.body.placed().bounds();
        let mut name = entry.label.name;
        if name.is_empty() {
            name = format!("#{index}");
        }
        Self {
            name,
            area: entry.body.shape().area(),
            bounds: [
                bounds.min().x,
                bounds.min().y,
                bounds.max().x,
                bounds.max().y,
            ],
        }
    }
}

impl Report {
    pub fn new(scene: Scene, pairs: Vec<Pair>) -> Self {
        let mut bodies = Vec::new();
        for (index, entry) in scene.entries.into_iter().enumerate() {
            bodies.push(Body::new(index, entry));
        }
        let diagnostics = scene.diagnostics.into_iter().map(Diagnostic::from);
        Self {
            bodies,
            pairs,
            warnings: scene.warnings,
            choices: scene.choices,
            diagnostics: diagnostics.collect(),
        }
    }

    pub fn has_solid_overlap(&self) -> bool {
        self.pairs
            .iter()
            .any(|pair| pair.relation == Relation::Overlapping && !pair.sensor)
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        Ok(printable_json(&serde_json::to_string(self)?) + "\n")
    }

    pub fn to_table(&self) -> String {
        let mut lines: Vec<String> = self
            .choices
            .iter()
            .map(|choice| printable(choice))
            .collect();
        if !self.pairs.is_empty() {
            lines.extend(self.pair_lines());
        }
        for warning in &self.warnings {
            lines.push(format!("warning: {}", printable(warning)));
        }
        lines.push(self.summary());
        lines.join("\n") + "\n"
    }

    fn pair_lines(&self) -> Vec<String> {
        let heading = ["a", "b", "relation", "depth", "push on a"];
        let mut rows = vec![heading.map(str::to_owned)];
        rows.extend(self.pairs.iter().map(|pair| self.row(pair)));

        let mut widths = [0; 5];
        for row in &rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().clamp(*width, MAX_COLUMN_WIDTH);
            }
        }
        let [a_width, b_width, relation_width, depth_width, _] = widths;
        let mut lines = Vec::new();
        for [a, b, relation, depth, push] in rows {
            lines.push(format!(
                "{a:a_width$}  {b:b_width$}  {relation:relation_width$}  {depth:>depth_width$}  {push}"
            ));
        }
        lines
    }

    fn row(&self, pair: &Pair) -> [String; 5] {
        let mut push = match pair.distance {
            Some(gap) => format!("gap of {}", short(gap)),
            None => format!("({}, {})", short(pair.push[0]), short(pair.push[1])),
        };
        if pair.sensor {
            push += "  sensor";
        }
        if pair.may_be_longer {
            push += "  may not be the shortest";
        }
        [
            printable(&self.bodies[pair.a].name),
            printable(&self.bodies[pair.b].name),
            pair.relation.to_string(),
            short(pair.depth),
            push,
        ]
    }

    fn summary(&self) -> String {
        let bodies = match self.bodies.len() {
            1 => "1 body".to_owned(),
            count => format!("{count} bodies"),
        };
        let overlapping = self.count(Relation::Overlapping);
        let touching = self.count(Relation::Touching);
        let near = match self.count(Relation::Apart) {
            0 => String::new(),
            count => format!(", {count} near"),
        };
        let level = VectorLevel::active();
        format!("{bodies}: {overlapping} overlapping, {touching} touching{near} (on {level})")
    }

    fn count(&self, relation: Relation) -> usize {
        self.pairs
            .iter()
            .filter(|pair| pair.relation == relation)
            .count()
    }
}
