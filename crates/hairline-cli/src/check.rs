//! Finds a scene's pairs.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use hairline::{Body, BodyKind, Filter, Relation};
use hairline_scene::Scene;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::args::Check;
use crate::report::{Pair, Report};
use crate::{Outcome, output};

/// The gaps and steps of a level are flaws if they are under a pixel.
const FLAW_SIZE: f32 = 1.0;

/// Thousands of bodies on one spot make more pairs than anyone can read, or
/// memory can hold.
const MAX_PAIRS: usize = 500_000;

pub fn run(args: &Check) -> Outcome {
    let progress = spinner()?;
    let examined = examine(args, &progress);
    progress.finish_and_clear();
    let (report, picture) = examined?;

    let standard_output = Path::new("-");
    if let (Some(path), Some(picture)) = (&args.svg, picture) {
        output::write(path, &picture)?;
    }
    if args.svg.as_deref() != Some(standard_output) {
        let text = if args.json {
            report.to_json()?
        } else {
            report.to_table()
        };
        output::write(standard_output, &text)?;
    }
    let has_failed = args.strict && report.has_solid_overlap();
    Ok(ExitCode::from(u8::from(has_failed)))
}

/// It shows on a terminal only, and only once the work has proved long.
fn spinner() -> Result<ProgressBar, Box<dyn Error>> {
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}")?;
    let progress = ProgressBar::hidden().with_style(style);
    let later = progress.downgrade();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(400));
        if let Some(progress) = later.upgrade()
            && !progress.is_finished()
        {
            progress.set_draw_target(ProgressDrawTarget::stderr());
            progress.enable_steady_tick(Duration::from_millis(100));
        }
    });
    Ok(progress)
}

/// The report, and the picture if one was asked for.
fn examine(
    args: &Check,
    progress: &ProgressBar,
) -> Result<(Report, Option<String>), Box<dyn Error>> {
    progress.set_message("reading");
    let mut scene = args.input.load()?;
    let found = find_pairs(&scene, args, progress)?;

    progress.set_message(format!("measuring {} pairs", found.len()));
    let pairs = found.iter().map(|&[a, b]| measure(&scene, a, b)).collect();

    let is_level = !scene.choices.is_empty();
    if is_level {
        progress.set_message("looking for flaws");
        scene.warn_of_flaws(FLAW_SIZE);
    }

    progress.set_message("writing");
    let picture = match args.svg {
        Some(_) => Some(scene.to_svg()?),
        None => None,
    };
    Ok((Report::new(scene, pairs), picture))
}

/// The indices of the entries in each pair, in order. All are found before any
/// is measured, so that too many are refused quickly.
fn find_pairs(
    scene: &Scene,
    args: &Check,
    progress: &ProgressBar,
) -> Result<Vec<[usize; 2]>, Box<dyn Error>> {
    let (world, ids) = scene.to_world()?;
    let indices: BTreeMap<_, usize> = ids.iter().copied().zip(0..).collect();
    let reach = args.gaps.unwrap_or(0.0);

    let mut pairs = Vec::new();
    for (a, &id) in ids.iter().enumerate() {
        let first = world.body(id)?;
        if !first.is_enabled() {
            continue;
        }
        let is_wanted = |other, second: &Body| {
            let are_fixed = first.kind() == BodyKind::Fixed && second.kind() == BodyKind::Fixed;
            indices[&other] > a && (args.all || !are_fixed)
        };
        let filter = Filter::ALL.met_by(id).when(&is_wanted);
        for other in world.within(first.placed(), reach, filter) {
            pairs.push([a, indices[&other]]);
        }
        if pairs.len() > MAX_PAIRS {
            let file = args.input.file.display();
            let cause = format!("there are more than {MAX_PAIRS} pairs, which is the limit");
            return Err(format!("{file}: {cause}").into());
        }
        // In a large scene, a message for each body would cost more than its
        // query.
        if a % 64 == 0 || ids.len() < 1000 {
            progress.set_message(format!("body {a} of {}, {} pairs", ids.len(), pairs.len()));
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

fn measure(scene: &Scene, a: usize, b: usize) -> Pair {
    let first = &scene.entries[a].body;
    let second = &scene.entries[b].body;
    let mut pair = Pair {
        a,
        b,
        relation: Relation::Apart,
        depth: 0.0,
        push: [0.0; 2],
        distance: None,
        sensor: first.is_sensor() || second.is_sensor(),
        may_be_longer: false,
    };
    match first.placed().contact(second.placed()) {
        Some(contact) => {
            pair.relation = contact.relation();
            pair.depth = contact.depth;
            pair.push = contact.push().into();
            pair.may_be_longer = !contact.is_shortest;
        }
        None => pair.distance = Some(first.placed().distance(second.placed())),
    }
    pair
}
