//! Draws through macroquad. Lines have soft edges of their own, so they are
//! smooth on any driver.

use std::f32::consts::TAU;

use hairline::{Rect, Vec2};
use macroquad::prelude as mq;

use crate::camera::View;
use crate::canvas::{BLUE, Canvas, Colour, FAINT, INK, PAPER};
use crate::demos::Demo;
use crate::geometry::inset;
use crate::labels::LabelPlacer;
use crate::layout::{Layout, TextLine};
use crate::outcome::Outcome;
use crate::text::{Style, font_bytes};

const BAR: Colour = [234, 234, 229];

/// macroquad draws up to 5,000 indices at once, and drops any more.
const MAX_INDICES: usize = 4500;

/// How much a label's backing hides of the lines under it.
const LABEL_BACKING: f32 = 0.75;

pub struct Painter {
    font: mq::Font,
    mesh: mq::Mesh,
}

impl Painter {
    pub fn new() -> Outcome<Self> {
        let font = mq::load_ttf_font_from_bytes(font_bytes());
        let mut font = font.map_err(|error| error.to_string())?;
        font.set_filter(mq::FilterMode::Linear);
        let mesh = mq::Mesh {
            vertices: Vec::new(),
            indices: Vec::new(),
            texture: None,
        };
        Ok(Self { font, mesh })
    }

    /// Draws a whole frame.
    pub fn paint(&mut self, demo: &dyn Demo, view: View, layout: &Layout, style: Style) {
        mq::clear_background(colour_from(PAPER, 1.0));
        let mut stage = StageCanvas {
            painter: self,
            area: layout.stage,
            view,
            style,
            placer: LabelPlacer::new(layout.stage, &layout.panels),
            labels: Vec::new(),
        };
        demo.draw(&mut stage);
        let labels = stage.labels;
        for label in &labels {
            self.block(label.area, PAPER, LABEL_BACKING);
        }
        for label in &labels {
            self.text(label.area, &label.text, style, label.colour);
        }
        self.bars(layout, style);
    }

    fn bars(&mut self, layout: &Layout, style: Style) {
        for &panel in &layout.panels {
            self.block(panel, BAR, 1.0);
        }
        for button in &layout.buttons {
            let face = if button.is_on { BLUE } else { PAPER };
            let ink = if button.is_on { PAPER } else { INK };
            self.block(button.area, FAINT, 1.0);
            self.block(inset(button.area, 1.0), face, 1.0);
            self.text(button.area, &button.caption, style, ink);
        }
        for line in &layout.lines {
            self.text(line.area, &line.text, style, line.colour);
        }
        self.flush();
    }

    fn flush(&mut self) {
        mq::draw_mesh(&self.mesh);
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }

