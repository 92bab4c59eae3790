//! What authors use: `check`, scenarios, `explain`, frame data, `pack` and `new`.

pub mod archive;
pub mod check;
pub mod explain;
pub mod framedata;
#[cfg(test)]
mod reference;
pub mod scenario;
pub mod starter;
