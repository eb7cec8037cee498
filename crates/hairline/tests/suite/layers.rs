//! The shape of the source: layers in order, and no modules that import each
//! other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = [
    "math", "convex", "index", "shape", "query", "world", "motion", "draw",
];

/// For each module, the names that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn module_name(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// The code of a file or a folder, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return entries(path).iter().map(|path| code(path)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.trim().starts_with("//"))
        .collect()
}

fn first_word(text: &str) -> String {
    let letters = text.trim().chars();
    letters
        .take_while(|&letter| letter == '_' || letter.is_alphanumeric())
        .collect()
}

/// The names that come right after `prefix`, such as `a` and `b` in
/// `super::{a::X, b}`.
fn names_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        if let Some(list) = rest.strip_prefix('{') {
            let (list, _) = list.split_once(';').unwrap();
            names.extend(list.split(',').map(first_word));
        } else {
            names.insert(first_word(rest));
        }
    }
    names
}

/// The modules that are in a cycle. The others are taken away one by one, since
/// each imports none that is left, or is imported by none.
fn in_cycles(mut imports: Imports) -> Vec<String> {
    loop {
        let depends = |user: &String, used: &String| user != used && imports[user].contains(used);
        let outside = imports.keys().find(|&module| {
            let uses_another = imports.keys().any(|other| depends(module, other));
            let is_used = imports.keys().any(|other| depends(other, module));
            !(uses_another && is_used)
        });
        match outside.cloned() {
            Some(module) => imports.remove(&module),
            None => return imports.into_keys().collect(),
        };
    }
}

/// The modules in cycles, in a folder and all below it. `prefix` is the
/// folder's own path, such as `crate::world::`.
fn cycles_in(folder: &Path, prefix: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut imports = Imports::new();
    for path in entries(folder) {
        let name = module_name(&path);
        let mut names = names_after(&code(&path), prefix);
        // In a folder's other files, `super` is that folder.
        let mut top_file = path.clone();
        if path.is_dir() {
            top_file.push("mod.rs");
            found.extend(cycles_in(&path, &format!("{prefix}{name}::")));
        }
        names.extend(names_after(&code(&top_file), "super::"));
        imports.insert(name, names);
    }
    for module in in_cycles(imports) {
        found.push(folder.join(module).display().to_string());
    }
    found
}

#[test]
fn a_layer_imports_only_from_those_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = entries(&source).into_iter().filter(|path| path.is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    for (rank, layer) in LAYERS.iter().enumerate() {
        for name in names_after(&code(&source.join(layer)), "crate::") {
            assert!(
                LAYERS[..=rank].contains(&name.as_str()),
                "{layer} imports {name}"
            );
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let modules = crates.join("../bindings/js/wasm");
    let bindings = ["python", "c", "bevy"].map(|name| crates.join("../bindings").join(name));
    for folder in [entries(crates), entries(&modules), bindings.to_vec()].concat() {
        let found = cycles_in(&folder.join("src"), "crate::");
        assert!(found.is_empty(), "{found:#?}");
    }
}

#[test]
fn the_search_for_cycles_finds_one_and_only_its_modules() {
    let mut imports = Imports::new();
    for (module, code) in [
        ("a", "use super::b::B;"),
        ("b", "use super::{c::C, d};"),
        ("c", "use super::b::B;"),
        ("d", "use core::mem;"),
    ] {
        imports.insert(module.into(), names_after(code, "super::"));
    }
    assert_eq!(in_cycles(imports), ["b", "c"]);
}