    /// Each corner has its own opacity.
    fn triangle(&mut self, corners: [(Vec2, f32); 3], colour: Colour) {
        if self.mesh.indices.len() >= MAX_INDICES {
            self.flush();
        }
        for (at, opacity) in corners {
            let vertex = mq::Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, colour_from(colour, opacity));
            self.mesh.indices.push(self.mesh.vertices.len() as u16);
            self.mesh.vertices.push(vertex);
        }
    }

    fn quad(&mut self, [a, b, c, d]: [(Vec2, f32); 4], colour: Colour) {
        self.triangle([a, b, c], colour);
        self.triangle([a, c, d], colour);
    }

    fn block(&mut self, area: Rect, colour: Colour, opacity: f32) {
        // On whole pixels, a border is equally thick all round.
        let snapped = |corner: Vec2| Vec2::new(corner.x.round(), corner.y.round());
        self.quad(
            area.corners().map(|corner| (snapped(corner), opacity)),
            colour,
        );
    }

    /// A solid core, with a fringe on each side that fades out over one of the
    /// display's own pixels.
    fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let fringe = 1.0 / mq::screen_dpi_scale();
        let core = (0.5 * (width - fringe)).max(0.0);
        // A line that is thinner than its fringe is made fainter instead.
        let opacity = (width / fringe).min(1.0);
        let across = (to - from).normalize_or_zero().perp();
        let profile = [
            (-core - fringe, 0.0),
            (-core, opacity),
            (core, opacity),
            (core + fringe, 0.0),
        ];
        for band in profile.windows(2) {
            let (near, near_opacity) = band[0];
            let (far, far_opacity) = band[1];
            let corners = [
                (from + across * near, near_opacity),
                (to + across * near, near_opacity),
                (to + across * far, far_opacity),
                (from + across * far, far_opacity),
            ];
            self.quad(corners, colour);
        }
    }

    fn disc(&mut self, center: Vec2, diameter: f32, colour: Colour) {
        // A crowd is up to 100,000 dots, so a small one gets few sides.
        let sides = (1.5 * diameter).clamp(4.0, 32.0) as u32;
        let (sin, cos) = (TAU / sides as f32).sin_cos();
        let mut arm = Vec2::new(0.5 * diameter, 0.0);
        let first = center + arm;
        arm = arm * cos + arm.perp() * sin;
        for _ in 2..sides {
            let next = arm * cos + arm.perp() * sin;
            let corners = [first, center + arm, center + next];
            self.triangle(corners.map(|corner| (corner, 1.0)), colour);
            arm = next;
        }
    }

    /// Centres one line of text in an area.
    fn text(&mut self, area: Rect, text: &str, style: Style, colour: Colour) {
        // The middle of a small letter is this share of the size above its base.
        const MIDDLE: f32 = 0.34;
        self.flush();
        let left = area.center().x - 0.5 * style.width_of(text);
        let baseline = area.center().y + MIDDLE * f32::from(style.size);
        let parameters = mq::TextParams {
            font: Some(&self.font),
            font_size: style.size,
            color: colour_from(colour, 1.0),
            ..Default::default()
        };
        mq::draw_text_ex(text, left.round(), baseline.round(), parameters);
    }
}

fn colour_from([red, green, blue]: Colour, opacity: f32) -> mq::Color {
    mq::Color::from_rgba(red, green, blue, 255).with_alpha(opacity)
}

/// A scene's canvas for one frame. Labels wait until the rest is drawn.
struct StageCanvas<'a> {
    painter: &'a mut Painter,
    area: Rect,
    view: View,
    style: Style<'a>,
    placer: LabelPlacer,
    labels: Vec<TextLine>,
}

impl Canvas for StageCanvas<'_> {
    fn fill(&mut self, points: &[Vec2], colour: Colour, opacity: f32) {
        let [hub, rim @ ..] = points else {
            return;
        };
        for side in rim.windows(2) {
            let corners = [*hub, side[0], side[1]];
            let corners = corners.map(|corner| (self.view.to_screen(corner), opacity));
            self.painter.triangle(corners, colour);
        }
    }

    fn line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        if let [only] = *points {
            self.painter.disc(self.view.to_screen(only), width, colour);
        }
        for side in points.windows(2) {
            let from = self.view.to_screen(side[0]);
            let to = self.view.to_screen(side[1]);
            self.painter.stroke(from, to, width, colour);
        }
    }

    fn label(&mut self, at: Vec2, text: &str, colour: Colour) {
        const PADDING: f32 = 2.0;
        let width = self.style.width_of(text) + 2.0 * PADDING;
        let size = Vec2::new(width, self.style.line_height());
        if let Some(area) = self.placer.place(self.view.to_screen(at), size) {
            let text = text.to_owned();
            self.labels.push(TextLine { area, text, colour });
        }
    }

    fn visible(&self) -> Rect {
        let low = self.view.to_world(self.area.min());
        let high = self.view.to_world(self.area.max());
        Rect::from_corners(low, high)
    }

    fn pixel(&self) -> f32 {
        1.0 / self.view.scale
    }
}
