//! The command, run as a user runs it.

mod command;
mod levels;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hairline"));
    command
        .args(args.split(' '))
        .current_dir(ROOT)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn run(args: &str, input: &str) -> (i32, String, String) {
    let mut child = command(args).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn report(args: &str, input: &str) -> Value {
    serde_json::from_str(&run(args, input).1).unwrap()
}
