//! The state of the playground: a scene, the camera and time. It knows nothing
//! of windows.

use hairline::{Rect, Vec2};
use hairline_scene::printable;

use crate::camera::{Camera, Framing, View};
use crate::demos::{Clock, Demo, DroppedFile, Keys, Name, Outcome, Setup, Source};
use crate::gesture::{Command, Event, Recognizer};
use crate::layout::{Contents, Layout, MENU_KEY, PAUSE_KEY, RESET_VIEW_KEY, STEP_KEY};
use crate::text::{Metrics, Style};

/// The seconds of one step of a scene.
pub const TICK: f64 = 1.0 / 60.0;
/// After a longer hitch, a scene does not try to catch up.
const MAX_TICKS_OWED: f64 = 4.0;
/// A frame this much shorter than a tick still gets one. Otherwise the jitter
/// of a 60 Hz display would give some frames none, and the next ones two.
const JITTER: f64 = 0.1 * TICK;

pub struct Playground {
    setup: Setup,
    scene: Name,
    demo: Box<dyn Demo>,
    metrics: Metrics,
    screen: Vec2,
    recognizer: Recognizer,
    camera: Camera,
    is_paused: bool,
    is_menu_open: bool,
    /// Why a level could not be opened.
    open_error: Option<String>,
    /// Keys that went down since the last tick. They count as held for one, so
    /// that a quick tap on Left still moves.
    tapped: Vec<char>,
    seconds_owed: f64,
}

impl Playground {
    pub fn new(scene: Name, source: Source, clock: Clock, screen: Vec2) -> Outcome<Self> {
        let metrics = Metrics::new()?;
        let setup = Setup {
            source,
            clock,
            stage: Layout::stage_on(screen, &metrics).size(),
        };
        Ok(Self {
            demo: scene.open(&setup)?,
            setup,
            scene,
            metrics,
            screen,
            recognizer: Recognizer::default(),
            camera: Camera::HOME,
            is_paused: false,
            is_menu_open: false,
            open_error: None,
            tapped: Vec::new(),
            seconds_owed: 0.0,
        })
    }

    pub fn demo(&self) -> &dyn Demo {
        &*self.demo
    }

    pub fn layout(&self) -> Layout {
        let contents = Contents {
            scene: self.scene,
            status: self.demo.status(),
            controls: self.demo.controls(),
            notice: self.notice(),
            is_paused: self.scene.is_animated().then_some(self.is_paused),
            is_view_moved: self.camera != Camera::HOME,
            is_menu_open: self.is_menu_open,
        };
        Layout::new(self.screen, &self.metrics, &contents)
    }

    pub fn style(&self, layout: &Layout) -> Style<'_> {
        Style {
            metrics: &self.metrics,
            size: layout.text_size,
        }
    }

    pub fn view(&self, stage: Rect) -> View {
        self.camera.view(self.demo.framing(), stage)
    }

    fn notice(&self) -> Option<&str> {
        self.open_error.as_deref().or(self.demo.notice())
    }

    /// The state in words, for checks that drive the real window.
    pub fn summary(&self) -> String {
        let mut summary = format!("{:?}", self.scene);
        if self.is_paused {
            summary += " paused";
        }
        if self.is_menu_open {
            summary += " menu";
        }
        let Camera { zoom, pan } = self.camera;
        summary += &format!(" zoom {zoom:.1} pan {pan:.0}: {}", self.demo.status());
        if let Some(notice) = self.notice() {
            summary += &format!(" [{notice}]");
        }
        summary
    }

    pub fn resize(&mut self, screen: Vec2) -> Outcome {
        if screen == self.screen {
            return Ok(());
        }
        self.screen = screen;
        self.setup.stage = Layout::stage_on(screen, &self.metrics).size();
        self.demo.resize(self.setup.stage)
    }

    pub fn handle(&mut self, events: &[Event]) -> Outcome {
        let mut layout = self.layout();
        for &event in events {
            for command in self.recognizer.interpret(event, &layout) {
                self.obey(command, layout.stage)?;
                // A key can open the menu or bring other buttons.
                if let Command::Press(_) = command {
                    layout = self.layout();
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command, stage: Rect) -> Outcome {
        match command {
            Command::Press(key) => self.press(key)?,
            Command::Gesture(gesture) => {
                let view = self.view(stage);
                self.demo.gesture(gesture.map(|at| view.to_world(at)))?;
            }
            Command::Pan(shift) => self.camera.pan += shift,
            Command::Zoom { about, factor } => {
                let framing = self.demo.framing();
                self.camera.zoom_by(factor, about, framing, stage);
            }
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        self.open_error = None;
        self.is_menu_open = key == MENU_KEY && !self.is_menu_open;
        if let Some(scene) = Name::with_key(key) {
            // A file can have been spoilt since the playground was started.
            if let Err(error) = self.open(scene, self.setup.source.clone()) {
                self.open_error = Some(printable(&error.to_string()));
            }
            return Ok(());
        }
        let is_animated = self.scene.is_animated();
        match key {
            MENU_KEY => {}
            RESET_VIEW_KEY => self.camera = Camera::HOME,
            PAUSE_KEY => self.is_paused = is_animated && !self.is_paused,
            STEP_KEY => {
                self.is_paused = is_animated;
                self.tick()?;
            }
            _ => {
                self.tapped.push(key);
                self.demo.press(key)?;
            }
        }
        Ok(())
    }

    /// Runs through the level among some files. If they hold none, the scene
    /// stays as it is.
    pub fn drop_files(&mut self, files: Vec<DroppedFile>) {
        let source = self.setup.source.with_dropped(files);
        let opened = self.open(Name::Level, source);
        self.open_error = opened.err().map(|error| printable(&error.to_string()));
    }

    fn open(&mut self, scene: Name, source: Source) -> Outcome {
        let setup = Setup {
            source,
            ..self.setup
        };
        self.demo = scene.open(&setup)?;
        self.setup = setup;
        self.scene = scene;
        self.camera = Camera::HOME;
        self.is_paused = false;
        self.is_menu_open = false;
        Ok(())
    }

    /// Lets some seconds pass. A scene that cannot keep up slows down, and does
    /// not fall behind.
    pub fn advance(&mut self, seconds: f64) -> Outcome {
        self.demo.reload_if_changed()?;
        if self.is_paused {
            self.tapped.clear();
            return Ok(());
        }
        self.seconds_owed = (self.seconds_owed + seconds).min(MAX_TICKS_OWED * TICK);
        let clock = self.setup.clock;
        let start = clock();
        while self.seconds_owed > TICK - JITTER {
            self.tick()?;
            self.seconds_owed -= TICK;
            if clock() - start > 0.5 * TICK {
                self.seconds_owed = 0.0;
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Outcome {
        let mut keys = self.recognizer.held_keys();
        keys.append(&mut self.tapped);
        let before = self.demo.framing();
        self.demo.tick(&Keys(keys))?;
        if matches!(before, Framing::Follow { .. }) && self.demo.framing() != before {
            self.camera.ease_back();
        }
        Ok(())
    }
}
