//! The manual's links lead somewhere, its samples run, and its figures are
//! current.

use std::fs;
use std::path::PathBuf;

use hairline_manual::{draw_figures, root};

/// The README and the pages under `docs`.
fn pages() -> Vec<PathBuf> {
    let mut pages = vec![root().join("README.md")];
    for entry in fs::read_dir(root().join("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            pages.push(path);
        }
    }
    pages
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(text: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for line in text.lines().filter(|line| line.starts_with('#')) {
        let title = line.trim_start_matches(['#', ' ']);
        let mut anchor = title.to_lowercase().replace(' ', "-");
        anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        anchors.push(anchor);
    }
    anchors
}

#[test]
fn every_page_with_a_rust_sample_is_among_the_doctests() {
    let doctests = concat!(
        include_str!("../src/samples.rs"),
        include_str!("../../../bindings/bevy/src/lib.rs")
    );
    for page in pages() {
        if fs::read_to_string(&page).unwrap().contains("```rust") {
            let name = page.file_name().unwrap().to_string_lossy();
            assert!(doctests.contains(&format!("/{name}\")]")), "{name}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            assert!(target.exists(), "{page:?} links to {link}");

            if !anchor.is_empty() {
                let known = anchors(&fs::read_to_string(target).unwrap());
                assert!(known.contains(&anchor.into()), "{page:?}: {link}");
            }
        }
    }
}

#[test]
fn the_figures_are_what_the_library_draws() {
    for figure in draw_figures().unwrap() {
        let kept = fs::read_to_string(&figure.path).unwrap();
        assert!(
            kept.lines().eq(figure.svg.lines()),
            "{:?} is out of date: run `cargo run -p hairline-manual`",
            figure.path
        );
    }
}
