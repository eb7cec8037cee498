//! Tells taps, drags and pinches apart, for every scene.
//!
//! A finger that lands could become any of the three, so nothing is reported
//! until it lifts, travels, or is joined by another.

use hairline::Vec2;

use crate::gesture::Gesture;
use crate::layout::Layout;

/// How far a tap may wander, in pixels. A finger rolls as it presses.
const FINGER_SLOP: f32 = 8.0;
const MOUSE_SLOP: f32 = 3.0;

/// The zoom of one notch of the wheel.
const WHEEL_ZOOM: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// The mouse, with its left button.
    Mouse,
    /// The mouse, with its right or middle button.
    MousePan,
    Finger(u64),
}

/// What a device did. Positions are on the screen, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Down(Pointer, Vec2),
    Move(Pointer, Vec2),
    Up(Pointer),
    /// The system has taken a touch for itself.
    Cancel(Pointer),
    /// Notches, which are positive for zooming in.
    Wheel(f32),
    KeyDown(char),
    KeyUp(char),
    /// What is held now will never be reported as released.
    FocusLost,
}

/// What the user means by anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A key, or its button on the screen.
    Press(char),
    Gesture(Gesture),
    Pan(Vec2),
    Zoom {
        about: Vec2,
        factor: f32,
    },
}

/// What a pointer that is down is doing.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It went down on a button or a bar, and holds the key under it, if any.
    OnBar(Option<char>),
    Undecided,
    Dragging,
    Panning,
    /// Once its partner lifts, it does nothing until it lifts too.
    Pinching,
}

struct Held {
    pointer: Pointer,
    start: Vec2,
    at: Vec2,
    role: Role,
}

#[derive(Default)]
pub struct Recognizer {
    pointers: Vec<Held>,
    keys: Vec<char>,
    mouse: Vec2,
    commands: Vec<Command>,
}

impl Recognizer {
    /// The keys that are down, on the keyboard or on the screen.
    pub fn held_keys(&self) -> Vec<char> {
        let mut keys = self.keys.clone();
        for held in &self.pointers {
            if let Role::OnBar(Some(key)) = held.role {
                keys.push(key);
            }
        }
        keys
    }

    pub fn interpret(&mut self, event: Event, layout: &Layout) -> Vec<Command> {
        match event {
            Event::Down(pointer, at) => self.press(pointer, at, layout),
            Event::Move(Pointer::Mouse, at) => self.move_mouse(at, layout),
            Event::Move(pointer, at) => self.move_held(pointer, at, layout),
            Event::Up(pointer) => self.release(pointer),
            Event::Cancel(pointer) => self.cancel(pointer),
            Event::Wheel(notches) => self.commands.push(Command::Zoom {
                about: self.mouse,
                factor: WHEEL_ZOOM.powf(notches),
            }),
            // A key that is held repeats.
            Event::KeyDown(key) if self.keys.contains(&key) => {}
            Event::KeyDown(key) => {
                self.keys.push(key);
                self.commands.push(Command::Press(key));
            }
            Event::KeyUp(key) => self.keys.retain(|&held| held != key),
            Event::FocusLost => {
                self.keys.clear();
                while let Some(held) = self.pointers.last() {
                    self.cancel(held.pointer);
                }
            }
        }
        std::mem::take(&mut self.commands)
    }

    fn press(&mut self, pointer: Pointer, at: Vec2, layout: &Layout) {
        // In case its last release never came.
        self.cancel(pointer);
        let role = if pointer == Pointer::MousePan {
            Role::Panning
        } else if !layout.is_on_stage(at) {
            let key = layout.key_at(at);
            self.commands.extend(key.map(Command::Press));
            Role::OnBar(key)
        } else if self.begin_pinch() {
            Role::Pinching
        } else {
            Role::Undecided
        };
        self.pointers.push(Held {
            pointer,
            start: at,
            at,
            role,
        });
    }

