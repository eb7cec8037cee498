//! Where the stage, the buttons and the words go, on a screen of any size.
//!
//! The stage depends on the screen alone, so it never jumps as the scene or its
//! status changes. Every key is also a button, for the mouse and for fingers.

use hairline::{Rect, Vec2};

use crate::canvas::{Colour, INK, RED, SLATE};
use crate::demos::{Control, DemoName, ESCAPE_KEY, Notice};
use crate::geometry::inset;
use crate::text::{Metrics, Style};

/// The least height at which a finger hits a button reliably.
const BUTTON_HEIGHT: f32 = 44.0;
/// Between buttons, and around them.
const GAP: f32 = 4.0;
/// On each side of a caption.
const PADDING: f32 = 12.0;
const TIGHT_PADDING: f32 = 5.0;
/// On each side of a paragraph.
const TEXT_MARGIN: f32 = 8.0;

/// The least screen that has room for a row of tabs, and for naming the keys.
const LAPTOP_SIZE: Vec2 = Vec2::new(960.0, 480.0);
/// A screen that is lower than this, and wider than high, has its bar at the
/// side.
const LOW_HEIGHT: f32 = 480.0;
const SIDE_BAR_WIDTH: f32 = 236.0;
const MENU_COLUMNS: usize = 3;

const TITLE: &str = "Hairline: 2D collision for games";
const VIEW_HINT: &str = "Zoom: wheel or pinch. Pan: right button or two fingers.";

const LAPTOP_TEXT_SIZE: u16 = 15;
const PHONE_TEXT_SIZE: u16 = 13;

/// The menu has only a button, so this is a letter that no key gives.
pub const MENU_KEY: char = '☰';
/// The keys that belong to no one scene.
pub const PAUSE_KEY: char = ' ';
pub const STEP_KEY: char = '.';
pub const RESET_VIEW_KEY: char = '0';

/// What the bars have to show.
pub struct Contents<'a> {
    pub scene: DemoName,
    pub status: String,
    pub controls: Vec<Control>,
    pub notice: Option<Notice<'a>>,
    /// `None` in a scene where nothing moves by itself.
    pub is_paused: Option<bool>,
    pub is_view_moved: bool,
    pub is_menu_open: bool,
}

#[derive(Clone)]
pub struct Button {
    pub area: Rect,
    pub key: char,
    pub caption: String,
    pub is_on: bool,
}

pub struct TextLine {
    pub area: Rect,
    pub text: String,
    pub colour: Colour,
}

pub struct Layout {
    pub stage: Rect,
    pub text_size: u16,
    /// The backgrounds of the bars, and of what covers the stage.
    pub panels: Vec<Rect>,
    pub buttons: Vec<Button>,
    pub lines: Vec<TextLine>,
}

impl Layout {
    pub fn new(screen: Vec2, metrics: &Metrics, contents: &Contents) -> Self {
        // A hidden page has no size, and a scene needs some to scale to.
        let screen = Vec2::new(screen.x.max(1.0), screen.y.max(1.0));
        let is_laptop = screen.x >= LAPTOP_SIZE.x && screen.y >= LAPTOP_SIZE.y;
        let text_size = if is_laptop {
            LAPTOP_TEXT_SIZE
        } else {
            PHONE_TEXT_SIZE
        };
        let mut builder = Builder {
            layout: Self {
                stage: Rect::default(),
                text_size,
                panels: Vec::new(),
                buttons: Vec::new(),
                lines: Vec::new(),
            },
            style: Style {
                metrics,
                size: text_size,
            },
            contents,
            screen,
            is_laptop,
            foot: 0.0,
        };
        if screen.y < LOW_HEIGHT && screen.x > screen.y {
            builder.bar_at_side();
        } else {
            builder.bars_above_and_below();
        }
        if contents.is_menu_open && !is_laptop {
            builder.menu();
        } else {
            builder.notice();
            builder.corner_buttons();
        }
        builder.layout
    }

