//! The library's tests, through its public API, as one program so that they link once.

mod allocation;
mod axes;
mod bad_shapes;
mod broad_phase;
mod cases;
mod casts;
mod common;
mod decomposition;
mod exactness;
mod grids;
mod manifolds;
mod measures;
mod outlines;
mod poses;
mod pushes;
mod rays;
mod rectangles;
mod rooms;
mod seams;
mod shapes;
mod shoves;
mod slides;
mod walking;
mod world_model;

#[path = "../../examples/textbook.rs"]
mod textbook;

#[global_allocator]
static ALLOCATOR: hairline_oracle::CountingAllocator = hairline_oracle::CountingAllocator;
