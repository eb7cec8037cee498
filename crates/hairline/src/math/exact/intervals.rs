//! Sets of real numbers whose ends are the roots of quadratics.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

use super::real::Real;

/// at² + bt + c.
pub(crate) struct Quadratic {
    pub a: Real,
    pub b: Real,
    pub c: Real,
}

/// An end of an interval.
#[derive(Clone)]
enum End {
    Lowest,
    /// The denominator is positive.
    At {
        numerator: Real,
        denominator: Real,
    },
    Highest,
}

impl End {
    fn at(numerator: Real, denominator: Real) -> Self {
        if denominator.sign().is_gt() {
            Self::At {
                numerator,
                denominator,
            }
        } else {
            Self::At {
                numerator: -numerator,
                denominator: -denominator,
            }
        }
    }

    fn is_below(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Highest, _) | (_, Self::Lowest) => false,
            (Self::Lowest, _) | (_, Self::Highest) => true,
            (
                Self::At {
                    numerator,
                    denominator,
                },
                Self::At {
                    numerator: other_numerator,
                    denominator: other_denominator,
                },
            ) => (numerator * other_denominator - other_numerator * denominator)
                .sign()
                .is_lt(),
        }
    }
}

impl Quadratic {
    /// Its sign for very low t, and the roots at which that changes, in order.
    fn signs(&self) -> (Ordering, Vec<End>) {
        let Self { a, b, c } = self;
        if a.sign().is_eq() {
            if b.sign().is_eq() {
                return (c.sign(), Vec::new());
            }
            return (b.sign().reverse(), vec![End::at(-c.clone(), b.clone())]);
        }
        let discriminant = b * b - Real::from(4.0) * a * c;
        if discriminant.sign().is_le() {
            return (a.sign(), Vec::new());
        }
        let root = discriminant.sqrt();
        let mut roots = vec![End::at(-(b + &root), a + a), End::at(root - b, a + a)];
        if a.sign().is_lt() {
            roots.reverse();
        }
        (a.sign(), roots)
    }
}

/// Intervals that do not overlap, in no order. Each has some length, and single
/// points are of no account.
#[derive(Default)]
pub(crate) struct Intervals(Vec<[End; 2]>);

impl Intervals {
    pub fn everything() -> Self {
        Self(vec![[End::Lowest, End::Highest]])
    }

    pub fn zero_to_one() -> Self {
        Self(vec![
            [0.0, 1.0].map(|value| End::at(value.into(), 1.0.into())),
        ])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Keeps the numbers at which a quadratic is negative, and gives the rest.
    /// One that is zero everywhere keeps all or none, as `keeps_zero` says.
    pub fn keep_negative(
        &mut self,
        quadratic: &Quadratic,
        keeps_zero: impl FnOnce() -> bool,
    ) -> Self {
        let (first_sign, roots) = quadratic.signs();
        let keeps_first = first_sign.is_lt() || (first_sign.is_eq() && keeps_zero());
        let mut rest = Self::default();
        for [mut low, high] in mem::take(&mut self.0) {
            let mut is_kept = keeps_first;
            for root in &roots {
                if low.is_below(root) {
                    if !root.is_below(&high) {
                        break;
                    }
                    let list = if is_kept { &mut self.0 } else { &mut rest.0 };
                    list.push([low, root.clone()]);
                    low = root.clone();
                }
                is_kept = !is_kept;
            }
            let list = if is_kept { &mut self.0 } else { &mut rest.0 };
            list.push([low, high]);
        }
        rest
    }
}
