//! The shape of the source: layers in order, and no modules that import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = [
    "math", "convex", "index", "shape", "query", "world", "motion", "draw",
];

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

/// The code of a file or a folder, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).iter().map(|path| code(path)).collect();
    }
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .filter(|line| !line.trim().starts_with("//"))
        .collect()
}

/// The names that come right after `root`, such as `a` and `b` in `super::{a::X, b}`.
fn imports(code: &str, root: &str) -> BTreeSet<String> {
    let word = |text: &str| {
        text.trim()
            .chars()
            .take_while(|&c| c == '_' || c.is_alphanumeric())
            .collect()
    };
    let names = code
        .split(root)
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list
                .split(';')
                .next()
                .unwrap()
                .split(',')
                .map(word)
                .collect(),
            None => vec![word(rest)],
        });
    names.collect()
}

#[test]
fn a_layer_imports_only_from_those_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(
        entries(&source).iter().filter(|path| path.is_dir()).count(),
        LAYERS.len()
    );
    for (rank, layer) in LAYERS.iter().enumerate() {
        for name in imports(&code(&source.join(layer)), "crate::") {
            assert!(
                LAYERS[..=rank].contains(&name.as_str()),
                "{layer} imports {name}"
            );
        }
    }
}

/// Takes away the modules that import none of the others or that none imports, until only cycles are left.
fn cycles(folder: &Path, root: &str) -> Vec<String> {
    let name = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let mut left: BTreeMap<_, _> = entries(folder)
        .iter()
        .map(|path| (name(path), imports(&code(path), root)))
        .collect();
    for _ in 0..left.len() {
        let before = left.clone();
        left.retain(|own, uses| {
            uses.iter()
                .any(|other| other != own && before.contains_key(other))
                && before
                    .iter()
                    .any(|(other, uses)| other != own && uses.contains(own))
        });
    }
    let inner = entries(folder)
        .into_iter()
        .filter(|path| path.is_dir())
        .flat_map(|path| cycles(&path, "super::"));
    left.into_keys()
        .map(|name| folder.join(name).display().to_string())
        .chain(inner)
        .collect()
}

#[test]
fn no_modules_import_each_other() {
    let crates = entries(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    let found: Vec<String> = crates
        .iter()
        .flat_map(|folder| cycles(&folder.join("src"), "crate::"))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}
