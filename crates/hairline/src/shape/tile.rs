/// What is in a cell: nothing, a full square, or a shape from the grid's palette. The last is a number,
/// and means whatever has that number in the grid that it is given to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const FULL: Self = Self(1);
}
