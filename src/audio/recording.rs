//! Decodes a WAV, MP3 or Ogg Vorbis file piece by piece. It ends where its data does, whatever its header says.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;

use crate::format::wave::Wave;

/// The mixer's work grows with the rate, so an absurd one would stall it.
const SAMPLE_RATES: RangeInclusive<u32> = 1..=384_000;
const WAVE_PIECE_FRAMES: usize = 4096;
/// After a seek, the first packets only bring a decoder up to speed.
const RUN_UP_FRAMES: usize = 16_384;

pub struct Recording {
    pub sample_rate: u32,
    /// The index of the next frame.
    pub position: usize,
    file: Arc<[u8]>,
    source: Source,
}

enum Source {
    Plain(Wave),
    Coded { reader: Box<dyn FormatReader>, decoder: Box<dyn AudioDecoder>, track_id: u32 },
}

impl Recording {
    pub fn open(file: Arc<[u8]>) -> Result<Self, String> {
        let plain = Wave::parse(&file).map(|wave| (wave.sample_rate, Source::Plain(wave)));
        let (sample_rate, source) =
            plain.or_else(|| guarded(|| coded(&file))).ok_or("not playable as MP3, Ogg Vorbis or WAV")?;
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(format!("the sample rate of {sample_rate} is not from 1 to {}", SAMPLE_RATES.end()));
        }
        Ok(Self { sample_rate, position: 0, file, source })
    }

    /// The same file, opened again at this frame or somewhat before it.
    pub fn reopened_before(&self, frame: usize) -> Result<Self, String> {
        let mut fresh = Self::open(self.file.clone())?;
        match &mut fresh.source {
            Source::Plain(_) => fresh.position = frame,
            Source::Coded { .. } if frame <= RUN_UP_FRAMES => {}
            Source::Coded { reader, track_id, .. } => {
                let goal =
                    SeekTo::Timestamp { ts: Timestamp::new((frame - RUN_UP_FRAMES) as i64), track_id: *track_id };
                if guarded(|| reader.seek(SeekMode::Accurate, goal).ok()).is_none() {
                    return Self::open(fresh.file);
                }
            }
        }
        Ok(fresh)
    }

    fn decode(&mut self) -> Option<Vec<Frame>> {
        let piece: Vec<_> = match &mut self.source {
            Source::Plain(wave) => wave.frames(&self.file, self.position).take(WAVE_PIECE_FRAMES).map(frame).collect(),
            Source::Coded { reader, decoder, track_id } => loop {
                let packet = reader.next_packet().ok()??;
                match (packet.track_id == *track_id).then(|| decoder.decode(&packet)) {
                    Some(Ok(buffer)) if !buffer.is_empty() => {
                        self.position =
                            usize::try_from(packet.pts.saturating_add(packet.trim_start).get()).unwrap_or(0);
                        let (channels, mut samples) = (buffer.num_planes().max(1), Vec::new());
                        buffer.copy_to_vec_interleaved::<f32>(&mut samples);
                        break samples.chunks_exact(channels).map(|all| frame([all[0], all[1 % channels]])).collect();
                    }
                    None | Some(Ok(_) | Err(Error::DecodeError(_) | Error::IoError(_))) => {}
                    Some(Err(_)) => return None,
                }
            },
        };
        self.position = self.position.saturating_add(piece.len());
        (!piece.is_empty()).then_some(piece)
    }
}

/// Each piece has at least one frame. A damaged packet is left out.
impl Iterator for Recording {
    type Item = Vec<Frame>;

    fn next(&mut self) -> Option<Vec<Frame>> {
        guarded(|| self.decode())
    }
}

/// Decoders panic on some damaged files, which must end the sound and not the game.
pub fn guarded<T>(call: impl FnOnce() -> Option<T>) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(call)).ok()?
}

fn coded(file: &Arc<[u8]>) -> Option<(u32, Source)> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
    let probe = symphonia::default::get_probe();
    let reader = probe.probe(&Default::default(), stream, Default::default(), Default::default()).ok()?;
    let track = reader.default_track(TrackType::Audio)?;
    let Some(CodecParameters::Audio(parameters)) = &track.codec_params else { return None };
    let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).ok()?;
    let (sample_rate, track_id) = (parameters.sample_rate?, track.id);
    Some((sample_rate, Source::Coded { reader, decoder, track_id }))
}

/// A file of reals may hold anything, and one sample that is not a number would silence the whole mix.
pub fn frame(samples: [f32; 2]) -> Frame {
    let [left, right] = samples.map(within_one);
    Frame::new(left, right)
}

/// From -1 to 1, and 0 for what is not a number.
pub fn within_one(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::place::Place;
    use crate::format::samples;

    #[test]
    fn a_wave_with_absurd_channels_is_refused() {
        let mut file = samples::wave(&[0; 8]);
        file[22..24].fill(0xff);
        file[34] = 32;
        assert!(Recording::open(file.into()).is_err());
    }

    #[test]
    fn samples_out_of_range_are_brought_into_it() {
        let recording = Recording::open(samples::real_wave(&[f32::NAN, 0.5, f32::NEG_INFINITY]).into()).unwrap();
        assert_eq!(recording.flatten().collect::<Vec<_>>(), [0.0, 0.5, -1.0].map(Frame::from_mono));
    }

    #[test]
    fn a_file_that_makes_the_decoder_divide_by_zero_only_ends_early() {
        let frames = |file: &[u8]| Recording::open(file.into()).unwrap().flatten().count();
        let damaged = include_bytes!("../../tests/fixtures/damaged.ogg");
        let sound = Place::bundled().find("stages/shrine.ogg").unwrap().read().unwrap();
        assert!(frames(damaged) < frames(&sound[..damaged.len()]));
    }

    #[test]
    fn compressed_waves_keep_their_level() {
        let files = [
            &include_bytes!("../../tests/fixtures/microsoft-adpcm.wav")[..],
            include_bytes!("../../tests/fixtures/ima-adpcm.wav"),
        ];
        for file in files {
            let peak = Recording::open(file.into()).unwrap().flatten().map(|frame| frame.left).fold(0.0, f32::max);
            assert!((0.12..0.14).contains(&peak), "{peak}");
        }
    }

    #[test]
    fn a_large_tag_is_passed_over() {
        let tone = &include_bytes!("../../tests/fixtures/tone.mp3")[..];
        // Its size is in digits of seven bits.
        let tagged = [b"ID3\x03\0\0\x01\0\0\0", &vec![0; 1 << 21][..], tone].concat();
        let frames = |file: &[u8]| Recording::open(file.into()).unwrap().flatten().count();
        assert_eq!(frames(&tagged), frames(tone));
    }

    #[test]
    fn an_absurd_sample_rate_is_refused() {
        let mut file = samples::wave(&[0]);
        file[24..28].fill(0xFF);
        assert!(Recording::open(file.into()).err().unwrap().ends_with("is not from 1 to 384000"));
    }
}
