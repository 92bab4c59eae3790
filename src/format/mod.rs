//! Bytes in, plain data and problems out.

pub mod air;
pub mod file;
pub mod number;
pub mod problem;
pub mod text;
