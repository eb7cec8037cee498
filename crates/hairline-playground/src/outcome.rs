//! The result of whatever can fail. An error is only ever shown, so any will do.

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