    /// Turns the pointers on the stage into a pinch. Returns whether there are
    /// any.
    fn begin_pinch(&mut self) -> bool {
        let mut has_partner = false;
        for held in &mut self.pointers {
            if held.role == Role::Dragging {
                self.commands.push(Command::Gesture(Gesture::DragCancel));
            }
            if matches!(held.role, Role::Undecided | Role::Dragging | Role::Pinching) {
                held.role = Role::Pinching;
                has_partner = true;
            }
        }
        has_partner
    }

    fn move_mouse(&mut self, at: Vec2, layout: &Layout) {
        self.mouse = at;
        if self.pointers.is_empty() && layout.is_on_stage(at) {
            self.commands.push(Command::Gesture(Gesture::Hover(at)));
        }
        self.move_held(Pointer::Mouse, at, layout);
        self.move_held(Pointer::MousePan, at, layout);
    }

    fn move_held(&mut self, pointer: Pointer, at: Vec2, layout: &Layout) {
        let partner = self.pinch_partner(pointer);
        let Some(index) = self.index_of(pointer) else {
            return;
        };
        let held = &mut self.pointers[index];
        let before = std::mem::replace(&mut held.at, at);
        let slop = match pointer {
            Pointer::Finger(_) => FINGER_SLOP,
            _ => MOUSE_SLOP,
        };
        if held.role == Role::Undecided && at.distance(held.start) > slop {
            held.role = Role::Dragging;
            let start = Gesture::DragFrom(held.start);
            self.commands.push(Command::Gesture(start));
        }
        match held.role {
            // A thumb can slide from Left to Right without lifting.
            Role::OnBar(_) => held.role = Role::OnBar(layout.key_at(at)),
            Role::Undecided => {}
            Role::Dragging => self.commands.push(Command::Gesture(Gesture::DragTo(at))),
            Role::Panning => self.commands.push(Command::Pan(at - before)),
            Role::Pinching => {
                if let Some(partner) = partner {
                    self.pinch(partner, before, at);
                }
            }
        }
    }

    /// Where the other finger of a pinch is. Only the first two count.
    fn pinch_partner(&self, pointer: Pointer) -> Option<Vec2> {
        let mut pinching = self
            .pointers
            .iter()
            .filter(|held| held.role == Role::Pinching);
        let first = pinching.next()?;
        let second = pinching.next()?;
        if first.pointer == pointer {
            Some(second.at)
        } else if second.pointer == pointer {
            Some(first.at)
        } else {
            None
        }
    }

    /// Keeps the point between two fingers between them, as one of them moves.
    fn pinch(&mut self, partner: Vec2, before: Vec2, after: Vec2) {
        let spread_before = partner.distance(before).max(FINGER_SLOP);
        let spread_after = partner.distance(after).max(FINGER_SLOP);
        self.commands.push(Command::Pan((after - before) * 0.5));
        self.commands.push(Command::Zoom {
            about: partner.lerp(after, 0.5),
            factor: spread_after / spread_before,
        });
    }

    fn release(&mut self, pointer: Pointer) {
        let Some(held) = self.take(pointer) else {
            return;
        };
        match held.role {
            Role::Undecided => self
                .commands
                .push(Command::Gesture(Gesture::Tap(held.start))),
            Role::Dragging => self.commands.push(Command::Gesture(Gesture::DragEnd)),
            _ => {}
        }
    }

    fn cancel(&mut self, pointer: Pointer) {
        if let Some(held) = self.take(pointer)
            && held.role == Role::Dragging
        {
            self.commands.push(Command::Gesture(Gesture::DragCancel));
        }
    }

    fn take(&mut self, pointer: Pointer) -> Option<Held> {
        let index = self.index_of(pointer)?;
        Some(self.pointers.remove(index))
    }

    fn index_of(&self, pointer: Pointer) -> Option<usize> {
        self.pointers
            .iter()
            .position(|held| held.pointer == pointer)
    }
}
