//! The playground, driven by events as a user would, without a window.

mod gestures;
mod levels;
mod scenes;
mod screens;

use hairline::{Rect, Vec2};
use hairline_scene::Loader;

use crate::canvas::{Canvas, Colour};
use crate::demos::{DemoName, Source};
use crate::playground::{Playground, TICK};
use crate::recognizer::{Event, Pointer};

const LAPTOP: Vec2 = Vec2::new(1366.0, 680.0);
const PHONE: Vec2 = Vec2::new(375.0, 667.0);
const PHONE_ON_ITS_SIDE: Vec2 = Vec2::new(667.0, 320.0);
const SMALL_PHONE: Vec2 = Vec2::new(320.0, 480.0);
const SCREENS: [Vec2; 4] = [LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE];

const FINGER: Pointer = Pointer::Finger(0);
const THUMB: Pointer = Pointer::Finger(1);

struct User {
    playground: Playground,
}

impl User {
    fn new(scene: DemoName, screen: Vec2) -> Self {
        let source = Source::new(None, Loader::new());
        let playground = Playground::new(scene, source, || 0.0, screen).unwrap();
        Self { playground }
    }

    fn send(&mut self, events: &[Event]) {
        self.playground.handle(events).unwrap();
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.playground.advance(TICK).unwrap();
        }
    }

    /// Gives the status that first has the words, within so many frames.
    #[track_caller]
    fn wait_for(&mut self, words: &str, frames: u32) -> String {
        for _ in 0..frames {
            if self.status().contains(words) {
                return self.status();
            }
            self.wait(1);
        }
        panic!("never saw {words:?}, and ended with {:?}", self.status());
    }

    fn key(&mut self, key: char) {
        self.send(&[Event::KeyDown(key), Event::KeyUp(key)]);
    }

    fn status(&self) -> String {
        self.playground.demo().status()
    }

    fn stage(&self) -> Rect {
        self.playground.layout().stage
    }

    fn on_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.playground.view(self.stage()).to_screen(point.into())
    }

    /// The middle of the button whose caption has the words.
    #[track_caller]
    fn button(&self, words: &str) -> Vec2 {
        let buttons = self.playground.layout().buttons;
        let found = buttons.iter().find(|button| button.caption.contains(words));
        found.expect(words).area.center()
    }

    #[track_caller]
    fn tap_button(&mut self, words: &str) {
        self.send(&[Event::Down(FINGER, self.button(words)), Event::Up(FINGER)]);
    }

    /// These two take points of the world.
    fn tap(&mut self, at: impl Into<Vec2>) {
        self.send(&[Event::Down(FINGER, self.on_screen(at)), Event::Up(FINGER)]);
    }

    fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) {
        let down = Event::Down(FINGER, self.on_screen(from));
        let along = Event::Move(FINGER, self.on_screen(to));
        self.send(&[down, along, Event::Up(FINGER)]);
    }

    /// Doubles the spread of two fingers about a point of the screen.
    fn pinch_open(&mut self, about: Vec2) {
        let arm = Vec2::new(20.0, 0.0);
        self.send(&[Event::Down(FINGER, about - arm)]);
        self.wait(3);
        self.send(&[
            Event::Down(THUMB, about + arm),
            Event::Move(FINGER, about - arm * 2.0),
            Event::Move(THUMB, about + arm * 2.0),
            Event::Up(THUMB),
            Event::Up(FINGER),
        ]);
    }

    fn picture(&self) -> Picture {
        let stage = self.stage();
        let view = self.playground.view(stage);
        let mut picture = Picture {
            visible: Rect::from_corners(view.to_world(stage.min()), view.to_world(stage.max())),
            pixel: 1.0 / view.scale,
            points: Vec::new(),
            labels: Vec::new(),
        };
        self.playground.demo().draw(&mut picture);
        picture
    }

    /// The point of the world that a label belongs at.
    #[track_caller]
    fn label(&self, text: &str) -> Vec2 {
        let labels = self.picture().labels;
        labels.iter().find(|(own, _)| own == text).expect(text).1
    }
}

/// A canvas that only takes notes.
struct Picture {
    visible: Rect,
    pixel: f32,
    points: Vec<Vec2>,
    labels: Vec<(String, Vec2)>,
}

impl Canvas for Picture {
    fn fill(&mut self, points: &[Vec2], _: Colour, _: f32) {
        self.points.extend(points);
    }

    fn line(&mut self, points: &[Vec2], _: f32, _: Colour) {
        self.points.extend(points);
    }

    fn label(&mut self, at: Vec2, text: &str, _: Colour) {
        self.labels.push((text.to_owned(), at));
    }

    fn visible(&self) -> Rect {
        self.visible
    }

    fn pixel(&self) -> f32 {
        self.pixel
    }
}
