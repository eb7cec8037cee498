//! Hairline against its peers. `hairline-bench [--quick] [ROW]...` prints a table of ratios.
//!
//! `--quick` runs each row once at a small size. Its times mean nothing, but its counts are checked.

mod accuracy;
mod box2d;
mod calls;
mod casts;
mod concave;
mod crowd;
mod files;
mod frames;
mod horde;
mod hostile;
mod levels;
mod pairs;
mod parry;
mod peak;
mod rectangles;
mod table;
mod timing;
mod walking;
mod worst;

#[path = "../../hairline/examples/textbook.rs"]
mod textbook;

use std::process::ExitCode;

use timing::Effort;

#[global_allocator]
static ALLOCATOR: hairline_oracle::CountingAllocator = hairline_oracle::CountingAllocator;

type Row = (&'static str, fn(Effort));

const ROWS: &[Row] = &[
    ("overlaps", pairs::overlaps),
    ("peak", peak::kernel),
    ("contact", pairs::contact),
    ("batches", pairs::batches),
    ("manifold", pairs::manifold),
    ("boxes", pairs::boxes),
    ("round", pairs::round),
    ("distance", pairs::distance),
    ("large", pairs::large),
    ("concave", concave::overlaps),
    ("concave-contact", concave::contact),
    ("build", concave::build),
    ("rectangles", rectangles::one_against_many),
    ("crowd", frames::crowd),
    ("threads", frames::threads),
    ("million", frames::million),
    ("rest", frames::at_rest),
    ("hertz", frames::sixty_hertz),
    ("hostile", hostile::layouts),
    ("drift", hostile::drift),
    ("rays", casts::rays),
    ("cast", casts::pairs),
    ("walking", walking::walking),
    ("horde", horde::chasers),
    ("horde-hertz", horde::sixty_hertz),
    ("levels", levels::level_size),
    ("loading", files::loading),
    ("refusals", files::refusals),
    ("snapshot", levels::snapshot),
    ("calls", calls::table),
    ("terrain", worst::terrain),
    ("outlines", worst::outlines),
    ("heaps", worst::crowds),
    ("rollback", worst::rollback),
    ("accuracy", accuracy::table),
];

fn main() -> ExitCode {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--quick");
    let effort = if flags.is_empty() {
        Effort::Full
    } else {
        Effort::Quick
    };
    if let Some(unknown) = names
        .iter()
        .find(|name| ROWS.iter().all(|(known, _)| known != name))
    {
        let known: Vec<&str> = ROWS.iter().map(|(name, _)| *name).collect();
        eprintln!(
            "There is no row {unknown:?}. The rows are: {}.",
            known.join(", ")
        );
        return ExitCode::from(2);
    }
    // Rows run on this thread alone, unless they make a pool of their own.
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool exists yet");
    table::header();
    for (_, run) in ROWS
        .iter()
        .filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        run(effort);
    }
    ExitCode::SUCCESS
}
