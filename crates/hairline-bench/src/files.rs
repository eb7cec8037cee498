//! Reading files, and refusing them.

use hairline_scene::Loader;

use crate::table::{Ratio, Rival, line, lone_figure};
use crate::timing::{Effort, race};

pub fn loading(effort: Effort) {
    let load = |side: usize| {
        let cells = (0..side * side).map(|cell| {
            if cell.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62 == 0 {
                "1"
            } else {
                "0"
            }
        });
        let data = cells.collect::<Vec<_>>().join(",");
        let text = format!(
            "<map tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'/>\
             <layer name='walls' width='{side}' height='{side}'><data encoding='csv'>{data}</data></layer></map>"
        );
        move || {
            Loader::new()
                .load_with("map", |_| Ok(text.clone().into_bytes()))
                .map_or(0, |scene| scene.entries.len())
        }
    };
    let side = effort.size(4096);
    let [large, small] = race(
        effort,
        1,
        [
            &mut load(side),
            &mut load((side as f64 / 10f64.sqrt()) as usize),
        ],
    );
    line(
        "Loading a Tiled map of 4,096 × 4,096",
        large,
        &[Rival::close("a tenth of the cells", small)],
        Ratio::Cost,
    );
}

pub fn refusals(effort: Effort) {
    let refuse = |(words, text): (&'static str, String)| {
        let (mut bytes, begun) = (text.into_bytes(), std::time::Instant::now());
        let outcome = Loader::new().load_with("file", |_| Ok(std::mem::take(&mut bytes)));
        assert!(
            outcome.is_err_and(|error| error.to_string().contains(words)),
            "{words}"
        );
        (begun.elapsed().as_millis(), words)
    };
    let files = hairline_oracle::oversized_files().take(if effort == Effort::Full {
        usize::MAX
    } else {
        2
    });
    let (time, words) = files.map(refuse).max().expect("there are files");
    lone_figure(
        &format!("The slowest refusal of a file past a limit ({words})"),
        &format!("{time} ms"),
    );
}
