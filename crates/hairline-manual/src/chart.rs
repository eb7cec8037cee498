//! The chart of the performance page, drawn from that page's first table.

use std::fmt::Write;

use super::canvas::{escaped, page};

const LEFT: f64 = 540.0;
const ROW: f64 = 21.0;

/// Each doubling is as long as the next.
fn x_of(ratio: f64) -> f64 {
    LEFT + 78.0 * ratio.log2()
}

/// A bar for each row that has a ratio and a target.
pub(super) fn chart(markdown: &str) -> String {
    let times = |cell: &str| {
        cell.trim()
            .trim_end_matches(", missed")
            .strip_suffix('×')?
            .parse::<f64>()
            .ok()
    };
    let table = markdown
        .lines()
        .skip_while(|line| !line.starts_with('|'))
        .take_while(|line| line.starts_with('|'));
    let rows = table.filter_map(|line| match line.split('|').collect::<Vec<_>>()[..] {
        [_, row, against, _, _, ratio, target, _] => Some((
            format!("{}: {}", row.trim(), against.trim()).replace('`', ""),
            times(ratio)?,
            times(target)?,
        )),
        _ => None,
    });
    let (mut bars, mut y) = (String::new(), 40.0);
    for (name, ratio, target) in rows {
        let (end, mark) = (x_of(ratio), x_of(target));
        let _ = writeln!(
            bars,
            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\
             <path class=\"{}\" d=\"M{LEFT} {y}H{end:.1}v13H{LEFT}z\"/><path class=\"push\" d=\"M{mark:.1} {}v17\"/>\
             <text x=\"{}\" y=\"{1}\" text-anchor=\"end\" font-weight=\"bold\">{ratio:.1}×</text>",
            LEFT - 58.0,
            y + 11.0,
            escaped(&name),
            if ratio >= target { "apart" } else { "touching" },
            y - 2.0,
            LEFT - 8.0,
        );
        y += ROW;
    }
    let mut scale = String::new();
    for ratio in [1.0, 2.0, 4.0, 8.0, 16.0, 32.0] {
        let x = x_of(ratio);
        let _ = writeln!(
            scale,
            "<path stroke=\"#d5d9de\" d=\"M{x} 32V{y}\"/><text class=\"name\" x=\"{x}\" y=\"24\">{ratio}×</text>"
        );
    }
    let caption = "How many times faster Hairline is. The tick is the target, and an amber bar falls short of it.";
    page(
        960.0,
        y as f32 + 36.0,
        &format!(
            "{scale}{bars}<text class=\"name\" x=\"480\" y=\"{}\">{caption}</text>\n",
            y + 22.0
        ),
    )
}
