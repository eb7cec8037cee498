//! See and feel the separating axis theorem, in a window or a browser.

mod canvas;
mod demos;
mod painter;
mod panel;
#[path = "../../hairline-cli/src/selection.rs"]
mod selection;
mod window;

use std::path::{Path, PathBuf};

use clap::Parser;
use hairline_scene::printable;
use macroquad::prelude as mq;

use demos::{Demo, Name, Outcome, Source};
use window::Window;

/// See and feel the separating axis theorem.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A scene, Tiled map or LDtk project to run through. It is reloaded when it changes
    file: Option<PathBuf>,
    /// The scene to start in
    #[arg(long, value_name = "NAME")]
    scene: Option<Name>,
    /// Save a picture of the scene and leave
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    #[command(flatten)]
    selection: selection::Selection,
    /// Log the state whenever it changes, as the web page does to its console
    #[arg(long, hide = true)]
    log: bool,
}

fn fail(cause: impl std::fmt::Display) -> ! {
    mq::error!("error: {}", printable(&cause.to_string()));
    std::process::exit(2)
}

fn main() {
    let args = if cfg!(target_arch = "wasm32") {
        Args::parse_from(["", "--log"])
    } else {
        Args::parse()
    };
    let source = Source {
        file: args.file.clone(),
        loader: args.selection.loader(),
    };
    let name = args.scene.unwrap_or(if args.file.is_some() {
        Name::Level
    } else {
        Name::Axes
    });
    let demo = name
        .open(&source, macroquad::miniquad::date::now)
        .unwrap_or_else(|error| fail(error));

    const NO_DISPLAY: &str = "there is no display to open a window on; `hairline check FILE --svg OUT` draws a scene without one";
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        fail(NO_DISPLAY);
    }
    // miniquad panics when it cannot open a window.
    std::panic::set_hook(Box::new(|_| fail(NO_DISPLAY)));
    let settings = mq::Conf {
        window_title: "Hairline".to_owned(),
        window_width: 1000,
        window_height: 700,
        high_dpi: true,
        ..Default::default()
    };
    macroquad::Window::from_config(settings, async move {
        drop(std::panic::take_hook());
        run(&args, source, name, demo)
            .await
            .unwrap_or_else(|error| fail(error));
    });
}

async fn run(args: &Args, source: Source, name: Name, demo: Box<dyn Demo>) -> Outcome {
    let (mut window, mut logged) = (Window::new(source, name, demo)?, String::new());
    for frame in 0u64.. {
        window.frame(if args.screenshot.is_some() {
            1.0 / 60.0
        } else {
            mq::get_frame_time().into()
        })?;
        if let Some(path) = args.screenshot.as_ref().filter(|_| frame == 40) {
            return save_screen(path)
                .map_err(|error| format!("{}: cannot write: {error}", path.display()).into());
        }
        if args.log && std::mem::replace(&mut logged, window.summary()) != logged {
            mq::info!("{}", logged);
        }
        mq::next_frame().await;
    }
    Ok(())
}

fn save_screen(path: &Path) -> Outcome {
    let (image, mut bytes) = (mq::get_screen_data(), Vec::new());
    let rows = image.bytes.chunks(4 * image.width()).rev();
    let pixels: Vec<u8> = rows
        .flat_map(|row| row.chunks(4).flat_map(|pixel| &pixel[..3]))
        .copied()
        .collect();
    let mut encoder = png::Encoder::new(&mut bytes, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(std::fs::write(path, bytes)?)
}
