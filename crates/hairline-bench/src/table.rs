//! The Markdown table, and the check that rivals did the same work.

use hairline::VectorLevel;

use crate::timing::Score;

/// What a ratio should reach.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The other's time over ours.
    AtLeast(f64),
    /// Our time over the other's.
    AtMost(f64),
    /// Our time over the other's, for scale only.
    Cost,
    /// The other's time over ours, for scale only.
    None,
}

/// A rival's result, and how many more or fewer hits than ours it may report, as a share of ours.
#[derive(Clone, Copy)]
pub struct Rival {
    pub name: &'static str,
    pub score: Score,
    pub leeway: f64,
}

impl Rival {
    /// One that rounds, so may differ on the rare pair that all but touches.
    pub fn close(name: &'static str, score: Score) -> Self {
        Self {
            name,
            score,
            leeway: 0.002,
        }
    }

    /// Box2D also reports shapes that miss by up to 0.02.
    pub fn box2d(name: &'static str, score: Score) -> Self {
        Self {
            name,
            score,
            leeway: 0.06,
        }
    }

    /// One that does other work, so that its count says nothing.
    pub fn unlike(name: &'static str, score: Score) -> Self {
        Self {
            name,
            score,
            leeway: f64::INFINITY,
        }
    }
}

pub fn header() {
    println!(
        "Vector instructions: {}. Times are in nanoseconds per item.\n",
        VectorLevel::active()
    );
    println!("| Row | Against | Ours | Theirs | Ratio | Target | Our count | Theirs |");
    println!("| --- | --- | --: | --: | --: | --: | --: | --: |");
}

/// Prints a line against the fastest of the rivals.
pub fn line(row: &str, ours: Score, rivals: &[Rival], goal: Goal) {
    assert!(ours.count > 0, "{row}: nothing was found");
    for Rival {
        name,
        score,
        leeway,
    } in rivals
    {
        let allowed = (leeway * ours.count as f64).ceil();
        assert!(
            ours.count.abs_diff(score.count) as f64 <= allowed,
            "{row}: {} against {} from {name}",
            ours.count,
            score.count
        );
    }
    let fastest = rivals
        .iter()
        .min_by(|a, b| a.score.nanoseconds.total_cmp(&b.score.nanoseconds));
    let Rival { name, score, .. } = fastest.expect("a row has a rival");
    let speedup = score.nanoseconds / ours.nanoseconds;
    let (ratio, target) = match goal {
        Goal::AtLeast(target) => (
            format!("{speedup:.2}×"),
            format!("{target}×{}", missed(speedup < target)),
        ),
        Goal::AtMost(target) => (
            format!("{:.2}× the time", 1.0 / speedup),
            format!("≤ {target}×{}", missed(1.0 / speedup > target)),
        ),
        Goal::Cost => (format!("{:.2}× the time", 1.0 / speedup), String::new()),
        Goal::None => (format!("{speedup:.2}×"), String::new()),
    };
    println!(
        "| {row} | {name} | {:.1} | {:.1} | {ratio} | {target} | {} | {} |",
        ours.nanoseconds, score.nanoseconds, ours.count, score.count
    );
}

pub fn missed(is_missed: bool) -> &'static str {
    if is_missed { ", missed" } else { "" }
}