    /// The stage of a screen, which is the same for every scene.
    pub fn stage_on(screen: Vec2, metrics: &Metrics) -> Rect {
        let contents = Contents {
            scene: DemoName::Axes,
            status: String::new(),
            controls: Vec::new(),
            notice: None,
            is_paused: None,
            is_view_moved: false,
            is_menu_open: false,
        };
        Self::new(screen, metrics, &contents).stage
    }

    pub fn key_at(&self, point: Vec2) -> Option<char> {
        // Half of each gap counts too, so that no touch falls between two.
        let is_hit = |button: &&Button| inset(button.area, -0.5 * GAP).contains(point);
        self.buttons.iter().find(is_hit).map(|button| button.key)
    }

    /// Whether a point is on the stage, where nothing covers it.
    pub fn is_on_stage(&self, point: Vec2) -> bool {
        let is_covered = self.panels.iter().any(|panel| panel.contains(point));
        self.stage.contains(point) && !is_covered
    }
}

struct Builder<'a> {
    layout: Layout,
    style: Style<'a>,
    contents: &'a Contents<'a>,
    screen: Vec2,
    is_laptop: bool,
    /// The height of the buttons that cover the foot of the stage.
    foot: f32,
}

impl Builder<'_> {
    fn bars_above_and_below(&mut self) {
        let width = self.screen.x;
        let top = self.heading(width);
        let top = self.captions(top, width) + GAP;
        let bottom = self.screen.y - BUTTON_HEIGHT - 2.0 * GAP;
        // A window can be dragged smaller than its bars.
        let bottom = bottom.max(top + 1.0);
        self.layout.stage = Rect::from_corners([0.0, top], [width, bottom]);
        self.layout.panels.push(Rect::new(0.0, 0.0, width, top));
        self.layout
            .panels
            .push(Rect::from_corners([0.0, bottom], self.screen));

        let mut controls = self.buttons_for(&self.contents.controls);
        let row = row_at(bottom + GAP, 0.0, width);
        if !self.is_laptop {
            return self.stretched_row(controls, row);
        }
        controls.extend(self.pause_button());
        let end = self.natural_row(controls, row);
        self.remark(VIEW_HINT, end, row, SLATE);
    }

    /// Words at the right end of a row, if they fit after the x of `taken`.
    fn remark(&mut self, text: &str, taken: f32, row: Rect, colour: Colour) {
        let left = row.max().x - self.style.width_of(text) - GAP;
        if left > taken + GAP {
            let top = row.center().y - 0.5 * self.style.line_height();
            self.line(text.to_owned(), Vec2::new(left, top), colour);
        }
    }

    fn bar_at_side(&mut self) {
        let width = SIDE_BAR_WIDTH;
        let stage_width = (self.screen.x - width).max(1.0);
        self.layout.stage = Rect::new(width, 0.0, stage_width, self.screen.y);
        self.layout
            .panels
            .push(Rect::new(0.0, 0.0, width, self.screen.y));
        let top = self.heading(width);
        self.captions(top, width);

        let controls = self.contents.controls.iter();
        let (right, left): (Vec<Control>, Vec<Control>) =
            controls.partition(|control| control.is_for_right_thumb);
        let top = self.screen.y - BUTTON_HEIGHT - GAP;
        self.foot = self.float(self.buttons_for(&right), top);

        // The first two controls go lowest, under the left thumb.
        let mut lower = self.buttons_for(&left);
        let upper = lower.split_off(lower.len().min(2));
        let pitch = BUTTON_HEIGHT + GAP;
        self.stretched_row(lower, row_at(self.screen.y - pitch, 0.0, width));
        self.stretched_row(upper, row_at(self.screen.y - 2.0 * pitch, 0.0, width));
    }

    /// The row that chooses a scene. Gives the y below it.
    fn heading(&mut self, width: f32) -> f32 {
        let row = row_at(GAP, 0.0, width);
        if self.is_laptop {
            let end = self.natural_row(self.tabs(), row);
            self.remark(TITLE, end, row, INK);
        } else {
            let contents = self.contents;
            let caption = format!(
                "☰ {}/{} {:?}",
                contents.scene.key(),
                DemoName::ALL.len(),
                contents.scene
            );
            let mut buttons = vec![self.button(MENU_KEY, &caption, contents.is_menu_open)];
            buttons.extend(self.pause_button());
            self.stretched_row(buttons, row);
        }
        row.max().y + GAP
    }

    /// What the scene is about, and its status. Gives the y below the room that
    /// any scene may need for them.
    fn captions(&mut self, top: f32, width: f32) -> f32 {
        // A status has about 80 letters at most.
        const STATUS_WIDTH: f32 = 560.0;
        let width = width - 2.0 * TEXT_MARGIN;
        let status_lines = (STATUS_WIDTH / width.max(1.0)).ceil() as usize;
        let mut about_lines = 0;
        for scene in DemoName::ALL {
            let lines = self.style.wrap(scene.about(), width, usize::MAX);
            about_lines = about_lines.max(lines.len());
        }
        let about = self
            .style
            .wrap(self.contents.scene.about(), width, about_lines);
        self.paragraph(about, Vec2::new(TEXT_MARGIN, top), SLATE);

        let top = top + about_lines as f32 * self.style.line_height() + GAP;
        let status = self.style.wrap(&self.contents.status, width, status_lines);
        self.paragraph(status, Vec2::new(TEXT_MARGIN, top), INK);
        top + status_lines as f32 * self.style.line_height()
    }

    /// The list of scenes, over the whole stage.
    fn menu(&mut self) {
        let stage = self.layout.stage;
        self.layout.panels.push(stage);
        let mut top = stage.min().y + GAP;
        for tabs in self.tabs().chunks(MENU_COLUMNS) {
            let row = row_at(top, stage.min().x, stage.max().x);
            let widths = vec![1.0; tabs.len()];
            self.row(tabs.to_vec(), &widths, row);
            top += BUTTON_HEIGHT + GAP;
        }
        let hint = format!("{TITLE}. Choose a scene. {VIEW_HINT}");
        let lines = self
            .style
            .wrap(&hint, stage.size().x - 2.0 * TEXT_MARGIN, usize::MAX);
        self.paragraph(
            lines,
            Vec2::new(stage.min().x + TEXT_MARGIN, top + GAP),
            SLATE,
        );
    }

    /// A message along the foot of the stage, which takes up to half of it. It
    /// keeps above any buttons there.
    fn notice(&mut self) {
        let (notice, colour) = match self.contents.notice {
            Some(Notice::Hint(text)) => (text, INK),
            Some(Notice::Error(text)) => (text, RED),
            None => return,
        };
        let whole = self.layout.stage;
        let stage = Rect::from_corners(whole.min(), whole.max() - Vec2::new(0.0, self.foot));
        let line_height = self.style.line_height();
        let max_lines = ((0.5 * stage.size().y / line_height) as usize).max(1);
        let lines = self
            .style
            .wrap(notice, stage.size().x - 2.0 * TEXT_MARGIN, max_lines);
        let top = stage.max().y - lines.len() as f32 * line_height - 2.0 * GAP;
        self.layout
            .panels
            .push(Rect::from_corners([stage.min().x, top], stage.max()));
        self.paragraph(
            lines,
            Vec2::new(stage.min().x + TEXT_MARGIN, top + GAP),
            colour,
        );
    }

    /// The buttons that are seldom of use. They appear in the stage's corner
    /// when they are.
    fn corner_buttons(&mut self) {
        let mut buttons = Vec::new();
        if self.contents.is_paused == Some(true) {
            buttons.push(self.button(STEP_KEY, "Step", false));
        }
        if self.contents.is_view_moved {
            buttons.push(self.button(RESET_VIEW_KEY, "Reset view", false));
        }
        self.float(buttons, self.layout.stage.min().y + GAP);
    }

    /// Sets buttons over the right side of the stage. Gives the height that they
    /// cover.
    fn float(&mut self, buttons: Vec<Button>, top: f32) -> f32 {
        if buttons.is_empty() {
            return 0.0;
        }
        let right = self.layout.stage.max().x;
        let row = row_at(top, right - self.natural_width(&buttons) - 2.0 * GAP, right);
        let backing = inset(row, -GAP);
        self.layout.panels.push(backing);
        self.natural_row(buttons, row);
        backing.size().y
    }

    fn tabs(&self) -> Vec<Button> {
        let mut tabs = Vec::new();
        for scene in DemoName::ALL {
            let is_on = scene == self.contents.scene;
            tabs.push(self.button(scene.key(), &format!("{scene:?}"), is_on));
        }
        tabs
    }

    fn buttons_for(&self, controls: &[Control]) -> Vec<Button> {
        let mut buttons = Vec::new();
        for control in controls {
            let label = if self.is_laptop {
                control.label
            } else {
                control.short_label
            };
            buttons.push(self.button(control.key, label, control.is_on));
        }
        buttons
    }

    fn pause_button(&self) -> Option<Button> {
        let is_paused = self.contents.is_paused?;
        let label = if is_paused { "Resume" } else { "Pause" };
        Some(self.button(PAUSE_KEY, label, is_paused))
    }

    /// A button that has no place yet.
    fn button(&self, key: char, label: &str, is_on: bool) -> Button {
        let caption = match key {
            _ if !self.is_laptop => label.to_owned(),
            PAUSE_KEY => format!("Space  {label}"),
            STEP_KEY => format!("Period  {label}"),
            ESCAPE_KEY => format!("Esc  {label}"),
            _ => format!("{}  {label}", key.to_ascii_uppercase()),
        };
        Button {
            area: Rect::default(),
            key,
            caption,
            is_on,
        }
    }

    /// The width that each button needs for its caption.
    fn widths(&self, buttons: &[Button], padding: f32) -> Vec<f32> {
        let mut widths = Vec::new();
        for button in buttons {
            let width = self.style.width_of(&button.caption) + 2.0 * padding;
            widths.push(width.max(BUTTON_HEIGHT));
        }
        widths
    }

    fn natural_width(&self, buttons: &[Button]) -> f32 {
        self.widths(buttons, PADDING).iter().sum::<f32>() + gaps_between(buttons)
    }

    /// Sets buttons from the left, each as wide as it needs. Gives the x where
    /// they end.
    fn natural_row(&mut self, buttons: Vec<Button>, row: Rect) -> f32 {
        let width = self.natural_width(&buttons).min(row.size().x);
        let start = row.min();
        self.stretched_row(buttons, Rect::new(start.x, start.y, width, BUTTON_HEIGHT));
        start.x + width
    }

    fn stretched_row(&mut self, buttons: Vec<Button>, row: Rect) {
        // The whole pixel allows for rounding in a row of its natural width.
        let is_tight = self.natural_width(&buttons) > row.size().x + 1.0;
        let widths = self.widths(&buttons, if is_tight { TIGHT_PADDING } else { PADDING });
        self.row(buttons, &widths, row);
    }

    /// Shares out a row's width in the proportions of `widths`.
    fn row(&mut self, buttons: Vec<Button>, widths: &[f32], row: Rect) {
        let stretch = (row.size().x - gaps_between(&buttons)) / widths.iter().sum::<f32>();
        let mut left = row.min().x;
        for (mut button, width) in buttons.into_iter().zip(widths) {
            button.area = Rect::new(left, row.min().y, width * stretch, BUTTON_HEIGHT);
            left += width * stretch + GAP;
            self.layout.buttons.push(button);
        }
    }

    fn paragraph(&mut self, lines: Vec<String>, mut corner: Vec2, colour: Colour) {
        for text in lines {
            self.line(text, corner, colour);
            corner.y += self.style.line_height();
        }
    }

    fn line(&mut self, text: String, corner: Vec2, colour: Colour) {
        let width = self.style.width_of(&text);
        let area = Rect::new(corner.x, corner.y, width, self.style.line_height());
        self.layout.lines.push(TextLine { area, text, colour });
    }
}

/// The room for a row of buttons, a gap in from `left` and `right`.
fn row_at(top: f32, left: f32, right: f32) -> Rect {
    Rect::from_corners([left + GAP, top], [right - GAP, top + BUTTON_HEIGHT])
}

fn gaps_between(buttons: &[Button]) -> f32 {
    GAP * buttons.len().saturating_sub(1) as f32
}
