//! The keys that a scene offers, and those that are held.

/// It opens a scene afresh, if that offers [`Control::restart`].
pub const RESTART_KEY: char = 'n';
pub const ESCAPE_KEY: char = '\u{1b}';

/// A key, and its button on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Control {
    pub key: char,
    pub label: &'static str,
    /// For a phone.
    pub short_label: &'static str,
    pub is_on: bool,
    /// Whether it is pressed while the other thumb holds another.
    pub is_for_right_thumb: bool,
}

impl Control {
    pub fn new(key: char, label: &'static str) -> Self {
        Self {
            key,
            label,
            short_label: label,
            is_on: false,
            is_for_right_thumb: false,
        }
    }

    pub fn or_short(self, short_label: &'static str) -> Self {
        Self {
            short_label,
            ..self
        }
    }

    pub fn lit_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    pub fn for_right_thumb(self) -> Self {
        Self {
            is_for_right_thumb: true,
            ..self
        }
    }

    pub fn restart() -> Self {
        Self::new(RESTART_KEY, "Start again").or_short("Reset")
    }

    /// The two that [`Keys::turn`] reads.
    pub fn turns() -> [Self; 2] {
        [
            Self::new('q', "Turn left").or_short("Turn ↺"),
            Self::new('e', "Turn right").or_short("Turn ↻"),
        ]
    }
}

/// The keys and buttons that are held.
pub struct Keys(pub Vec<char>);

impl Keys {
    /// −1, 0 or 1.
    pub fn between(&self, negative: char, positive: char) -> f32 {
        f32::from(self.0.contains(&positive)) - f32::from(self.0.contains(&negative))
    }

    /// The radians to turn by in this tick.
    pub fn turn(&self) -> f32 {
        const RADIANS_PER_TICK: f32 = 0.03;
        RADIANS_PER_TICK * self.between('q', 'e')
    }
}
