//! Real numbers with exact signs, for formulas that have square roots.
//!
//! A number is an estimate, together with the operation that made it. Only if
//! the estimate leaves a sign open is that worked out again, as a surd.

use alloc::rc::Rc;
use core::borrow::Borrow;
use core::cell::OnceCell;
use core::cmp::Ordering;
use core::ops::{Add, Mul, Neg, Sub};

use super::big_float::BigFloat;
use super::estimate::Estimate;
use super::predicates::ExactVector;
use super::surd::Surd;

/// Clones share their work.
#[derive(Clone)]
pub(crate) struct Real(Rc<Node>);

struct Node {
    estimate: Estimate,
    origin: Origin,
    exact: OnceCell<Surd>,
}

enum Origin {
    Constant(f32),
    Coordinate { vector: ExactVector, axis: usize },
    Sum(Real, Real),
    Difference(Real, Real),
    Product(Real, Real),
    SquareRoot(Real),
}

impl Real {
    fn new(estimate: Estimate, origin: Origin) -> Self {
        Self(Rc::new(Node {
            estimate,
            origin,
            exact: OnceCell::new(),
        }))
    }

    pub fn coordinates(vector: ExactVector) -> [Self; 2] {
        let estimates = vector.coordinates::<Estimate>();
        [0, 1].map(|axis| Self::new(estimates[axis], Origin::Coordinate { vector, axis }))
    }

    /// The number must not be negative.
    pub fn sqrt(self) -> Self {
        Self::new(self.0.estimate.sqrt(), Origin::SquareRoot(self))
    }

    pub fn sign(&self) -> Ordering {
        self.0
            .estimate
            .sign()
            .unwrap_or_else(|| self.exact().sign())
    }

    fn exact(&self) -> &Surd {
        self.0.exact.get_or_init(|| match &self.0.origin {
            Origin::Constant(value) => BigFloat::from(*value).into(),
            Origin::Coordinate { vector, axis } => vector.coordinates::<BigFloat>()[*axis].into(),
            Origin::Sum(a, b) => a.exact().plus(b.exact()),
            Origin::Difference(a, b) => a.exact().minus(b.exact()),
            Origin::Product(a, b) => a.exact().times(b.exact()),
            Origin::SquareRoot(a) => a.exact().sqrt(),
        })
    }
}

impl From<f32> for Real {
    fn from(value: f32) -> Self {
        Self::new(value.into(), Origin::Constant(value))
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from(0.0) - self
    }
}

/// An operator for numbers and references to them, in any mix.
macro_rules! operator {
    ($operator:ident, $method:ident, $origin:ident) => {
        impl<R: Borrow<Real>> $operator<R> for &Real {
            type Output = Real;

            fn $method(self, other: R) -> Real {
                let other = other.borrow();
                let estimate = self.0.estimate.$method(other.0.estimate);
                Real::new(estimate, Origin::$origin(self.clone(), other.clone()))
            }
        }

        impl<R: Borrow<Real>> $operator<R> for Real {
            type Output = Real;

            fn $method(self, other: R) -> Real {
                (&self).$method(other)
            }
        }
    };
}

operator!(Add, add, Sum);
operator!(Sub, sub, Difference);
operator!(Mul, mul, Product);
