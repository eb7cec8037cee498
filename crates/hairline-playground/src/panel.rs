//! The bars above and below a scene. Every key is also a button, for the mouse and for fingers.

use hairline::{Rect, Vec2};
use macroquad::prelude as mq;

use crate::canvas::{BLUE, Colour, INK, PAPER};
use crate::painter::{Painter, colour};

const ROW: f32 = 32.0;
const PAD: f32 = 10.0;

pub enum Item {
    /// A key, what it does, and whether to highlight it.
    Button(char, String, bool),
    /// Words on rows of their own.
    Text(String, Colour),
}

/// Items flowed into rows as wide as the window.
pub struct Panel {
    placed: Vec<(Rect, Item)>,
    pub area: Rect,
}

fn caption(key: char, label: &str) -> String {
    format!(
        "{}  {label}",
        if key == ' ' {
            "Space".to_owned()
        } else {
            key.to_uppercase().to_string()
        }
    )
}

impl Panel {
    pub fn new(painter: &Painter, items: Vec<Item>, is_at_bottom: bool) -> Self {
        let (mut placed, mut at, width) = (Vec::new(), Vec2::new(PAD, 6.0), mq::screen_width());
        for item in items {
            match item {
                Item::Button(key, ref label, _) => {
                    let size = painter.width_of(&caption(key, label)) + 2.0 * PAD;
                    at = if at.x + size > width && at.x > PAD {
                        Vec2::new(PAD, at.y + ROW)
                    } else {
                        at
                    };
                    placed.push((Rect::new(at.x, at.y, size, ROW - 5.0), item));
                    at.x += size + 6.0;
                }
                Item::Text(text, tint) => {
                    at = Vec2::new(PAD, at.y + if at.x > PAD { ROW } else { 0.0 });
                    let mut lines = vec![String::new()];
                    for word in text.split_inclusive(' ').take(80) {
                        match lines.last_mut().filter(|line| {
                            painter.width_of(&format!("{line}{word}")) < width - 2.0 * PAD
                        }) {
                            Some(line) => line.push_str(word),
                            None => lines.push(word.to_owned()),
                        }
                    }
                    for line in lines {
                        placed.push((Rect::new(0.0, at.y, width, 22.0), Item::Text(line, tint)));
                        at.y += 23.0;
                    }
                }
            }
        }
        let height = at.y + if at.x > PAD { ROW } else { 0.0 } + 3.0;
        let top = Vec2::new(
            0.0,
            if is_at_bottom {
                mq::screen_height() - height
            } else {
                0.0
            },
        );
        let placed = placed
            .into_iter()
            .map(|(rect, item)| (Rect::from_corners(rect.min() + top, rect.max() + top), item))
            .collect();
        Self {
            placed,
            area: Rect::new(0.0, top.y, width, height),
        }
    }

    pub fn button_at(&self, point: Vec2) -> Option<char> {
        self.placed.iter().find_map(|(rect, item)| {
            if let Item::Button(key, ..) = item {
                rect.contains(point).then_some(*key)
            } else {
                None
            }
        })
    }

    pub fn draw(&self, painter: &mut Painter) {
        let block = |rect: Rect, tint| {
            mq::draw_rectangle(
                rect.min().x,
                rect.min().y,
                rect.size().x,
                rect.size().y,
                colour(tint),
            )
        };
        painter.flush();
        block(self.area, [238, 238, 234]);
        for (rect, item) in &self.placed {
            let at = Vec2::new(rect.min().x + PAD, rect.center().y);
            match item {
                Item::Button(key, label, is_on) => {
                    block(*rect, if *is_on { BLUE } else { PAPER });
                    is_on.then(|| {
                        block(
                            Rect::new(rect.min().x, rect.max().y - 3.0, rect.size().x, 3.0),
                            INK,
                        )
                    });
                    painter.label(at, &caption(*key, label), if *is_on { PAPER } else { INK });
                }
                Item::Text(text, tint) => painter.label(at, text, *tint),
            }
        }
    }
}
