//! Reads the mouse, the fingers, the keys and dropped files from macroquad.

use hairline::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use macroquad::prelude as mq;

use crate::demos::{DroppedFile, ESCAPE_KEY};
use crate::recognizer::{Event, Pointer};

/// What miniquad reports for one notch of a wheel. A touchpad gives less.
const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    120.0
};

/// Takes events one by one and in order. Polling once a frame would lose a tap
/// that is shorter than a frame.
pub struct Devices {
    subscriber: usize,
    events: Vec<Event>,
}

impl Devices {
    pub fn new() -> Self {
        mq::simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            events: Vec::new(),
        }
    }

    /// What has happened since the last frame.
    pub fn events(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.events)
    }

    pub fn dropped_files(&self) -> Vec<DroppedFile> {
        let mut files = Vec::new();
        for file in mq::get_dropped_files() {
            if let Some(path) = file.path
                && let Some(bytes) = file.bytes
            {
                files.push(DroppedFile { path, bytes });
            }
        }
        files
    }
}

impl EventHandler for Devices {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Move(Pointer::Mouse, logical(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if let Some(pointer) = pointer_of(button) {
            self.events.push(Event::Down(pointer, logical(x, y)));
        }
    }

    /// On X11, macroquad also sends this for a button that is still down when
    /// the mouse comes back into the window. The drag then ends there.
    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        self.events.extend(pointer_of(button).map(Event::Up));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // A flick on a touchpad comes as many large events.
        self.events
            .push(Event::Wheel((y / WHEEL_NOTCH).clamp(-1.0, 1.0)));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let finger = Pointer::Finger(id);
        self.events.push(match phase {
            TouchPhase::Started => Event::Down(finger, logical(x, y)),
            TouchPhase::Moved => Event::Move(finger, logical(x, y)),
            TouchPhase::Ended => Event::Up(finger),
            TouchPhase::Cancelled => Event::Cancel(finger),
        });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _is_repeat: bool) {
        // Ctrl+R and the like are the browser's.
        let is_shortcut = modifiers.ctrl || modifiers.alt || modifiers.logo;
        if !is_shortcut {
            self.events.extend(char_of(key).map(Event::KeyDown));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _modifiers: KeyMods) {
        self.events.extend(char_of(key).map(Event::KeyUp));
    }

    fn window_minimized_event(&mut self) {
        self.events.push(Event::FocusLost);
    }
}

/// Events come in physical pixels.
fn logical(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y) / mq::screen_dpi_scale()
}

fn pointer_of(button: MouseButton) -> Option<Pointer> {
    match button {
        MouseButton::Left => Some(Pointer::Mouse),
        MouseButton::Right | MouseButton::Middle => Some(Pointer::MousePan),
        MouseButton::Unknown => None,
    }
}

fn char_of(key: KeyCode) -> Option<char> {
    match key {
        KeyCode::Escape => Some(ESCAPE_KEY),
        KeyCode::Left => Some('a'),
        KeyCode::Right => Some('d'),
        KeyCode::Up => Some('w'),
        KeyCode::Down => Some('s'),
        // The codes that fit a byte are ASCII.
        _ => {
            let code = u8::try_from(key as u16).ok()?;
            Some(code.to_ascii_lowercase().into())
        }
    }
}
