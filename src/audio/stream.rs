//! Feeds music to the mixer as it is decoded. Kira's own streams decode on a thread, which a mix that is made faster
//! than it plays would outrun.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};

/// Silence follows the last one.
pub type Frames = Box<dyn Iterator<Item = Frame> + Send>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub level: f32,
    pub is_paused: bool,
    pub is_stopped: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Remote(Arc<Mutex<Controls>>);

impl Remote {
    pub fn change(&self, change: impl FnOnce(&mut Controls)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

pub struct Stream {
    frames: Frames,
    sample_rate: f64,
    /// What is heard lies this far from the second of `recent` to the third.
    progress: f64,
    recent: [Frame; 4],
    controls: Controls,
    remote: Remote,
}

impl Stream {
    pub fn new(frames: Frames, sample_rate: u32) -> Self {
        let (controls, remote) = Default::default();
        Self { frames, sample_rate: sample_rate.into(), progress: 3.0, recent: [Frame::ZERO; 4], controls, remote }
    }

    fn next(&mut self, seconds: f64) -> Frame {
        while self.progress >= 1.0 {
            self.recent.rotate_left(1);
            self.recent[3] = self.frames.next().unwrap_or_default();
            self.progress -= 1.0;
        }
        let ([before, from, to, after], progress) = (self.recent, self.progress as f32);
        self.progress += seconds * self.sample_rate;
        interpolate_frame(before, from, to, after, progress) * self.controls.level
    }
}

impl SoundData for Stream {
    type Error = Infallible;
    type Handle = Remote;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Remote), Infallible> {
        let remote = self.remote.clone();
        Ok((Box::new(self), remote))
    }
}

impl Sound for Stream {
    fn on_start_processing(&mut self) {
        // The device's thread must not wait.
        if let Ok(controls) = self.remote.0.try_lock() {
            self.controls = *controls;
        }
    }

    fn process(&mut self, out: &mut [Frame], seconds: f64, _: &Info) {
        let is_silent = self.controls.is_paused || self.controls.is_stopped;
        out.fill_with(|| if is_silent { Frame::ZERO } else { self.next(seconds) });
    }

    fn finished(&self) -> bool {
        self.controls.is_stopped
    }
}
