//! JSON with comments, for all the formats that are written in it.

mod bulk;
mod node;

use jsonc_parser::ParseOptions;

pub(crate) use bulk::Whole;
pub(crate) use node::{Node, parse_whole};

/// Comments and trailing commas are allowed. A missing comma is not: `[1 -2]`
/// should not pass.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};
