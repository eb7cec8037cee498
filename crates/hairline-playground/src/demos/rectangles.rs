//! The test that counts a shared border, beside the one that does not.

use hairline::{IRect, Rect, Vec2};

use super::controls::Control;
use super::demo::Demo;
use super::shapes::snapped;
use crate::camera::Framing;
use crate::canvas::{BLUE, BOLD, Canvas, Colour, FAINT, GREY, INK, OUTLINE, RED, SLATE, TINT};
use crate::geometry::{centered, clamp_to, scale_to_fit};
use crate::gesture::Gesture;
use crate::outcome::Outcome;

const STILL: IRect = IRect::new(-3, -2, 4, 3);
const START: IRect = IRect::new(1, -1, 3, 3);

/// The least that a panel shows, in cells.
const LEAST_CELLS: Vec2 = Vec2::new(10.8, 8.5);
/// The pixels above a panel's grid, for two lines of text.
const HEADING_HEIGHT: f32 = 46.0;

pub struct Rectangles {
    moving: IRect,
    frame: Rect,
    /// Where each panel's grid has its origin.
    origins: [Vec2; 2],
    /// A panel's grid about its origin.
    grid: Rect,
    /// The panel that is being dragged in, and the way from the pointer to the
    /// rectangle's corner.
    grip: Option<(usize, Vec2)>,
}

impl Rectangles {
    pub fn new(stage_size: Vec2) -> Self {
        // The panels stand side by side or one above the other, whichever gives
        // larger cells.
        let cell_in = |panel: Vec2| {
            let height = (panel.y - HEADING_HEIGHT).max(1.0);
            scale_to_fit(LEAST_CELLS, Vec2::new(panel.x, height))
        };
        let beside = Vec2::new(0.5 * stage_size.x, stage_size.y);
        let stacked = Vec2::new(stage_size.x, 0.5 * stage_size.y);
        let panel = if cell_in(beside) >= cell_in(stacked) {
            beside
        } else {
            stacked
        };
        let cell = cell_in(panel);

        let apart = (stage_size - panel) / cell;
        let heading = Vec2::new(0.0, HEADING_HEIGHT / cell);
        let half_grid = (panel / cell - heading) * 0.5 - Vec2::new(0.2, 0.2);
        let half_grid = Vec2::new(half_grid.x.floor(), half_grid.y.floor());
        Self {
            moving: START,
            frame: centered(Vec2::ZERO, stage_size / cell),
            origins: [(heading - apart) * 0.5, (heading + apart) * 0.5],
            grid: Rect::from_corners(-half_grid, half_grid),
            grip: None,
        }
    }

    fn panel_at(&self, point: Vec2) -> usize {
        usize::from(point.distance(self.origins[1]) < point.distance(self.origins[0]))
    }

    /// Puts the moving rectangle's corner on the grid, as near as it fits.
    fn move_to(&mut self, corner: Vec2) {
        let allowed = Rect::from_corners(self.grid.min(), self.grid.max() - area_of(START).size());
        let corner = snapped(clamp_to(allowed, corner), 1.0);
        self.moving.x = corner.x as i32;
        self.moving.y = corner.y as i32;
    }

    /// Takes the rectangle by the point under the pointer, or by its middle if
    /// the pointer is elsewhere.
    fn grip_at(&self, point: Vec2) -> (usize, Vec2) {
        let panel = self.panel_at(point);
        let local = point - self.origins[panel];
        let area = area_of(self.moving);
        let handle = if area.contains(local) {
            local
        } else {
            area.center()
        };
        (panel, area.min() - handle)
    }

    fn draw_panel(&self, canvas: &mut dyn Canvas, origin: Vec2, holds: bool) {
        const DOT_SIZE: f32 = 3.0;
        let half = self.grid.max();
        for row in -half.y as i32..=half.y as i32 {
            for column in -half.x as i32..=half.x as i32 {
                canvas.dot(
                    origin + Vec2::new(column as f32, row as f32),
                    DOT_SIZE,
                    FAINT,
                );
            }
        }
        draw_rect(canvas, origin, STILL, OUTLINE, GREY);
        draw_rect(canvas, origin, self.moving, OUTLINE, BLUE);
        if holds && let Some(common) = self.moving.intersection(STILL) {
            draw_rect(canvas, origin, common, BOLD, RED);
        }
    }
}

impl Demo for Rectangles {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Tap(at) => {
                let (panel, offset) = self.grip_at(at);
                self.move_to(at - self.origins[panel] + offset);
            }
            Gesture::DragFrom(at) => self.grip = Some(self.grip_at(at)),
            Gesture::DragTo(at) => {
                if let Some((panel, offset)) = self.grip {
                    self.move_to(at - self.origins[panel] + offset);
                }
            }
            Gesture::DragEnd | Gesture::DragCancel => self.grip = None,
            Gesture::Hover(_) => {}
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        let step = match key {
            'a' => Vec2::new(-1.0, 0.0),
            'd' => Vec2::new(1.0, 0.0),
            'w' => Vec2::new(0.0, -1.0),
            's' => Vec2::new(0.0, 1.0),
            _ => return Ok(()),
        };
        self.move_to(area_of(self.moving).min() + step);
        Ok(())
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        let corner = area_of(self.moving).min();
        *self = Self::new(stage_size);
        self.move_to(corner);
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let tests = [
            (
                "intersects",
                "a touch counts",
                self.moving.intersects(STILL),
            ),
            ("overlaps", "a touch does not", self.moving.overlaps(STILL)),
        ];
        for (origin, (name, rule, holds)) in self.origins.into_iter().zip(tests) {
            self.draw_panel(canvas, origin, holds);
            let top = origin + Vec2::new(0.0, self.grid.min().y);
            let up = Vec2::new(0.0, -HEADING_HEIGHT * canvas.pixel());
            let colour = if holds { RED } else { INK };
            canvas.label(top + up * 0.75, &format!("{name}: {holds}"), colour);
            canvas.label(top + up * 0.3, rule, SLATE);
        }
    }

    fn framing(&self) -> Framing {
        Framing::Fit(self.frame)
    }

    fn status(&self) -> String {
        format!("The rectangles are {}.", self.moving.relation(STILL))
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::new('a', "Left"),
            Control::new('d', "Right"),
            Control::new('w', "Up"),
            Control::new('s', "Down"),
        ]
    }
}

fn area_of(rect: IRect) -> Rect {
    Rect::new(
        rect.x as f32,
        rect.y as f32,
        rect.width as f32,
        rect.height as f32,
    )
}

fn draw_rect(canvas: &mut dyn Canvas, origin: Vec2, rect: IRect, width: f32, colour: Colour) {
    let corners = area_of(rect).corners().map(|corner| origin + corner);
    canvas.fill(&corners, colour, TINT);
    canvas.closed_line(&corners, width, colour);
}
