//! Which part of a scene is on the stage.

use hairline::{Rect, Vec2};

use crate::geometry::{center_within, scale_to_fit};

const LEAST_ZOOM: f32 = 0.05;
const GREATEST_ZOOM: f32 = 200.0;

/// The share of the user's pan that is left after a frame in which a followed
/// body has moved.
const PAN_KEPT: f32 = 0.9;

/// What a scene asks to be shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// All of this rectangle, as large as it fits.
    Fit(Rect),
    /// A point in the middle, at `scale` pixels to a unit, with as little as
    /// possible of what is outside `bounds`.
    Follow {
        target: Vec2,
        scale: f32,
        bounds: Rect,
    },
}

/// A map between the world and the screen.
#[derive(Clone, Copy)]
pub struct View {
    /// The point of the world at the screen's top left corner.
    origin: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

impl View {
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.scale
    }

    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.origin + point / self.scale
    }
}

/// The user's zoom and pan, on top of a scene's framing.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub zoom: f32,
    /// In pixels.
    pub pan: Vec2,
}

impl Camera {
    pub const HOME: Self = Self {
        zoom: 1.0,
        pan: Vec2::ZERO,
    };

    pub fn view(self, framing: Framing, stage: Rect) -> View {
        let (center, scale) = match framing {
            Framing::Fit(area) => {
                let scale = self.zoom * scale_to_fit(area.size(), stage.size());
                (area.center(), scale)
            }
            Framing::Follow {
                target,
                scale,
                bounds,
            } => {
                let scale = self.zoom * scale;
                (center_within(bounds, target, stage.size() / scale), scale)
            }
        };
        View {
            origin: center - (stage.center() + self.pan) / scale,
            scale,
        }
    }

    /// Zooms about a point of the screen, or about the body that is followed,
    /// which would otherwise leave the stage.
    pub fn zoom_by(&mut self, factor: f32, about: Vec2, framing: Framing, stage: Rect) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, GREATEST_ZOOM);
        if let Framing::Fit(_) = framing {
            let arm = about - stage.center();
            self.pan = arm + (self.pan - arm) * (zoom / self.zoom);
        }
        self.zoom = zoom;
    }

    /// Takes back some of the pan, so that a body that is followed comes into
    /// view again.
    pub fn ease_back(&mut self) {
        self.pan *= PAN_KEPT;
        if self.pan.length() < 1.0 {
            self.pan = Vec2::ZERO;
        }
    }
}
