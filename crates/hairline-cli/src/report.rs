//! What `check` prints.

use std::fmt::Write;

use hairline::{Relation, VectorLevel};
use hairline_scene::{Scene, printable};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct Report {
    bodies: Vec<Body>,
    pairs: Vec<Pair>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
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

impl Report {
    pub fn new(scene: Scene, pairs: Vec<Pair>) -> Self {
        let body = |(index, entry): (usize, hairline_scene::Entry)| {
            let (bounds, name) = (entry.body.placed().bounds(), entry.label.name);
            let bounds = [
                bounds.min().x,
                bounds.min().y,
                bounds.max().x,
                bounds.max().y,
            ];
            Body {
                name: if name.is_empty() {
                    format!("#{index}")
                } else {
                    name
                },
                area: entry.body.shape().area(),
                bounds,
            }
        };
        Self {
            bodies: scene.entries.into_iter().enumerate().map(body).collect(),
            pairs,
            warnings: scene.warnings,
            choices: scene.choices,
        }
    }

    pub fn has_solid_overlap(&self) -> bool {
        self.pairs
            .iter()
            .any(|pair| pair.relation == Relation::Overlapping && !pair.sensor)
    }

    /// JSON leaves some control characters as they are, and this does not.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string(self)?;
        Ok((0x7f..0xa0)
            .filter_map(char::from_u32)
            .fold(json, |json, c| {
                if json.contains(c) {
                    json.replace(c, &format!("\\u{:04x}", c as u32))
                } else {
                    json
                }
            })
            + "\n")
    }

    pub fn to_table(&self) -> String {
        let row = |pair: &Pair| {
            let name = |index: usize| printable(&self.bodies[index].name);
            let push = pair.distance.map_or(
                format!("({}, {})", short(pair.push[0]), short(pair.push[1])),
                |gap| format!("gap of {}", short(gap)),
            );
            let notes = [
                (pair.sensor, "  sensor"),
                (pair.may_be_longer, "  may not be the shortest"),
            ]
            .map(|(applies, note)| if applies { note } else { "" });
            [
                name(pair.a),
                name(pair.b),
                pair.relation.to_string(),
                short(pair.depth),
                push + &notes.concat(),
            ]
        };
        let rows: Vec<[String; 5]> =
            [["a", "b", "relation", "depth", "push on a"].map(str::to_owned)]
                .into_iter()
                .chain(self.pairs.iter().map(row))
                .collect();
        let [wa, wb, wr, wd] = [0, 1, 2, 3].map(|column| {
            rows.iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
                .min(40)
        });
        let mut text: String = self
            .choices
            .iter()
            .map(|choice| printable(choice) + "\n")
            .collect();
        for [a, b, relation, depth, push] in rows.iter().filter(|_| !self.pairs.is_empty()) {
            let _ = writeln!(
                text,
                "{a:wa$}  {b:wb$}  {relation:wr$}  {depth:>wd$}  {push}"
            );
        }
        text.extend(
            self.warnings
                .iter()
                .map(|warning| format!("warning: {}\n", printable(warning))),
        );
        let count = |relation| {
            self.pairs
                .iter()
                .filter(|pair| pair.relation == relation)
                .count()
        };
        let near = Some(count(Relation::Apart))
            .filter(|&count| count > 0)
            .map_or(String::new(), |count| format!(", {count} near"));
        let (bodies, level) = (
            if self.bodies.len() == 1 {
                "body"
            } else {
                "bodies"
            },
            VectorLevel::active(),
        );
        let _ = writeln!(
            text,
            "{} {bodies}: {} overlapping, {} touching{near} (on {level})",
            self.bodies.len(),
            count(Relation::Overlapping),
            count(Relation::Touching)
        );
        text
    }
}
