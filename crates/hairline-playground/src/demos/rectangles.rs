//! The test that counts a shared border, beside the one that does not.

use hairline::{IRect, Rect, Vec2};

use super::demo::{Demo, Input, Outcome};
use crate::canvas::{BLUE, Canvas, GREY, INK, RED};

const STILL: IRect = IRect::new(-4, -2, 5, 4);
/// Where each of the two panels has its origin.
const PANELS: [f32; 2] = [-9.0, 9.0];

pub struct Rectangles(IRect);

impl Default for Rectangles {
    fn default() -> Self {
        Self(IRect::new(1, -1, 4, 4))
    }
}

impl Demo for Rectangles {
    fn handle(&mut self, input: &Input) -> Outcome {
        if input.is_down {
            let x = input.pointer.x - PANELS[usize::from(input.pointer.x > 0.0)];
            (self.0.x, self.0.y) = (
                (x - 2.0).round().clamp(-8.0, 4.0) as i32,
                (input.pointer.y - 2.0).round().clamp(-7.0, 3.0) as i32,
            );
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        let tests = [
            (
                "intersects",
                "a shared border counts",
                self.0.intersects(STILL),
            ),
            ("overlaps", "it does not", self.0.overlaps(STILL)),
        ];
        for (origin, (name, rule, holds)) in PANELS.into_iter().zip(tests) {
            for (x, y) in (-8..=8).flat_map(|x| (-7..=7).map(move |y| (x as f32, y as f32))) {
                canvas.line(&[Vec2::new(origin + x, y)], 2.0, [200, 205, 211]);
            }
            let ring = |rect: IRect| {
                Rect::new(
                    origin + rect.x as f32,
                    rect.y as f32,
                    rect.width as f32,
                    rect.height as f32,
                )
                .corners()
            };
            for (rect, colour, width) in [
                (Some(STILL), GREY, 1.8),
                (Some(self.0), BLUE, 1.8),
                (self.0.intersection(STILL).filter(|_| holds), RED, 4.0),
            ] {
                rect.map(ring)
                    .inspect(|ring| canvas.fill(ring, colour))
                    .inspect(|ring| canvas.line(&[&ring[..], &ring[..1]].concat(), width, colour));
            }
            canvas.text(Vec2::new(origin, -8.2), &format!("{name}: {rule}"), INK);
            canvas.text(
                Vec2::new(origin, 8.2),
                &holds.to_string(),
                if holds { RED } else { INK },
            );
        }
    }

    fn status(&self) -> String {
        format!("The rectangles are {}.", self.0.relation(STILL))
    }

    fn hint(&self) -> &'static str {
        "Drag the blue rectangle in either panel."
    }

    fn keys(&self) -> &'static [(char, &'static str)] {
        &[]
    }

    fn frame(&self) -> Rect {
        Rect::new(-18.0, -9.5, 36.0, 19.0)
    }
}
