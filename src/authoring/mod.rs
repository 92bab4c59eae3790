//! What authors use: `check`, scenarios, `explain`, frame data, `diff`, `combos`, `pack` and `new`.

pub mod archive;
pub mod check;
pub mod combos;
pub mod diff;
pub mod explain;
pub mod framedata;
pub mod lab;
pub mod observation;
#[cfg(test)]
mod reference;
pub mod scenario;
pub mod starter;
