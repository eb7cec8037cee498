//! The Markdown table, and the check that rivals did the same work.

use hairline::VectorLevel;

use crate::timing::Score;

/// Which way up a row's ratio is printed.
#[derive(Clone, Copy)]
pub enum Ratio {
    /// The other's time over ours.
    Speedup,
    /// Our time over the other's.
    Cost,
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
    println!("| Row | Against | Ours | Theirs | Ratio | Our count | Theirs |");
    println!("| --- | --- | --: | --: | --: | --: | --: |");
}

/// Prints a line against the fastest of the rivals.
pub fn line(row: &str, ours: Score, rivals: &[Rival], ratio: Ratio) {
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
    let ratio = match ratio {
        Ratio::Speedup => format!("{speedup:.2}×"),
        Ratio::Cost => format!("{:.2}× the time", 1.0 / speedup),
    };
    println!(
        "| {row} | {name} | {:.1} | {:.1} | {ratio} | {} | {} |",
        ours.nanoseconds, score.nanoseconds, ours.count, score.count
    );
}

/// Prints a figure that has no rival.
pub fn lone_figure(row: &str, figure: &str) {
    println!("| {row} | | {figure} | | | | |");
}
