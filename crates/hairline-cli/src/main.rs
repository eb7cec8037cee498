//! The `hairline` command.

mod args;
mod check;
mod output;
mod random;
mod report;
mod selection;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use hairline::Body;
use hairline_scene::{Entry, Scene, Tracer, printable};

use args::{Command, Trace, read};

type Outcome = Result<ExitCode, Box<dyn Error>>;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(&args),
        Command::Convert { input, output } => input.load().and_then(|scene| {
            scene.choices.iter().for_each(|choice| tell("", choice));
            scene
                .warnings
                .iter()
                .for_each(|warning| tell("warning: ", warning));
            save(&scene, &output)
        }),
        Command::Trace(args) => trace(&args),
        Command::Random {
            bodies,
            seed,
            output,
        } => random::scene(bodies, seed)
            .map_err(Box::from)
            .and_then(|scene| save(&scene, &output)),
    };
    outcome.unwrap_or_else(|error| {
        tell("error: ", &error.to_string());
        ExitCode::from(2)
    })
}

/// Says something on standard error, if anyone is there to hear it.
fn tell(prefix: &str, text: &str) {
    let _ = writeln!(io::stderr(), "{prefix}{}", printable(text));
}

fn save(scene: &Scene, output: &args::Output) -> Outcome {
    output::write(&output.path, &scene.to_json()).map(|()| ExitCode::SUCCESS)
}

fn trace(
    Trace {
        sprite,
        tolerance,
        max_points,
        threshold,
        output,
    }: &Trace,
) -> Outcome {
    let tracer = Tracer::new()
        .with_threshold(*threshold)
        .with_tolerance(*tolerance);
    let tracer = max_points.map_or(tracer, |count| tracer.with_max_points(count));
    let bytes = read(sprite)
        .map_err(|error| format!("{}: cannot read the file: {error}", sprite.display()))?;
    let shape = tracer
        .trace_png(&bytes)
        .map_err(|error| format!("{}: {error}", sprite.display()))?;
    save(
        &Scene::from_iter([Entry::new(
            sprite.file_stem().unwrap_or_default().to_string_lossy(),
            Body::new(shape),
        )]),
        output,
    )
}
