//! The bundled content is embedded in the binary, so an edit to it must rebuild.

fn main() {
    for folder in ["chars", "stages", "data"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
