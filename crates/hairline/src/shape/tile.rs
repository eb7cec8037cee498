/// What is in a cell: nothing, a full square, or a shape from the grid's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const FULL: Self = Self(1);
}
