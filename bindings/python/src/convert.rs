//! From the library's values to those that Python is given.

/// A value that has a counterpart in Python.
///
/// The conversion is plain Rust, and so is safe while a world is locked. PyO3
/// makes the objects once the call has returned.
pub trait ToPython {
    /// The counterpart.
    type Python;

    /// A copy, as the counterpart.
    fn to_python(&self) -> Self::Python;
}

/// The counterparts of all that an iterator gives.
pub fn list<T: ToPython>(items: impl IntoIterator<Item = T>) -> Vec<T::Python> {
    items.into_iter().map(|item| item.to_python()).collect()
}

macro_rules! unchanged {
    ($($name:ty),*) => {$(
        impl ToPython for $name {
            type Python = Self;

            fn to_python(&self) -> Self {
                self.clone()
            }
        }
    )*};
}

unchanged!(bool, f32, u32, u64, usize, String);

impl<T: ToPython + ?Sized> ToPython for &T {
    type Python = T::Python;

    fn to_python(&self) -> Self::Python {
        T::to_python(self)
    }
}

impl<T: ToPython> ToPython for Option<T> {
    type Python = Option<T::Python>;

    fn to_python(&self) -> Self::Python {
        self.as_ref().map(T::to_python)
    }
}

impl<T: ToPython> ToPython for [T] {
    type Python = Vec<T::Python>;

    fn to_python(&self) -> Self::Python {
        list(self)
    }
}

impl<T: ToPython> ToPython for Vec<T> {
    type Python = Vec<T::Python>;

    fn to_python(&self) -> Self::Python {
        list(self)
    }
}

impl<T: ToPython> ToPython for [T; 2] {
    type Python = (T::Python, T::Python);

    fn to_python(&self) -> Self::Python {
        (self[0].to_python(), self[1].to_python())
    }
}

impl<A: ToPython, B: ToPython> ToPython for (A, B) {
    type Python = (A::Python, B::Python);

    fn to_python(&self) -> Self::Python {
        (self.0.to_python(), self.1.to_python())
    }
}
