//! Finds a scene's pairs.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use hairline::{BodyKind, Filter, Relation};
use hairline_scene::Scene;
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::Check;
use crate::report::{Pair, Report};
use crate::{Outcome, output};

/// The gaps and steps of a level are flaws if they are under a pixel.
const HAIRLINE: f32 = 1.0;

/// Thousands of bodies on one spot make more pairs than anyone can read, or memory can hold.
const MAX_PAIRS: usize = 500_000;

pub fn run(args: &Check) -> Outcome {
    // It shows on a terminal only, and only once the work has proved long.
    let progress = ProgressBar::new_spinner()
        .with_message("reading")
        .with_style(ProgressStyle::with_template("{spinner} {msg} {elapsed}")?);
    progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    let shown = progress.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(400));
        if let Some(progress) = shown.upgrade().filter(|progress| !progress.is_finished()) {
            progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
            progress.enable_steady_tick(Duration::from_millis(100));
        }
    });
    let work = || -> Result<_, Box<dyn std::error::Error>> {
        let mut scene = args.input.load()?;
        let places = places(&scene, args, &progress)?;
        progress.set_message(format!("measuring {} pairs", places.len()));
        let pairs = places
            .into_iter()
            .map(|pair| measure(&scene, pair))
            .collect();
        if !scene.choices.is_empty() {
            progress.set_message("looking for flaws");
            let flaws = scene.flaws(HAIRLINE);
            scene.warnings.extend(flaws);
        }
        progress.set_message("writing");
        let picture = args.svg.as_ref().map(|_| scene.to_svg()).transpose()?;
        Ok((Report::new(scene, pairs), picture))
    };
    let result = work();
    progress.finish_and_clear();

    let (report, picture) = result?;
    if let Some((path, picture)) = args.svg.as_ref().zip(picture) {
        output::write(path, &picture)?;
    }
    if args.svg.as_deref() != Some(Path::new("-")) {
        output::write(
            Path::new("-"),
            &if args.json {
                report.to_json()?
            } else {
                report.to_table()
            },
        )?;
    }
    Ok(ExitCode::from(u8::from(
        args.strict && report.has_solid_overlap(),
    )))
}

/// The places of the entries in each pair, in order. All are found before any is measured, so that too many
/// are refused quickly.
fn places(
    scene: &Scene,
    args: &Check,
    progress: &ProgressBar,
) -> Result<Vec<[usize; 2]>, Box<dyn std::error::Error>> {
    let (world, ids) = scene.to_world()?;
    let (indices, mut places): (BTreeMap<_, _>, _) =
        (ids.iter().copied().zip(0..).collect(), Vec::new());
    for (a, &id) in ids.iter().enumerate() {
        let first = world.body(id)?;
        let is_wanted = |other, body: &hairline::Body| {
            indices[&other] > a
                && (args.all || first.kind() != BodyKind::Fixed || body.kind() != BodyKind::Fixed)
        };
        if first.is_enabled() {
            let filter = Filter::ALL.met_by(id).when(&is_wanted);
            let near = world.within(first.placed(), args.gaps.unwrap_or(0.0), filter);
            places.extend(near.iter().map(|other| [a, indices[other]]));
        }
        if places.len() > MAX_PAIRS {
            let file = args.input.file.display();
            return Err(format!(
                "{file}: there are more than {MAX_PAIRS} pairs, which is the limit"
            )
            .into());
        } else if a % 64 == 0 || ids.len() < 1000 {
            progress.set_message(format!("body {a} of {}, {} pairs", ids.len(), places.len()));
        }
    }
    places.sort_unstable();
    Ok(places)
}

fn measure(scene: &Scene, [a, b]: [usize; 2]) -> Pair {
    let [first, second] = [a, b].map(|place| &scene.entries[place].body);
    let contact = first.placed().contact(second.placed());
    Pair {
        a,
        b,
        relation: contact.map_or(Relation::Apart, |contact| contact.relation()),
        depth: contact.map_or(0.0, |contact| contact.depth),
        push: contact.map_or([0.0; 2], |contact| contact.push().into()),
        distance: contact
            .is_none()
            .then(|| first.placed().distance(second.placed())),
        sensor: first.is_sensor() || second.is_sensor(),
        may_be_longer: contact.is_some_and(|contact| !contact.is_shortest),
    }
}
