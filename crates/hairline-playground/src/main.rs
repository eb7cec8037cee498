//! See and feel the separating axis theorem, in a window or a browser.
//!
//! Events go from `devices` through the `recognizer` to the `playground`, which
//! holds one of the `demos` and a `camera`. `layout` places the bars around the
//! stage, and `painter` draws it all. Only this file, `devices` and `painter`
//! need a window, so the rest is tested without one.

mod camera;
mod canvas;
mod demos;
mod devices;
mod geometry;
mod gesture;
mod labels;
mod layout;
mod outcome;
mod painter;
mod playground;
mod recognizer;
#[path = "../../hairline-cli/src/selection.rs"]
mod selection;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Parser;
use hairline::Vec2;
use hairline_scene::printable;
use macroquad::miniquad::date::now;
use macroquad::prelude as mq;

use demos::{DemoName, Source};
use devices::Devices;
use outcome::Outcome;
use painter::Painter;
use playground::{Playground, TICK};

const WINDOW_SIZE: Vec2 = Vec2::new(1000.0, 700.0);

/// By this frame, what falls at the start of a scene has landed.
const SCREENSHOT_FRAME: u64 = 40;

const NO_DISPLAY: &str = "there is no display to open a window on; \
                          `hairline check FILE --svg OUT` draws a scene without one";

/// See and feel the separating axis theorem.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A scene, Tiled map or LDtk project to run through. It is reloaded when it changes
    file: Option<PathBuf>,
    /// The scene to start in
    #[arg(long, value_name = "NAME")]
    scene: Option<DemoName>,
    /// Save a picture of the scene and leave
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    #[command(flatten)]
    selection: selection::Selection,
    /// Log the state whenever it changes, as the web page does to its console
    #[arg(long, hide = true)]
    log: bool,
}

fn fail(cause: impl Display) -> ! {
    mq::error!("error: {}", printable(&cause.to_string()));
    std::process::exit(2)
}

fn main() {
    let args = if cfg!(target_arch = "wasm32") {
        Args::parse_from(["", "--log"])
    } else {
        Args::parse()
    };
    let scene = match args.scene {
        Some(scene) => scene,
        None if args.file.is_some() => DemoName::Level,
        None => DemoName::Axes,
    };
    let source = Source::new(args.file.clone(), args.selection.loader());
    // A bad file is reported before any window opens.
    let playground = Playground::new(scene, source, now, WINDOW_SIZE);
    let playground = playground.unwrap_or_else(|error| fail(error));

    let has_display = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    if cfg!(target_os = "linux") && !has_display {
        fail(NO_DISPLAY);
    }
    // miniquad panics when it cannot open a window.
    std::panic::set_hook(Box::new(|_| fail(NO_DISPLAY)));
    let settings = mq::Conf {
        window_title: "Hairline".to_owned(),
        window_width: WINDOW_SIZE.x as i32,
        window_height: WINDOW_SIZE.y as i32,
        high_dpi: true,
        ..Default::default()
    };
    macroquad::Window::from_config(settings, async move {
        drop(std::panic::take_hook());
        if let Err(error) = run(&args, playground).await {
            fail(error);
        }
    });
}

async fn run(args: &Args, mut playground: Playground) -> Outcome {
    let mut devices = Devices::new();
    let mut painter = Painter::new()?;
    let mut logged = String::new();
    for frame in 0.. {
        playground.resize(Vec2::new(mq::screen_width(), mq::screen_height()))?;
        let files = devices.dropped_files();
        if !files.is_empty() {
            playground.drop_files(files);
        }
        let events = devices.events();
        if args.screenshot.is_some() {
            // The picture depends on neither the mouse nor the machine's speed.
            playground.advance(TICK)?;
        } else {
            playground.handle(&events)?;
            playground.advance(mq::get_frame_time().into())?;
        }

        let layout = playground.layout();
        let view = playground.view(layout.stage);
        painter.paint(playground.demo(), view, &layout, playground.style(&layout));

        if let Some(path) = &args.screenshot
            && frame == SCREENSHOT_FRAME
        {
            let saved = save_screen(path);
            return saved
                .map_err(|error| format!("{}: cannot write: {error}", path.display()).into());
        }
        if args.log {
            let summary = playground.summary();
            if summary != logged {
                mq::info!("{}", summary);
                logged = summary;
            }
        }
        mq::next_frame().await;
    }
    Ok(())
}

fn save_screen(path: &Path) -> Outcome {
    let image = mq::get_screen_data();
    // The screen's rows run upwards, and its alpha means nothing.
    let mut pixels = Vec::new();
    for row in image.bytes.chunks(4 * image.width()).rev() {
        for pixel in row.chunks(4) {
            pixels.extend_from_slice(&pixel[..3]);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(std::fs::write(path, bytes)?)
}
