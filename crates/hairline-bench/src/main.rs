//! Hairline against its peers. `hairline-bench [--quick] [ROW]...` prints a table of ratios.
//!
//! `--quick` runs each row once at a small size. Its times mean nothing, but its counts are checked.

mod box2d;
mod concave;
mod pairs;
mod parry;
mod rectangles;
mod table;
mod timing;

#[path = "../../hairline/examples/textbook.rs"]
mod textbook;

use std::process::ExitCode;

use timing::Effort;

type Row = (&'static str, fn(Effort));

const ROWS: &[Row] = &[
    ("overlaps", pairs::overlaps),
    ("contact", pairs::contact),
    ("manifold", pairs::manifold),
    ("boxes", pairs::boxes),
    ("round", pairs::round),
    ("distance", pairs::distance),
    ("large", pairs::large),
    ("concave", concave::overlaps),
    ("build", concave::build),
    ("rectangles", rectangles::one_against_many),
];

fn main() -> ExitCode {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--quick");
    let effort = if flags.is_empty() { Effort::Full } else { Effort::Quick };
    if let Some(unknown) = names.iter().find(|name| ROWS.iter().all(|(known, _)| known != name)) {
        let known: Vec<&str> = ROWS.iter().map(|(name, _)| *name).collect();
        eprintln!("There is no row {unknown:?}. The rows are: {}.", known.join(", "));
        return ExitCode::from(2);
    }
    table::header();
    for (_, run) in
        ROWS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        run(effort);
    }
    ExitCode::SUCCESS
}
