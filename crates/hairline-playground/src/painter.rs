//! Draws through macroquad. Lines have soft edges of their own, so they are smooth on any driver.

use hairline::{Rect, Vec2};
use macroquad::prelude as mq;

use crate::canvas::{Canvas, Colour, PAPER};

pub const TEXT_SIZE: u16 = 15;

pub struct Painter {
    font: mq::Font,
    mesh: mq::Mesh,
    /// The point of the world at the screen's top left corner.
    pub origin: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

pub fn colour([r, g, b]: Colour) -> mq::Color {
    mq::Color::from_rgba(r, g, b, 255)
}

impl Painter {
    pub fn new() -> Result<Self, macroquad::Error> {
        let mut font = mq::load_ttf_font_from_bytes(dejavu::sans::regular())?;
        font.set_filter(mq::FilterMode::Linear);
        Ok(Self {
            font,
            mesh: mq::Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            },
            origin: Vec2::ZERO,
            scale: 1.0,
        })
    }

    pub fn flush(&mut self) {
        mq::draw_mesh(&self.mesh);
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// A triangle fan in screen coordinates, with an opacity at each corner.
    fn fan(&mut self, corners: &[(Vec2, f32)], tint: Colour) {
        if self.mesh.indices.len() + 3 * corners.len() > 4500 {
            self.flush();
        }
        let first = self.mesh.vertices.len() as u16;
        self.mesh.vertices.extend(corners.iter().map(|&(at, a)| {
            mq::Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, mq::Color { a, ..colour(tint) })
        }));
        self.mesh.indices.extend(
            (2..corners.len() as u16)
                .flat_map(|corner| [first, first + corner - 1, first + corner]),
        );
    }

    /// A solid core, with a fringe a pixel wide on each side.
    fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, tint: Colour) {
        let (across, core, alpha) = (
            (to - from).normalize_or_zero().perp(),
            (0.5 * width - 0.5).max(0.0),
            width.min(1.0),
        );
        for [(inner, a), (outer, b)] in [
            [(-core - 1.0, 0.0), (-core, alpha)],
            [(-core, alpha), (core, alpha)],
            [(core, alpha), (core + 1.0, 0.0)],
        ] {
            self.fan(
                &[
                    (from + across * inner, a),
                    (to + across * inner, a),
                    (to + across * outer, b),
                    (from + across * outer, b),
                ],
                tint,
            );
        }
    }

    pub fn width_of(&self, text: &str) -> f32 {
        mq::measure_text(text, Some(&self.font), TEXT_SIZE, 1.0).width
    }

    /// `at` is the left end of the text's middle, on the screen.
    pub fn label(&mut self, at: Vec2, text: &str, tint: Colour) {
        self.flush();
        let style = mq::TextParams {
            font: Some(&self.font),
            font_size: TEXT_SIZE,
            color: colour(tint),
            ..Default::default()
        };
        mq::draw_text_ex(text, at.x.round(), (at.y + 5.0).round(), style);
    }

    fn to_screen(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.scale
    }

    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.origin + point / self.scale
    }
}

impl Canvas for Painter {
    fn fill(&mut self, points: &[Vec2], tint: Colour) {
        let corners: Vec<(Vec2, f32)> = points
            .iter()
            .step_by(points.len() / 1400 + 1)
            .map(|&point| (self.to_screen(point), 0.8))
            .collect();
        self.fan(
            &corners,
            [0, 1, 2].map(|i| ((u16::from(tint[i]) + 3 * u16::from(PAPER[i])) / 4) as u8),
        );
    }

    fn line(&mut self, points: &[Vec2], width: f32, tint: Colour) {
        if let [only] = *points {
            let (at, sides) = (self.to_screen(only), if width < 5.0 { 4 } else { 16 });
            let corner = |i: usize| {
                (
                    at + Vec2::from(
                        mq::Vec2::from_angle(i as f32 * std::f32::consts::TAU / sides as f32)
                            .to_array(),
                    ) * (0.6 * width),
                    1.0,
                )
            };
            self.fan(
                &std::array::from_fn::<_, 16, _>(|i| if i < sides { corner(i) } else { (at, 0.0) })
                    [..sides],
                tint,
            );
        }
        points.windows(2).for_each(|ends| {
            self.stroke(
                self.to_screen(ends[0]),
                self.to_screen(ends[1]),
                width,
                tint,
            )
        });
    }

    fn text(&mut self, at: Vec2, text: &str, tint: Colour) {
        self.label(
            self.to_screen(at) - Vec2::new(0.5 * self.width_of(text), 0.0),
            text,
            tint,
        );
    }

    fn view(&self) -> Rect {
        Rect::from_corners(
            self.origin,
            self.to_world(Vec2::new(mq::screen_width(), mq::screen_height())),
        )
    }

    fn pixel(&self) -> f32 {
        1.0 / self.scale
    }
}
