//! Each page with Rust in it, so that its samples run as doctests.

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/start.md")]
struct Start;

#[doc = include_str!("../../../docs/shapes.md")]
struct Shapes;

#[doc = include_str!("../../../docs/touching.md")]
struct Touching;

#[doc = include_str!("../../../docs/worlds.md")]
struct Worlds;

#[doc = include_str!("../../../docs/movement.md")]
struct Movement;

#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[doc = include_str!("../../../docs/recipes.md")]
struct Recipes;

#[doc = include_str!("../../../docs/determinism.md")]
struct Determinism;

#[doc = include_str!("../../../docs/theorem.md")]
struct Theorem;

#[doc = include_str!("../../../docs/equivalents.md")]
struct Equivalents;
