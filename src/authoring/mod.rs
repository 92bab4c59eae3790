//! What authors use: `check`, scenarios, `explain`, frame data, `pack` and `new`.

pub mod archive;
pub mod check;
pub mod explain;
pub mod framedata;
pub mod observation;
#[cfg(test)]
mod reference;
pub mod scenario;
pub mod starter;
