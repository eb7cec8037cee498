//! Exact numbers that are made with sums, products and square roots.
//!
//! A surd is a + b√r, where a, b and r are surds that have only earlier roots
//! in them. If a and b differ in sign, comparing a² with b²r tells which wins,
//! and that has one root fewer. Each root doubles the size of a number, so this
//! suits formulas with only a few.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::big_float::BigFloat;

#[derive(Clone)]
pub(super) enum Surd {
    Plain(BigFloat<Vec<u64>>),
    Rooted(Rc<Rooted>),
}

/// a + b√r.
pub(super) struct Rooted {
    a: Surd,
    b: Surd,
    radicand: Rc<Radicand>,
}

struct Radicand {
    /// It is positive.
    value: Surd,
    /// More than that of any root within it.
    depth: u32,
}

impl From<BigFloat> for Surd {
    fn from(value: BigFloat) -> Self {
        Self::Plain(value.on_heap())
    }
}

impl Surd {
    fn constant(value: f32) -> Self {
        BigFloat::from(value).into()
    }

    fn rooted(a: Self, b: Self, radicand: &Rc<Radicand>) -> Self {
        if b.is_plain_zero() {
            return a;
        }
        let radicand = radicand.clone();
        Self::Rooted(Rc::new(Rooted { a, b, radicand }))
    }

    fn is_plain_zero(&self) -> bool {
        matches!(self, Self::Plain(value) if value.sign().is_eq())
    }

    fn last_root(&self) -> Option<&Rc<Radicand>> {
        match self {
            Self::Plain(_) => None,
            Self::Rooted(rooted) => Some(&rooted.radicand),
        }
    }

    /// The later of two numbers' last roots. Roots of one depth are ordered by
    /// address, which changes how a number is written but never its value.
    fn last_root_with<'a>(&'a self, other: &'a Self) -> &'a Rc<Radicand> {
        let roots = self.last_root().into_iter().chain(other.last_root());
        let last = roots.max_by_key(|radicand| (radicand.depth, Rc::as_ptr(radicand)));
        last.expect("two plain numbers are dealt with before this")
    }

    /// The a and b of this number, for a root that is not before its last one.
    fn split(&self, radicand: &Rc<Radicand>) -> [Self; 2] {
        match self {
            Self::Rooted(own) if Rc::ptr_eq(&own.radicand, radicand) => {
                [own.a.clone(), own.b.clone()]
            }
            _ => [self.clone(), Self::constant(0.0)],
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        if let (Self::Plain(first), Self::Plain(second)) = (self, other) {
            return Self::Plain(first.clone() + second.clone());
        }
        let radicand = self.last_root_with(other);
        let [a, b] = self.split(radicand);
        let [c, d] = other.split(radicand);
        Self::rooted(a.plus(&c), b.plus(&d), radicand)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(&Self::constant(-1.0)))
    }

    pub fn times(&self, other: &Self) -> Self {
        if let (Self::Plain(first), Self::Plain(second)) = (self, other) {
            return Self::Plain(first.clone() * second.clone());
        }
        if self.is_plain_zero() || other.is_plain_zero() {
            return Self::constant(0.0);
        }
        // (a + b√r)(c + d√r) = (ac + bdr) + (ad + bc)√r
        let radicand = self.last_root_with(other);
        let [a, b] = self.split(radicand);
        let [c, d] = other.split(radicand);
        let whole = a.times(&c).plus(&b.times(&d).times(&radicand.value));
        Self::rooted(whole, a.times(&d).plus(&b.times(&c)), radicand)
    }

    pub fn sqrt(&self) -> Self {
        let sign = self.sign();
        debug_assert!(sign.is_ge());
        if sign.is_le() {
            return Self::constant(0.0);
        }
        let radicand = Rc::new(Radicand {
            value: self.clone(),
            depth: self.last_root().map_or(0, |within| within.depth + 1),
        });
        Self::rooted(Self::constant(0.0), Self::constant(1.0), &radicand)
    }

    pub fn sign(&self) -> Ordering {
        let Rooted { a, b, radicand } = match self {
            Self::Plain(value) => return value.sign(),
            Self::Rooted(rooted) => &**rooted,
        };
        let sign_of_a = a.sign();
        let sign_of_b = b.sign();
        if sign_of_a.is_eq() || sign_of_a != sign_of_b.reverse() {
            return sign_of_a.then(sign_of_b);
        }
        let excess = a.times(a).minus(&b.times(b).times(&radicand.value)).sign();
        if sign_of_a.is_gt() {
            excess
        } else {
            excess.reverse()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(value: f32) -> Surd {
        Surd::constant(value)
    }

    #[test]
    fn nested_roots_that_are_equal_cancel_exactly() {
        // (√2 + √3)² = 5 + 2√6
        let sum = number(2.0).sqrt().plus(&number(3.0).sqrt());
        let nested = number(5.0)
            .plus(&number(2.0).times(&number(6.0).sqrt()))
            .sqrt();
        let difference = sum.minus(&nested);
        assert_eq!(difference.sign(), Ordering::Equal);
        for tiny in [1e-45, -1e-45] {
            assert_eq!(
                Some(difference.plus(&number(tiny)).sign()),
                tiny.partial_cmp(&0.0)
            );
        }
    }
}
