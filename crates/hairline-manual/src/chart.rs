//! The chart of the performance page, drawn from that page's first table.

use crate::canvas::{escaped, page};

/// Where the bars start, at a ratio of 1.
const LEFT: f32 = 560.0;
const TOP: f32 = 40.0;
const RIGHT_MARGIN: f32 = 20.0;
/// The ratios that have a line and a label.
const TICKS: [f32; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
const ROW_HEIGHT: f32 = 21.0;
/// The scale is logarithmic: each doubling adds this much to a bar.
const DOUBLING: f32 = 84.0;

struct Bar {
    name: String,
    speedup: f32,
}

/// A bar for each row of the first table in `markdown`.
pub(crate) fn draw(markdown: &str) -> String {
    let bars = read_bars(markdown);
    let bottom = TOP + ROW_HEIGHT * bars.len() as f32;
    let speedups = bars.iter().map(|bar| bar.speedup).chain(TICKS);
    let width = x_of(speedups.fold(1.0, f32::max)).round() + RIGHT_MARGIN;

    let mut svg = String::new();
    for speedup in TICKS {
        let x = x_of(speedup);
        svg += &format!("<path stroke=\"#d5d9de\" d=\"M{x} 32V{bottom}\"/>");
        svg += &centred_text(x, 24.0, &format!("{speedup}×"));
    }
    for (row, bar) in bars.iter().enumerate() {
        let y = TOP + ROW_HEIGHT * row as f32;
        let end = x_of(bar.speedup);
        let outline = format!("M{LEFT} {y}H{end:.1}v13H{LEFT}z");
        svg += &format!("<path class=\"apart\" d=\"{outline}\"/>");
        svg += &text_ending_at(LEFT - 58.0, y + 11.0, &bar.name);
        let figure = format!("{:.1}×", bar.speedup);
        svg += &text_ending_at(LEFT - 8.0, y + 11.0, &figure);
    }
    let caption = "How many times faster Hairline is";
    svg += &centred_text(0.5 * width, bottom + 22.0, caption);
    page(width, bottom + 36.0, &svg)
}

fn read_bars(markdown: &str) -> Vec<Bar> {
    let is_row = |line: &&str| line.starts_with('|');
    let table = markdown.lines().skip_while(|line| !is_row(line));

    let mut bars = Vec::new();
    // The first two lines are the head and the rule under it.
    for line in table.take_while(is_row).skip(2) {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let ["", row, rival, _ours, _theirs, ratio, ""] = cells[..] else {
            panic!("the chart needs five columns: {line}");
        };
        let Ok(speedup) = ratio.trim_end_matches('×').parse() else {
            panic!("the chart needs a ratio: {line}");
        };
        let name = format!("{row}: {rival}").replace('`', "");
        bars.push(Bar { name, speedup });
    }
    bars
}

fn x_of(speedup: f32) -> f32 {
    LEFT + DOUBLING * speedup.log2()
}

fn centred_text(x: f32, y: f32, text: &str) -> String {
    format!("<text class=\"name\" x=\"{x}\" y=\"{y}\">{text}</text>\n")
}

fn text_ending_at(x: f32, y: f32, text: &str) -> String {
    let text = escaped(text);
    format!("<text text-anchor=\"end\" x=\"{x}\" y=\"{y}\">{text}</text>\n")
}
