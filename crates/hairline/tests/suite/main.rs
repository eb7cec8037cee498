//! The library's tests, through its public API, as one program so that they
//! link once.

mod allocation;
mod api;
mod axes;
mod bad_shapes;
mod broad_phase;
mod cases;
mod casts;
mod common;
mod decomposition;
mod exact_unions;
mod exactness;
mod games;
mod grids;
mod layers;
mod manifolds;
mod measures;
mod odd_numbers;
mod outlines;
mod play;
mod poses;
mod pushes;
mod rays;
mod rectangles;
mod rollback;
mod rooms;
#[cfg(feature = "serde")]
mod saved_games;
mod seams;
mod shapes;
mod shoves;
mod slides;
mod whole_games;
mod workout;
mod world_model;

#[path = "../../examples/replay.rs"]
mod replay;
#[path = "../../examples/textbook.rs"]
mod textbook;

#[global_allocator]
static ALLOCATOR: hairline_oracle::CountingAllocator = hairline_oracle::CountingAllocator;
