//! What authors use: `check`, scenarios, `explain`, frame data, `diff`, `combos`, the language server, `pack` and `new`.

pub mod archive;
#[cfg(feature = "window")]
pub mod box_edit;
pub mod check;
pub mod combos;
pub mod diff;
pub mod explain;
pub mod figure;
pub mod framedata;
pub mod lab;
pub mod lsp;
pub mod observation;
#[cfg(test)]
mod reference;
pub mod scenario;
pub mod starter;
