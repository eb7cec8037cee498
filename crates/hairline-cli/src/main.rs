//! The `hairline` command.

mod args;
mod check;
mod output;
mod random;
mod report;
mod selection;
mod trace;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use hairline_scene::{Scene, printable};

use args::Command;

type Outcome = Result<ExitCode, Box<dyn Error>>;

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        tell("error: ", &error.to_string());
        ExitCode::from(2)
    })
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Convert { input, output } => {
            let scene = input.load()?;
            for choice in &scene.choices {
                tell("", choice);
            }
            for warning in &scene.warnings {
                tell("warning: ", warning);
            }
            save(&scene, &output)
        }
        Command::Trace(args) => save(&trace::scene(&args)?, &args.output),
        Command::Random {
            bodies,
            seed,
            output,
        } => save(&random::scene(bodies, seed)?, &output),
    }
}

/// Says something on standard error, if anyone is there to hear it.
fn tell(prefix: &str, text: &str) {
    let _ = writeln!(io::stderr(), "{prefix}{}", printable(text));
}

fn save(scene: &Scene, output: &args::Output) -> Outcome {
    output::write(&output.path, &scene.to_json()).map(|()| ExitCode::SUCCESS)
}
