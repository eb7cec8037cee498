//! The scenes, driven without a window.

use super::{Demo, Input, Name, Source};

fn open(name: Name) -> Box<dyn Demo> {
    name.open(&Source::default(), || 0.0).unwrap()
}

fn run(demo: &mut dyn Demo, input: Input, frames: u32) -> String {
    demo.handle(&input).unwrap();
    (0..frames).for_each(|_| demo.tick(&input).unwrap());
    demo.status()
}

fn key(key: char) -> Input {
    Input {
        pressed: vec![key],
        ..Input::default()
    }
}

fn pointer(at: [f32; 2], went_down: bool) -> Input {
    Input {
        pointer: at.into(),
        is_down: true,
        went_down,
        ..Input::default()
    }
}

#[test]
fn dragging_on_the_grid_goes_from_apart_to_touching_to_overlapping() {
    let demo = &mut *open(Name::Axes);
    run(demo, key('g'), 0);
    assert!(run(demo, pointer([-80.0, 0.0], true), 0).starts_with("Apart by 40.0"));
    assert!(run(demo, pointer([-43.0, 4.0], false), 0).starts_with("Touching"));
    assert!(run(demo, pointer([-20.0, 0.0], false), 0).starts_with("Overlapping by 20.0"));
}

#[test]
fn the_block_moves_only_once_it_yields() {
    let demo = &mut *open(Name::Push);
    assert_eq!(
        run(demo, pointer([0.0; 2], false), 60),
        "The block resists. It is at (30, 0)."
    );
    assert!(!run(demo, pointer([0.0; 2], true), 60).ends_with("(30, 0)."));
}

#[test]
fn a_drawn_polygon_is_added_and_a_bow_tie_shows_its_error() {
    let demo = &mut *open(Name::Bodies);
    let mut draw = |corners: &[[f32; 2]]| {
        run(demo, key('d'), 0);
        corners
            .iter()
            .for_each(|&corner| _ = run(demo, pointer(corner, true), 0));
        run(demo, key('d'), 0)
    };
    assert!(
        draw(&[[0.0, 0.0], [20.0, 20.0], [20.0, 0.0], [0.0, 20.0]])
            .contains("crosses itself at (10, 10)")
    );
    assert!(draw(&[[0.0, 50.0], [20.0, 70.0], [20.0, 50.0]]).starts_with("5 bodies"));
}

#[test]
fn brute_force_finds_the_same_pairs_and_is_capped() {
    let (tree, brute) = (
        run(&mut *open(Name::Crowd), Input::default(), 3),
        &mut *open(Name::Crowd),
    );
    assert_eq!(
        run(brute, key('b'), 3),
        tree.replace("the tree", "brute force")
    );
    assert!(run(brute, key('m'), 1).contains("brute force stops at 1000"));
}

#[test]
fn rectangles_follow_the_pointer() {
    let demo = &mut *open(Name::Rectangles);
    assert_eq!(
        [demo.status(), run(demo, pointer([9.0, 0.0], true), 0)],
        [
            "The rectangles are touching.",
            "The rectangles are overlapping."
        ]
    );
}

#[test]
fn running_right_crosses_the_hill_and_collects_its_coin() {
    let demo = &mut *open(Name::Level);
    run(demo, Input::default(), 30);
    assert_eq!(
        run(
            demo,
            Input {
                held: vec!['d'],
                ..Input::default()
            },
            100
        ),
        "On the floor at (234, 233). Coins: 1. "
    );
    assert!(run(demo, key('w'), 5).starts_with("In the air"));
}

#[test]
fn a_changed_file_is_reloaded_and_a_broken_one_leaves_the_level() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let save = |text: &str, age| {
        std::fs::write(&file, text).unwrap();
        file.as_file()
            .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(age))
            .unwrap();
    };
    let floor = |y| {
        format!(
            r#"{{"bodies": [{{"shape": {{"rect": [99, 2]}}, "position": [0, {y}], "fixed": true}}]}}"#
        )
    };
    save(&floor(8), 1);
    let demo = &mut *Name::Level
        .open(
            &Source {
                file: Some(file.path().into()),
                ..Source::default()
            },
            || 0.0,
        )
        .unwrap();
    assert!(run(demo, Input::default(), 60).starts_with("On the floor at (0, 0)"));
    save("{", 2);
    assert!(run(demo, Input::default(), 1).contains("bad JSON"));
    save(&floor(48), 3);
    assert_eq!(
        run(demo, Input::default(), 60),
        "On the floor at (0, 40). Coins: 0. "
    );
}
