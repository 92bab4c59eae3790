//! A backend that mixes into memory, as fast as it is asked to.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

pub struct Offline {
    renderer: Option<Renderer>,
}

impl Offline {
    /// Fills `samples` with the next of the mix, left and right in turn.
    pub(super) fn render(&mut self, samples: &mut [f32]) {
        if let Some(renderer) = &mut self.renderer {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
    }
}

impl Backend for Offline {
    /// Samples a second.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, sample_rate.max(1)))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}
