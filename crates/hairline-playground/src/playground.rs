//! The state of the playground: a scene, the camera and time. It knows nothing
//! of windows.

use hairline::{Rect, Vec2};
use hairline_scene::printable;

use crate::camera::{Camera, Framing, View};
use crate::demos::{
    Clock, Control, Demo, DemoName, DroppedFile, Keys, Notice, RESTART_KEY, Setup, Source,
};
use crate::gesture::Gesture;
use crate::layout::{Contents, Layout, MENU_KEY, PAUSE_KEY, RESET_VIEW_KEY, STEP_KEY};
use crate::outcome::Outcome;
use crate::recognizer::{Command, Event, Recognizer};
use crate::text::{Metrics, Style};

/// The seconds of one step of a scene.
pub const TICK: f64 = 1.0 / 60.0;
/// After a longer hitch, a scene does not try to catch up.
const MAX_TICKS_OWED: f64 = 4.0;
/// A frame this much shorter than a tick still gets one. Otherwise the jitter
/// of a 60 Hz display would give some frames none, and the next ones two.
const JITTER: f64 = 0.1 * TICK;

/// A frame that has spent this long on ticks makes no more.
const MAX_CATCHING_UP: f64 = 0.5 * TICK;

pub struct Playground {
    setup: Setup,
    scene: DemoName,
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
    has_started: bool,
}

impl Playground {
    pub fn new(scene: DemoName, source: Source, clock: Clock, screen: Vec2) -> Outcome<Self> {
        let metrics = Metrics::new()?;
        let setup = Setup {
            source,
            clock,
            stage_size: Layout::stage_on(screen, &metrics).size(),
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
            has_started: false,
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

    fn notice(&self) -> Option<Notice<'_>> {
        match &self.open_error {
            Some(error) => Some(Notice::Error(error)),
            None => self.demo.notice(),
        }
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
            summary += &format!(" [{}]", notice.text());
        }
        summary
    }

    pub fn resize(&mut self, screen: Vec2) -> Outcome {
        if screen == self.screen {
            return Ok(());
        }
        self.screen = screen;
        self.setup.stage_size = Layout::stage_on(screen, &self.metrics).size();
        // A page learns its size only in its first frame.
        if !self.has_started || self.demo.should_fit(self.setup.stage_size) {
            self.demo.fit(self.setup.stage_size)?;
        }
        Ok(())
    }

    pub fn handle(&mut self, events: &[Event]) -> Outcome {
        // Most frames have none, and need not be laid out for them.
        if events.is_empty() {
            return Ok(());
        }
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
                if !matches!(gesture, Gesture::Hover(_)) {
                    self.open_error = None;
                }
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
        if let Some((scene, source)) = self.scene_for(key) {
            self.open(scene, source);
            return Ok(());
        }
        let is_animated = self.scene.is_animated();
        match key {
            MENU_KEY => {}
            RESET_VIEW_KEY => self.camera = Camera::HOME,
            PAUSE_KEY => self.is_paused = is_animated && !self.is_paused,
            STEP_KEY => {
                self.is_paused = is_animated;
                self.tick(&Keys(self.recognizer.held_keys()))?;
            }
            _ => {
                self.tapped.push(key);
                self.demo.press(key)?;
            }
        }
        Ok(())
    }

    /// The scene that a key opens, if any.
    fn scene_for(&self, key: char) -> Option<(DemoName, Source)> {
        let is_restart = key == RESTART_KEY && self.demo.controls().contains(&Control::restart());
        match DemoName::with_key(key) {
            Some(scene) => Some((scene, self.setup.source.clone())),
            None if is_restart => Some((self.scene, self.setup.source.clone())),
            None => Some((self.scene, self.demo.source_for(key)?)),
        }
    }

    /// Runs through the level among some files.
    pub fn drop_files(&mut self, files: Vec<DroppedFile>) {
        self.open(DemoName::Level, self.setup.source.with_dropped(files));
    }

    /// If a level cannot be read, the scene stays as it is, and says why.
    fn open(&mut self, scene: DemoName, source: Source) {
        let setup = Setup {
            source,
            ..self.setup
        };
        match scene.open(&setup) {
            Ok(demo) => self.demo = demo,
            Err(error) => {
                self.open_error = Some(format!("Not opened: {}", printable(&error.to_string())));
                return;
            }
        }
        self.open_error = None;
        self.setup = setup;
        self.scene = scene;
        self.camera = Camera::HOME;
        self.is_paused = false;
        self.is_menu_open = false;
    }

    /// Lets some seconds pass. A scene that cannot keep up slows down, and does
    /// not fall behind.
    pub fn advance(&mut self, seconds: f64) -> Outcome {
        self.demo.reload_if_changed()?;
        self.has_started = true;
        self.seconds_owed = (self.seconds_owed + seconds).min(MAX_TICKS_OWED * TICK);
        let clock = self.setup.clock;
        let start = clock();
        while self.seconds_owed > TICK - JITTER {
            let mut held = self.recognizer.held_keys();
            held.append(&mut self.tapped);
            let keys = Keys(held);
            self.demo.hold(&keys);
            if !self.is_paused {
                self.tick(&keys)?;
            }
            self.seconds_owed -= TICK;
            if clock() - start > MAX_CATCHING_UP {
                self.seconds_owed = 0.0;
            }
        }
        Ok(())
    }

    fn tick(&mut self, keys: &Keys) -> Outcome {
        let before = self.demo.framing();
        self.demo.tick(keys)?;
        if matches!(before, Framing::Follow { .. }) && self.demo.framing() != before {
            self.camera.ease_back();
        }
        Ok(())
    }
}
