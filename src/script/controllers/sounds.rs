//! Controllers of sound and rumble.

use crate::script::declaration::parameters;
use crate::script::parameter::{Flag, Float, Int, Length, Sound};
use crate::script::words::Waveform;

parameters! {
    /// Plays a sound.
    PlaySnd {
        /// Its group and number, from the common sounds if it starts with F.
        #[refers(Sound(Own))]
        value: Sound,
        /// Its volume, in percent, up to 125.
        #[since(V1_0)]
        volumescale: Float = "100",
        /// Ignored, as in M.U.G.E.N 1.1.
        volume: Option<Int>,
        /// One of the actor's channels from 0 to 31, on which it replaces any other sound; -1 for a free one.
        channel: Int = "-1",
        /// Stay silent if that channel is busy.
        lowpriority: Flag = "0",
        /// Multiplies its pitch.
        freqmul: Float = "1",
        /// Play it over and over.
        repeat as "loop": Flag = "0",
        /// Where it is heard.
        place as "": Pan,
    }

    /// Where a sound is heard.
    Pan {
        /// How far in front of the actor.
        pan: Option<Length>,
        /// How far right of the centre of the screen.
        abspan: Option<Length>,
    }

    /// Moves a sound that is playing.
    SndPan {
        /// Its channel.
        channel: Int,
        /// Where it is heard.
        place as "": Pan,
    }

    /// Stops a sound.
    StopSnd {
        /// Its channel; -1 for every sound.
        channel: Int,
    }

    /// Rumbles a pad.
    ForceFeedback {
        /// The strong motor, the weak one, both, or stop.
        waveform: Waveform = "Sine",
        /// For how many ticks.
        time: Int = "60",
        /// Ignored, as in M.U.G.E.N.
        freq: [Float; 4] = "128, 0, 0, 0",
        /// The strength out of 255, as a cubic in time.
        ampl: [Float; 4] = "128, 0, 0, 0",
        /// This player's pad, or else the opponent's.
        own as "self": Flag = "1",
    }
}
