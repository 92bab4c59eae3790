//! Opens the sound device, and opens it again after it has gone: kira gives up if there is no other at that moment.

use kira::backend::cpal::Error;
use kira::backend::cpal::cpal::ErrorKind;

use super::clock::TICKS_PER_SECOND;
use super::shell::Shell;
use crate::audio::Mixer;
use crate::report::terminal;

const TICKS_BETWEEN_TRIES: u32 = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Speaker {
    /// Until the next try, while a device is awaited.
    waiting_ticks: Option<u32>,
}

impl Speaker {
    pub fn open(&mut self, shell: &mut Shell) {
        match shell.devices.sound.then(|| connect(shell)) {
            Some(Err(Error::NoDefaultOutputDevice)) => {
                terminal::tell("there is no sound device, so the game is silent");
                self.waiting_ticks = Some(TICKS_BETWEEN_TRIES);
            }
            Some(Err(error)) => {
                terminal::tell(format_args!("the sound device did not open, so the game is silent: {error}"))
            }
            _ => {}
        }
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        let error = shell.mixer.as_mut().and_then(|mixer| mixer.backend_mut().pop_error());
        if error
            .is_some_and(|error| matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated))
        {
            (shell.mixer, self.waiting_ticks) = (None, Some(0));
        }
        self.waiting_ticks = match self.waiting_ticks {
            Some(0) => connect(shell).err().map(|_| TICKS_BETWEEN_TRIES),
            waiting => waiting.map(|ticks| ticks - 1),
        };
    }
}

fn connect(shell: &mut Shell) -> Result<(), Error> {
    Mixer::new(Default::default()).map(|mixer| shell.take_mixer(mixer))
}
