//! The library's tests, through its public API, as one program so that they
//! link once.

mod allocation;
mod api;
mod attachments;
mod axes;
mod bad_shapes;
mod batches;
mod broad_phase;
mod buried;
mod cases;
mod casts;
mod common;
mod containment;
mod cuts;
mod decomposition;
mod encounters;
mod exact_unions;
mod exactness;
mod games;
mod grids;
mod heaps;
mod hordes;
mod layers;
mod manifolds;
mod measures;
mod odd_numbers;
mod outlines;
mod places;
mod play;
mod poses;
mod pushes;
mod rays;
mod rectangles;
mod rollback;
mod rooms;
mod saved_games;
mod scenery;
mod seams;
mod shapes;
mod shoves;
mod slides;
mod unions;
mod visibility;
mod whole_game_samples;
mod whole_games;
mod workout;
mod world_model;

#[path = "../../examples/replay/main.rs"]
mod replay;
#[path = "../../examples/textbook.rs"]
mod textbook;

#[global_allocator]
static ALLOCATOR: hairline_oracle::CountingAllocator = hairline_oracle::CountingAllocator;
