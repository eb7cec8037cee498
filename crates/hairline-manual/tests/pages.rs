use std::fs;
use std::path::{Path, PathBuf};

/// The README and the pages under `docs`, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = docs
        .filter(|path| path.is_file())
        .chain([root.join("README.md")]);
    paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_page_with_a_rust_sample_is_among_the_doctests() {
    for (path, _) in pages().iter().filter(|(_, text)| text.contains("```rust")) {
        let name = path.file_name().unwrap().to_string_lossy();
        assert!(
            include_str!("../../src/lib.rs").contains(&format!("/{name}\")]")),
            "{name}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                path.with_file_name(target).exists(),
                "{path:?} links to {target}"
            );
        }
    }
}
